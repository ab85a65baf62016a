// Words the state of the build.
#include "views/window/status_bar.h"

#include "views/models/availability.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QLabel>

namespace howdah::views {
namespace {

QString describeBuild(const Build& build) {
    if (!build.problems().empty() && build.problems().front().isError) {
        const Problem& problem = build.problems().front();
        return StatusBar::tr("✖ Line %1: %2").arg(problem.line).arg(problem.message.simplified());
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
        .arg(formatTime(total));
}

} // namespace

StatusBar::StatusBar(Workspace& workspace)
    : workspace(workspace), state(new QLabel), key(new QLabel) {
    setSizeGripEnabled(false);
    state->setTextFormat(Qt::PlainText);
    state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    key->setToolTip(tr("Press F1 for the key to every mark."));
    addWidget(state, 1);
    addPermanentWidget(key);
    connect(&workspace.build, &Build::busyChanged, this, &StatusBar::showBuildState);
    connect(&workspace.theme, &Theme::changed, this, &StatusBar::showKey);
    connect(&workspace.navigation, &Navigation::failed, this,
            [this](const QString& sentence) { showMessage(sentence, 6000); });
    showKey();
}

void StatusBar::showBuildState() {
    state->setText(describeBuild(workspace.build));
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
