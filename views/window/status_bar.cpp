// Words the state of the build.
#include "views/window/status_bar.h"

#include "views/models/availability.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QLabel>
#include <QProgressBar>

namespace howdah::views {
namespace {

/// The work that the user most likely waits for.
std::optional<driver::Progress> longWorkOf(const Workspace& workspace) {
    const Build& build = workspace.build;
    for (const ProgressMeter* meter :
         {&workspace.runs.meter, &build.meter, &build.machineCode.meter}) {
        if (meter->progress()) {
            return meter->progress();
        }
    }
    return std::nullopt;
}

QString describeReuse(const driver::Reuse& reuse) {
    if (reuse.reused == 0) {
        return {};
    }
    return ' ' + StatusBar::tr("Machine code was reused for %1 of %2 functions.")
                     .arg(reuse.reused)
                     .arg(reuse.functions);
}

QString describeProblem(const Problem& problem) {
    QString place = problem.place;
    place[0] = place[0].toUpper();
    return StatusBar::tr("%1 %2: %3")
        .arg(problem.isError ? "✖" : "⚠", place, problem.message.simplified());
}

QString describeBuild(const Build& build) {
    if (!build.problems().empty()) {
        return describeProblem(build.problems().front());
    }
    if (build.isHeld()) {
        return whyUnavailable(build, 0);
    }
    if (build.isBusy() || !build.snapshot()) {
        return StatusBar::tr("Compiling…");
    }
    std::chrono::nanoseconds total{};
    for (const driver::Timing& timing : build.snapshot()->compilation().timings) {
        total += timing.time;
    }
    return StatusBar::tr("✓ Compiled to IR in %1, and verified after every pass.")
               .arg(formatTime(total)) +
           describeReuse(build.machineCode.reuse());
}

} // namespace

StatusBar::StatusBar(Workspace& workspace)
    : workspace(workspace), state(new QLabel), bar(new QProgressBar), key(new QLabel) {
    setSizeGripEnabled(false);
    state->setTextFormat(Qt::PlainText);
    state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    key->setToolTip(tr("Press F1 for the key to every mark."));
    state->setObjectName("buildState");
    bar->setAccessibleName(tr("Progress of the build"));
    bar->setTextVisible(false);
    bar->setFixedSize(140, 8);
    addWidget(state, 1);
    addPermanentWidget(bar);
    bar->hide();
    addPermanentWidget(key);
    connect(&workspace.build, &Build::busyChanged, this, &StatusBar::showBuildState);
    for (const ProgressMeter* meter :
         {&workspace.runs.meter, &workspace.build.meter, &workspace.build.machineCode.meter}) {
        connect(meter, &ProgressMeter::changed, this, &StatusBar::showBuildState);
    }
    connect(&workspace.theme, &Theme::changed, this, &StatusBar::showKey);
    connect(&workspace.navigation, &Navigation::failed, this,
            [this](const QString& sentence) { showMessage(sentence, 6000); });
    showKey();
}

void StatusBar::showBuildState() {
    const std::optional<driver::Progress> progress = longWorkOf(workspace);
    state->setText(progress ? describeProgress(*progress) + "…" : describeBuild(workspace.build));
    bar->setVisible(progress.has_value());
    if (progress) {
        bar->setRange(0, static_cast<int>(progress->total));
        bar->setValue(static_cast<int>(progress->done));
    }
}

void StatusBar::showKey() {
    QStringList entries;
    for (const ir::OwnershipMark mark : ownershipMarks) {
        const MarkLook look = lookOf(mark);
        entries << QString("<span style='color: %1'>%2</span> %3")
                       .arg(workspace.theme.color(look.color).name(), look.glyph, look.name);
    }
    key->setText(entries.join(" &nbsp; "));
}

} // namespace howdah::views
