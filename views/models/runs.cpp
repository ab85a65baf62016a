// Starts and stops runs, and carries their output to the GUI thread in batches.
#include "views/models/runs.h"

#include "views/models/build.h"
#include "views/models/program.h"
#include "views/models/run_mailbox.h"
#include "views/models/wording.h"

#include <QFileInfo>
#include <algorithm>

namespace howdah::views {
namespace {

constexpr size_t maximumRuns = 100;
constexpr size_t runsWithEvidence = 8;

QString describeOptions(const Build& build, Runs::Verify verify, const QStringList& arguments) {
    const passes::PipelineOptions& pipeline = build.pipelineOptions();
    const bool isOptimized = build.codeOptions().optimization == backend::Optimization::O2;
    QStringList words{isOptimized ? "-O2" : "-O0"};
    for (const std::string& pass : pipeline.disabledPasses) {
        words << "--disable-pass" << toQString(pass);
    }
    for (const std::string& fault : pipeline.faults) {
        words << "--fault" << toQString(fault);
    }
    if (verify == Runs::Verify::No) {
        words << "--no-verify";
    }
    if (!arguments.isEmpty()) {
        words << "--" << arguments;
    }
    if (!pipeline.switchedOff.empty()) {
        words << counted(pipeline.switchedOff.size(), Runs::tr("(1 op off)"),
                         Runs::tr("(%1 ops off)"));
    }
    return words.join(' ');
}

struct RunRequest {
    driver::Source source;
    driver::CompileOptions compiling;
    backend::CodeOptions code;
    driver::RunOptions running;
    triage::Limits limits;
    /// Unlike a cancelled task, a stopped run still delivers its result.
    driver::Cancellation stop;
    std::shared_ptr<const Snapshot> shown; ///< The build's, if it was made with the same passes.
};

/// The window has usually compiled this very program already. Files without a tab may have changed
/// or appeared since, which takes only the parser to find out.
bool isStillCurrent(const Snapshot& shown, const RunRequest& request) {
    if (shown.source().path() != request.source.path ||
        shown.source().text() != request.source.text) {
        return false;
    }
    const auto files = driver::findFiles(request.source, request.compiling, request.stop);
    return !files->diagnostics.hasErrors() &&
           haveSameText(files->sources, shown.compilation().sources);
}

std::shared_ptr<const Snapshot> snapshotToRun(const RunRequest& request) {
    if (request.shown && isStillCurrent(*request.shown, request)) {
        return request.shown;
    }
    return shareLarge(Snapshot(driver::compile(request.source, request.compiling, request.stop,
                                               request.running.build.onProgress)));
}

Evidence compileAndRun(const RunRequest& request) {
    Evidence evidence{snapshotToRun(request), request.code, {}, request.running, request.limits};
    evidence.options.onStart = nullptr;
    evidence.options.onOutput = nullptr;
    evidence.options.build.onProgress = nullptr;
    const driver::Compilation& compilation = evidence.snapshot->compilation();
    if (request.stop.isCancelled()) {
        evidence.investigation.run.error = Runs::tr("Stopped before it began.").toStdString();
    } else if (!compilation.canGenerateCode()) {
        evidence.investigation.run.error =
            Runs::tr("The IR has errors, so it did not run: see Problems.").toStdString();
    } else {
        evidence.investigation = triage::investigate(compilation, request.code, request.running,
                                                     request.limits, request.stop);
    }
    return evidence;
}

triage::RunRecord recordOf(const Evidence& evidence) {
    const driver::Compilation& compilation = evidence.snapshot->compilation();
    triage::RunRecord record;
    if (compilation.module) {
        record = triage::recordRun(evidence.analysis(), *compilation.module, compilation.sources);
    }
    record.summary = summarize(evidence.investigation).toStdString();
    record.ending = evidence.investigation.run.sentence();
    return record;
}

} // namespace

struct Runs::Outcome {
    std::shared_ptr<const Evidence> evidence;
    triage::RunRecord record;
};

Runs::Runs(Program& program, Build& build) : program(program), build(build) {
    settings.load();
    outputTimer.setInterval(30);
    connect(&outputTimer, &QTimer::timeout, this, &Runs::collectOutput);
    connect(&running, &LatestTask::failed, this, &Runs::abandon);
}

Runs::~Runs() {
    stopRequest.cancel();
}

QString Runs::obstacle() const {
    if (program.entry() == nullptr) {
        return tr("There is no program to run.");
    }
    if (isRunning()) {
        return tr("The program is running.");
    }
    return toQString(driver::whyNotRunnable(build.codeOptions().target));
}

Run& Runs::addRun(Document& document) {
    records.push_back({.number = records.empty() ? 1 : records.back().number + 1,
                       .document = &document,
                       .name = document.name()});
    if (records.size() > runsWithEvidence) {
        records[records.size() - runsWithEvidence - 1].evidence.reset();
    }
    if (records.size() > maximumRuns && !isRunning()) {
        records.pop_front();
    }
    return records.back();
}

Run& Runs::activeRun() {
    return *std::ranges::find(records, activeNumber, &Run::number);
}

void Runs::start(Verify verify) {
    if (!obstacle().isEmpty()) {
        return;
    }
    Document& document = *program.entry();
    Run& run = addRun(document);
    run.started = QTime::currentTime();
    run.options = describeOptions(build, verify, settings.arguments);
    activeNumber = run.number;
    stopRequest = {};
    mailbox = std::make_shared<RunMailbox>();

    RunRequest request{sourceOf(document),  program.compileOptions(build.pipelineOptions()),
                       build.codeOptions(), settings.toOptions(),
                       settings.limits,     stopRequest};
    request.compiling.pipeline.record = true;
    if (verify == Verify::No) {
        request.compiling.pipeline.verification = passes::Verification::None;
    } else if (build.snapshot() && build.snapshot()->hasPassesOf(build.pipelineOptions())) {
        request.shown = build.snapshot();
    }
    build.cache->noteRun();
    request.running.build = {build.cache, meter.begin()};
    request.running.onOutput = std::bind_front(&RunMailbox::post, mailbox);
    request.running.onStart = [mailbox = mailbox] {
        mailbox->hasStarted = true;
    };
    if (!settings.limits.isConfined && !document.path().isEmpty()) {
        request.running.workingFolder =
            QFile::encodeName(QFileInfo(document.path()).path()).toStdString();
    }
    running.start(
        [request](const driver::Cancellation&) {
            const auto evidence = shareLarge(compileAndRun(request));
            return Outcome{evidence, recordOf(*evidence)};
        },
        [this](Outcome outcome) { finish(std::move(outcome)); });
    outputTimer.start();
    show(records.size() - 1);
    Q_EMIT changed();
}

bool Runs::isBuilding() const {
    return isRunning() && !mailbox->hasStarted;
}

void Runs::stop() {
    stopRequest.cancel();
    if (isBuilding()) {
        abandon(tr("Stopped before it began.")); // LLVM cannot be interrupted.
    }
}

void Runs::abandon(const QString& reason) {
    stopRequest.cancel();
    running.cancel();
    meter.end();
    outputTimer.stop();
    activeRun().record = {.ending = reason.toStdString(), .summary = reason.toStdString()};
    activeRun().tone = Theme::Warning;
    Q_EMIT changed();
    focusFinding(0);
}

void Runs::restore(Document& document, const triage::RunRecord& record) {
    Run& run = addRun(document);
    run.options = toQString(record.title);
    run.output.push_back({driver::Stream::Output, QByteArray::fromStdString(record.output)});
    run.record = record;
    run.tone =
        record.findings.empty() ? Theme::Muted : lookOf(record.findings.front().verdict).color;
    show(records.size() - 1);
    Q_EMIT changed();
}

void Runs::show(size_t index) {
    shownIndex = index;
    Q_EMIT shownChanged();
    focusFinding(0);
}

const triage::Finding* Runs::finding() const {
    const bool exists =
        evidence() != nullptr && focusedFinding < evidence()->analysis().findings.size();
    return exists ? &evidence()->analysis().findings[focusedFinding] : nullptr;
}

void Runs::focusFinding(size_t index) {
    focusedFinding = index;
    const bool hasMisuse = evidence() != nullptr && evidence()->analysis().misuse;
    focusBlock(hasMisuse   ? evidence()->analysis().misuse->block
               : finding() ? finding()->example
                           : 0);
    Q_EMIT findingChanged();
}

void Runs::focusBlock(uint64_t serial) {
    focusedBlock = serial;
    Q_EMIT blockChanged();
}

void Runs::collectOutput() {
    if (mailbox->hasStarted) {
        meter.end();
    }
    const std::vector<OutputChunk> chunks = mailbox->take();
    if (!chunks.empty()) {
        std::ranges::copy(chunks, std::back_inserter(activeRun().output));
        Q_EMIT outputGrew();
    }
}

void Runs::finish(Outcome outcome) {
    outputTimer.stop();
    meter.end();
    outcome.record.output = mailbox->close();
    collectOutput();
    Run& run = activeRun();
    run.record = std::move(outcome.record);
    run.record->title = tr("Run %1, %2").arg(run.number).arg(run.options).toStdString();
    run.evidence = std::move(outcome.evidence);
    run.time = run.evidence->investigation.run.time;
    run.tone = toneOf(run.evidence->investigation);
    Q_EMIT changed();
    focusFinding(0);
}

} // namespace howdah::views
