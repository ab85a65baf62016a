// Starts and stops runs, and carries their output to the GUI thread in batches.
#include "views/models/runs.h"

#include "views/models/build.h"
#include "views/models/document_set.h"
#include "views/models/wording.h"

#include <QFileInfo>
#include <mutex>

namespace howdah::views {
namespace {

constexpr size_t maximumRuns = 100;
constexpr uint64_t maximumOutputBytes = 4 << 20;

QString describeOptions(const Build& build, Runs::Verify verify, const QStringList& arguments) {
    const bool isOptimized = build.codeOptions().optimization == backend::Optimization::O2;
    QStringList words{isOptimized ? "-O2" : "-O0"};
    for (const std::string& pass : build.pipelineOptions().disabledPasses) {
        words << "--disable-pass" << toQString(pass);
    }
    if (verify == Runs::Verify::No) {
        words << "--no-verify";
    }
    if (!arguments.isEmpty()) {
        words << "--" << arguments;
    }
    return words.join(' ');
}

/// The sites of a program built from IR text lie in PHP that is not here, so move them to the text.
void locateInIrText(driver::HeapSummary& heap, const driver::Compilation& compilation) {
    for (driver::LeakSite& site : heap.sites) {
        const auto found = compilation.textMap.instructions.find(site.instruction);
        const bool isInText = found != compilation.textMap.instructions.end();
        site.file = compilation.sources.file(0).path();
        site.line = isInText ? found->second.line : 0;
        site.span =
            isInText ? syntax::Span{0, found->second.begin, found->second.end} : syntax::Span{};
    }
}

driver::RunResult compileAndRun(const driver::Source& source, const driver::CompileOptions& options,
                                const backend::CodeOptions& code, const driver::RunOptions& run,
                                const driver::Cancellation& stop) {
    const auto compilation = driver::compile(source, options, stop);
    if (stop.isCancelled()) {
        return {.ending = driver::RunResult::Ending::Stopped};
    }
    if (!compilation->canGenerateCode()) {
        return {.error = Runs::tr("The IR has errors: see Problems.").toStdString()};
    }
    driver::RunResult result = driver::buildAndRun(*compilation, code, run, stop);
    if (result.heap && compilation->isIrText) {
        locateInIrText(*result.heap, *compilation);
    }
    return result;
}

} // namespace

/// Output that the program has written and the GUI thread has not yet taken.
struct Runs::Mailbox {
    void post(driver::Stream stream, std::string_view bytes) {
        const std::lock_guard lock(mutex);
        if (chunks.empty() || chunks.back().stream != stream) {
            chunks.push_back({stream, {}});
        }
        chunks.back().bytes.append(bytes.data(), std::ssize(bytes));
    }

    std::vector<OutputChunk> take() {
        const std::lock_guard lock(mutex);
        return std::exchange(chunks, {});
    }

    std::mutex mutex;
    std::vector<OutputChunk> chunks;
};

const driver::HeapSummary* Run::heap() const {
    return result && result->heap ? &*result->heap : nullptr;
}

QString Run::leakSentence() const {
    if (!result) {
        return Runs::tr("Running…");
    }
    if (heap() == nullptr) {
        return Runs::tr("%1 There is no heap report.").arg(toQString(result->sentence()));
    }
    return toQString(heap()->sentence());
}

Runs::Runs(DocumentSet& documents, Build& build) : documents(documents), build(build) {
    outputTimer.setInterval(30);
    connect(&outputTimer, &QTimer::timeout, this, &Runs::collectOutput);
}

Runs::~Runs() {
    stop();
}

QString Runs::obstacle() const {
    if (documents.current() == nullptr) {
        return tr("There is no program to run.");
    }
    if (isRunning()) {
        return tr("The program is running.");
    }
    return toQString(driver::whyNotRunnable(build.codeOptions().target));
}

void Runs::start(Verify verify) {
    if (!obstacle().isEmpty()) {
        return;
    }
    Document& document = *documents.current();
    records.push_back({.number = records.empty() ? 1 : records.back().number + 1,
                       .started = QTime::currentTime(),
                       .document = &document,
                       .name = document.name(),
                       .text = document.text(),
                       .options = describeOptions(build, verify, programArguments)});
    if (records.size() > maximumRuns) {
        records.pop_front();
    }

    driver::CompileOptions options{build.pipelineOptions()};
    if (verify == Verify::No) {
        options.pipeline.verification = passes::Verification::None;
    }
    backend::CodeOptions code = build.codeOptions();
    code.heapDebug = true;

    mailbox = std::make_shared<Mailbox>();
    driver::RunOptions run{.outputLimit = maximumOutputBytes};
    run.onOutput = std::bind_front(&Mailbox::post, mailbox);
    for (const QString& argument : programArguments) {
        run.arguments.push_back(argument.toStdString());
    }
    if (!document.path().isEmpty()) {
        run.workingFolder = QFile::encodeName(QFileInfo(document.path()).path()).toStdString();
    }

    // Stop has its own flag: unlike a cancelled task, a stopped run still delivers its result.
    stopRequest = {};
    running.start(
        [source = sourceOf(document), options, code, run,
         stop = stopRequest](const driver::Cancellation&) {
            return compileAndRun(source, options, code, run, stop);
        },
        [this](driver::RunResult result) { finish(std::move(result)); });
    outputTimer.start();
    show(records.size() - 1);
    Q_EMIT changed();
}

void Runs::stop() {
    stopRequest.cancel();
}

void Runs::show(size_t index) {
    shownIndex = index;
    Q_EMIT shownChanged();
}

void Runs::collectOutput() {
    const std::vector<OutputChunk> chunks = mailbox->take();
    if (!chunks.empty()) {
        records.back().output.insert(records.back().output.end(), chunks.begin(), chunks.end());
        Q_EMIT outputGrew();
    }
}

void Runs::finish(driver::RunResult result) {
    outputTimer.stop();
    collectOutput();
    records.back().result = std::move(result);
    Q_EMIT changed();
}

} // namespace howdah::views
