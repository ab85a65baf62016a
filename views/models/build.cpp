// Schedules compilations and publishes their results.
#include "views/models/build.h"

#include "views/models/document_set.h"
#include "views/models/program.h"
#include "views/models/wording.h"

#include <algorithm>

namespace howdah::views {

Build::Build(DocumentSet& documents, Program& program) : documents(documents), program(program) {
    typingPause.setSingleShot(true);
    typingPause.setInterval(180);
    connect(&typingPause, &QTimer::timeout, this, &Build::compile);
    connect(&compiling, &LatestTask::failed, this, &Build::reportFailure);
    connect(&program, &Program::entryChanged, this, &Build::followEntry);
    connect(&program, &Program::edited, this, &Build::noteEdit);
    connect(&program, &Program::inputChanged, this, &Build::noteOtherChange);
    connect(&includedFiles, &FileWatch::changed, this, &Build::noteOtherChange);
    connect(&documents, &DocumentSet::added, this, &Build::noteOpened);
    connect(&documents, &DocumentSet::closing, this,
            [this](const Document* document) { links.erase(document); });
    connect(&machineCode, &MachineCode::visibleChanged, this, &Build::listingsChanged);
    connect(&machineCode, &MachineCode::stateChanged, this, &Build::busyChanged);
}

void Build::setCodeOptions(const backend::CodeOptions& options) {
    if (code != options) {
        code = options;
        Q_EMIT optionsChanged();
        generateListings();
    }
}

bool Build::isPassEnabled(std::string_view name) const {
    return std::ranges::find(pipeline.disabledPasses, name) == pipeline.disabledPasses.end();
}

void Build::setPassEnabled(std::string_view name, bool isEnabled) {
    std::erase(pipeline.disabledPasses, name);
    if (!isEnabled) {
        pipeline.disabledPasses.emplace_back(name);
    }
    setPipelineOptions(pipeline);
}

void Build::setPipelineOptions(passes::PipelineOptions options) {
    pipeline = std::move(options);
    Q_EMIT optionsChanged();
    compile();
}

void Build::setFault(const std::string& name, bool isOn) {
    std::erase(pipeline.faults, name);
    if (isOn) {
        pipeline.faults.push_back(name);
    }
    setPipelineOptions(pipeline);
}

bool Build::canSwitchOff(ir::InstructionId instruction) const {
    const Site* site = good && !stale ? good->site(instruction) : nullptr;
    return site != nullptr && site->mark != ir::OwnershipMark::None;
}

void Build::switchOff(ir::InstructionId instruction) {
    pipeline.switchedOff.push_back(instruction);
    setPipelineOptions(pipeline);
}

void Build::removeFaults() {
    pipeline.faults.clear();
    pipeline.switchedOff.clear();
    setPipelineOptions(pipeline);
}

bool Build::isBusy() const {
    return typingPause.isActive() || compiling.isPending() || machineCode.isAwaited();
}

bool Build::isHeld() const {
    return std::ranges::any_of(documents.all(), [this](const Document* document) {
        return document->isSuspect && program.contains(*document);
    });
}

const Build::Link* Build::linkOf(const Document* document) const {
    const auto link = links.find(document);
    return link == links.end() ? nullptr : &link->second;
}

uint32_t Build::shownFile() const {
    const Link* link = linkOf(documents.current());
    return link != nullptr ? link->file : 0;
}

void Build::linkDocuments() {
    links.clear();
    for (const Document* document : documents.all()) {
        if (!good || !program.contains(*document)) {
            continue;
        }
        const std::optional<uint32_t> file =
            document == program.entry() ? 0U : good->findFile(compiledPathOf(*document));
        if (file) {
            links[document] = {*file, {good->source(*file).text(), viewOf(document->text())}};
        }
    }
}

void Build::followEntry() {
    pipeline.switchedOff.clear();
    good.reset();
    latest.reset();
    found.clear();
    links.clear();
    stale = false;
    compile();
    generateListings();
    Q_EMIT snapshotChanged();
    Q_EMIT problemsChanged();
}

void Build::noteEdit() {
    pipeline.switchedOff.clear(); // An edit renumbers the instructions.
    linkDocuments();
    compiling.cancel();
    meter.end();
    typingPause.start();
    Q_EMIT busyChanged();
}

void Build::noteOtherChange() {
    linkDocuments();
    compile();
}

/// A file may have changed since it was compiled, or come with recovered edits.
void Build::noteOpened(const Document* document) {
    linkDocuments();
    const Link* link = linkOf(document);
    if (link != nullptr && good->source(link->file).text() != viewOf(document->text())) {
        noteEdit();
    }
}

void Build::compile() {
    typingPause.stop();
    compiling.cancel();
    meter.end();
    if (program.entry() == nullptr || isHeld()) {
        return;
    }
    driver::CompileOptions options = program.compileOptions(pipeline);
    options.keepSyntax = true;
    options.pipeline.record = true;
    options.pipeline.verification = passes::Verification::Each;
    compiling.start(
        [source = sourceOf(*program.entry()), options,
         onProgress = meter.begin()](const driver::Cancellation& cancellation) {
            auto snapshot =
                shareLarge(Snapshot(driver::compile(source, options, cancellation, onProgress)));
            return Outcome{snapshot, findProblems(*snapshot)};
        },
        [this](Outcome outcome) { accept(std::move(outcome)); });
    Q_EMIT busyChanged();
}

void Build::accept(Outcome outcome) {
    if (good && !pipeline.switchedOff.empty() && !outcome.snapshot->hasTextOf(*good)) {
        followEntry(); // A change on disk has renumbered the instructions.
        return;
    }
    meter.end();
    latest = std::move(outcome.snapshot);
    found = std::move(outcome.problems);
    stale = !latest->isShowable() || breaksAnIncludedFile();
    good = stale ? good : latest;
    publishFiles();
    if (!stale) {
        machineCode.restart(nullptr, code);
        Q_EMIT snapshotChanged();
        generateListings();
    }
    Q_EMIT problemsChanged();
    Q_EMIT busyChanged();
}

void Build::reportFailure(const QString& sentence) {
    meter.end();
    latest.reset();
    found = {{.message = sentence, .place = tr("line %1").arg(1), .line = 1, .column = 1}};
    stale = true;
    Q_EMIT problemsChanged();
    Q_EMIT busyChanged();
}

/// A program may hold a broken file that it never includes, so only a new error makes it stale.
/// That error is moved to the front.
bool Build::breaksAnIncludedFile() {
    for (const uint32_t file : latest->brokenFiles()) {
        const std::optional<uint32_t> before =
            good ? good->findFile(latest->source(file).path()) : std::nullopt;
        if (file != 0 && before && !good->brokenFiles().contains(*before)) {
            const auto error = std::ranges::find_if(found, [file](const Problem& problem) {
                return problem.isError && problem.span.file == file;
            });
            std::rotate(found.begin(), error, error == found.end() ? error : error + 1);
            return true;
        }
    }
    return false;
}

/// An error hides the includes of its file, so the files of the last good compilation count too.
void Build::publishFiles() {
    std::set<std::string> paths;
    for (const Snapshot* snapshot : {latest.get(), stale ? good.get() : nullptr}) {
        for (uint32_t file = 1; snapshot != nullptr && file < snapshot->fileCount(); ++file) {
            paths.insert(snapshot->source(file).path());
        }
    }
    program.setIncludedFiles(std::move(paths));
    includedFiles.follow(latest->compilation());
    linkDocuments();
}

void Build::generateListings() {
    machineCode.restart(good, code);
    Q_EMIT listingsChanged();
}

} // namespace howdah::views
