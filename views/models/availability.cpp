// Chooses the sentence for an empty or stale pane.
#include "views/models/availability.h"

#include "views/models/build.h"
#include "views/models/stages.h"
#include "views/models/wording.h"

#include <QLocale>

namespace howdah::views {

QString whyUnavailable(const Build& build, int stage) {
    const Snapshot* snapshot = build.snapshot().get();
    const StageInfo& info = allStages()[stage];
    if (build.isHeld()) {
        return Build::tr(
            "Howdah ended while compiling, so this restored text is not compiled until you edit it.");
    }
    if (snapshot == nullptr) {
        return build.isStale()
                   ? Build::tr("Code will appear here once the errors under Problems are fixed.")
                   : Build::tr("Compiling…");
    }
    if (info.isMachineCode()) {
        if (!snapshot->compilation().canGenerateCode()) {
            return Build::tr(
                "The verifier rejects the IR, so there is no machine code. See Problems.");
        }
        return build.listings() ? toQString(build.listings()->error)
                                : Build::tr("Generating machine code…");
    }
    const int firstIrStage = snapshot->nearestIrStage(0);
    if (snapshot->compilation().isIrText && stage < firstIrStage) {
        return Build::tr("This document is IR from after %1. Choose that pass or a later one.")
            .arg(toQString(allStages()[firstIrStage].name));
    }
    if (info.language == Language::Ir && snapshot->pass(stage) == nullptr) {
        return Build::tr(
            "This pass did not run, because the verifier rejects an earlier stage. See Problems.");
    }
    return {};
}

QString describeFaults(const Build& build) {
    const passes::PipelineOptions& options = build.pipelineOptions();
    QStringList faults;
    for (const std::string& name : options.faults) {
        faults << Build::tr("the fault %1").arg(toQString(name));
    }
    if (!options.switchedOff.empty()) {
        faults << counted(options.switchedOff.size(), Build::tr("1 op switched off"),
                          Build::tr("%1 ops switched off"));
    }
    if (faults.isEmpty()) {
        return {};
    }
    const QString opening = Build::tr("Built with %1.").arg(QLocale().createSeparatedList(faults));
    if (!build.snapshot() || build.isStale()) {
        return opening;
    }
    const auto& failures = build.snapshot()->compilation().pipeline.failures;
    if (failures.empty()) {
        return Build::tr("%1 The verifier finds nothing wrong with this program.").arg(opening);
    }
    return Build::tr("%1 The verifier first objects after %2: %3")
        .arg(opening, toQString(failures.front().pass), withQuotes(failures.front().message));
}

QString whyStale(const Build& build) {
    if (!build.isStale() || !build.snapshot()) {
        return {};
    }
    if (build.problems().empty()) {
        return Build::tr("Stale: this is the last code that compiled.");
    }
    return Build::tr("Stale: %1 has an error, so this is the last code that compiled.")
        .arg(build.problems().front().place);
}

} // namespace howdah::views
