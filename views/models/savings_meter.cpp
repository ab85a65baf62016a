// Repeats a run without the optional passes, and words the difference.
#include "views/models/savings_meter.h"

#include "compiler/triage/savings.h"
#include "views/models/runs.h"
#include "views/models/snapshot.h"
#include "views/models/wording.h"

#include <QLocale>
#include <algorithm>

namespace howdah::views {
namespace {

bool wasCountedToItsEnd(const triage::Investigation& investigation) {
    return investigation.run.ending == driver::RunResult::Ending::Exited &&
           investigation.analysis.caveat.empty() && !investigation.analysis.misuse;
}

bool hasSavingsToMeasure(const Run* run) {
    if (run == nullptr || !run->evidence || !wasCountedToItsEnd(run->evidence->investigation)) {
        return false;
    }
    const driver::Compilation& compilation = run->evidence->snapshot->compilation();
    return !compilation.isIrText &&
           std::ranges::any_of(compilation.pipeline.stages, [](const passes::Stage& stage) {
               return stage.pass->isOptional && !stage.wasSkipped;
           });
}

/// From the texts that ran, whatever the tabs and the disk hold by now.
std::shared_ptr<const driver::Compilation>
compilePlainly(const Snapshot& ran, const driver::Cancellation& cancellation) {
    auto texts = std::make_shared<project::FileTexts>();
    for (uint32_t file = 1; file < ran.fileCount(); ++file) {
        texts->emplace(ran.source(file).path(), ran.source(file).text());
    }
    return driver::compile({ran.source().path(), ran.source().text()},
                           {.pipeline = {.optimize = false},
                            .includeFolders = ran.compilation().options.includeFolders,
                            .overlay = texts},
                           cancellation);
}

QString describeSavings(const triage::Savings& savings) {
    if (savings.before == 0) {
        return SavingsMeter::tr(
            "This run has no retains or releases for the optional passes to remove.");
    }
    const QLocale locale;
    return SavingsMeter::
        tr("The optional passes removed %1% of this run's retains and releases: %2 ran, instead of %3.")
            .arg(savings.percent())
            .arg(locale.toString(qulonglong{savings.after}),
                 locale.toString(qulonglong{savings.before}));
}

QString measureSavings(const Evidence& evidence, const std::string& output,
                       const driver::Cancellation& cancellation) {
    const auto plain = compilePlainly(*evidence.snapshot, cancellation);
    driver::RunOptions options = evidence.options;
    std::string plainOutput;
    options.onOutput = [&](driver::Stream stream, std::string_view bytes) {
        plainOutput += stream == driver::Stream::Output ? bytes : "";
    };
    const triage::Investigation second =
        triage::investigate(*plain, {.optimization = backend::Optimization::O0}, options,
                            evidence.limits, cancellation);
    if (!wasCountedToItsEnd(second)) {
        const bool hasExited = second.run.ending == driver::RunResult::Ending::Exited;
        return SavingsMeter::
            tr("What the optional passes removed is not known, because the run without them was not counted to its end. %1")
                .arg(toQString(hasExited ? second.analysis.caveat : second.run.sentence()));
    }
    const QString sentence = describeSavings(
        {triage::executedCounting(*plain->module, second.analysis),
         triage::executedCounting(*evidence.snapshot->compilation().module, evidence.analysis())});
    return plainOutput == output
               ? sentence
               : SavingsMeter::tr(
                     "%1 This is approximate: the program printed something else the second time.")
                     .arg(sentence);
}

} // namespace

SavingsMeter::SavingsMeter(const Runs& runs) : runs(runs) {
    connect(&runs, &Runs::changed, this, &SavingsMeter::followRuns);
    connect(&runs, &Runs::shownChanged, this, &SavingsMeter::changed);
    connect(&measuring, &LatestTask::failed, this, &SavingsMeter::conclude);
}

void SavingsMeter::followRuns() {
    constexpr std::chrono::seconds longestUnasked{2};
    sentences.erase(sentences.begin(), sentences.lower_bound(runs.all().front().number));
    if (runs.isRunning()) {
        measuring.cancel(); // The user's own run comes first.
    } else if (const Run* run = runs.shown();
               canMeasure() && run->evidence->limits.isConfined && run->time < longestUnasked) {
        measure();
    }
    Q_EMIT changed();
}

QString SavingsMeter::sentence() const {
    const Run* run = runs.shown();
    if (run != nullptr && sentences.contains(run->number)) {
        return sentences.at(run->number);
    }
    if (!hasSavingsToMeasure(run)) {
        return {};
    }
    return canMeasure()
               ? tr("To count the retains and releases that the optional passes removed, run the program once more without them.")
               : tr("Counting the retains and releases that the optional passes removed…");
}

bool SavingsMeter::canMeasure() const {
    const Run* run = runs.shown();
    return hasSavingsToMeasure(run) && !sentences.contains(run->number) &&
           !(isMeasuring() && measuredRun == run->number);
}

void SavingsMeter::measure() {
    if (!canMeasure()) {
        return;
    }
    const Run& run = *runs.shown();
    measuredRun = run.number;
    measuring.start(
        [evidence = run.evidence, output = run.record->output](const driver::Cancellation& stop) {
            return measureSavings(*evidence, output, stop);
        },
        [this](const QString& result) { conclude(result); });
    Q_EMIT changed();
}

void SavingsMeter::conclude(const QString& result) {
    sentences[measuredRun] = result;
    Q_EMIT changed();
}

} // namespace howdah::views
