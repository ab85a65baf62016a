// Schedules compilations and publishes their results.
#include "views/models/build.h"

#include "views/models/document_set.h"
#include "views/models/wording.h"

#include <QFile>
#include <algorithm>

namespace howdah::views {

driver::Source sourceOf(const Document& document) {
    QString path = document.path().isEmpty() ? document.unpacked.path : document.path();
    path = path.isEmpty() ? document.name() : path;
    return {QFile::encodeName(path).toStdString(), document.text().toStdString()};
}

Build::Build(DocumentSet& documents) {
    typingPause.setSingleShot(true);
    typingPause.setInterval(180);
    connect(&typingPause, &QTimer::timeout, this, &Build::compile);
    connect(&compiling, &LatestTask::failed, this, &Build::reportFailure);
    connect(&generating, &LatestTask::failed, this, [this](const QString& sentence) {
        machineCode =
            std::make_shared<driver::Listings>(driver::Listings{.error = sentence.toStdString()});
        Q_EMIT listingsChanged();
        Q_EMIT busyChanged();
    });
    connect(&documents, &DocumentSet::currentChanged, this,
            [this, &documents] { follow(documents.current()); });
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
    return typingPause.isActive() || isCompiling();
}

bool Build::isHeld() const {
    return document && document->isSuspect;
}

void Build::follow(Document* current) {
    if (document) {
        document->disconnect(this);
    }
    document = current;
    if (document) {
        connect(document, &Document::textChanged, this, &Build::noteEdit);
        connect(document, &Document::saved, this, &Build::compile);
    }
    pipeline.switchedOff.clear();
    good.reset();
    found.clear();
    stale = false;
    edits = {};
    compile();
    generateListings();
    Q_EMIT snapshotChanged();
    Q_EMIT problemsChanged();
}

void Build::noteEdit() {
    pipeline.switchedOff.clear(); // An edit renumbers the instructions.
    if (good) {
        edits = OffsetMap(good->source().text(), viewOf(document->text()));
    }
    compiling.cancel();
    typingPause.start();
    Q_EMIT busyChanged();
}

void Build::compile() {
    typingPause.stop();
    compiling.cancel();
    if (!document || isHeld()) {
        return;
    }
    driver::CompileOptions options{.pipeline = pipeline, .keepSyntax = true};
    options.pipeline.record = true;
    options.pipeline.verification = passes::Verification::Each;
    compiling.start(
        [source = sourceOf(*document), options](const driver::Cancellation& cancellation) {
            auto snapshot = shareLarge(Snapshot(driver::compile(source, options, cancellation)));
            return Outcome{snapshot, findProblems(*snapshot)};
        },
        [this](Outcome outcome) { accept(std::move(outcome)); });
    Q_EMIT busyChanged();
}

void Build::accept(Outcome outcome) {
    found = std::move(outcome.problems);
    stale = !outcome.snapshot->isShowable();
    if (!stale) {
        good = std::move(outcome.snapshot);
        edits = {};
        machineCode.reset();
        Q_EMIT snapshotChanged();
        generateListings();
    }
    Q_EMIT problemsChanged();
    Q_EMIT busyChanged();
}

void Build::reportFailure(const QString& sentence) {
    found = {{.message = sentence, .line = 1, .column = 1}};
    stale = true;
    Q_EMIT problemsChanged();
    Q_EMIT busyChanged();
}

void Build::generateListings() {
    generating.cancel();
    machineCode.reset();
    if (good && good->compilation().canGenerateCode()) {
        generating.start(
            [snapshot = good, options = code](const driver::Cancellation& cancellation) {
                const auto owner = shareLarge(
                    driver::generateListings(snapshot->compilation(), options, {}, cancellation));
                return std::shared_ptr<const driver::Listings>(owner, owner->get());
            },
            [this](std::shared_ptr<const driver::Listings> listings) {
                machineCode = std::move(listings);
                Q_EMIT listingsChanged();
                Q_EMIT busyChanged();
            });
    }
    Q_EMIT listingsChanged();
    Q_EMIT busyChanged();
}

} // namespace howdah::views
