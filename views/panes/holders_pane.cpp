// Lays the holders out in the background.
#include "views/panes/holders_pane.h"

#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/holder_view.h"

namespace howdah::views {

HoldersPane::HoldersPane(Workspace& workspace)
    : Pane(workspace, "holders", tr("Holders")), view(new HolderView(workspace)),
      note(new Banner(workspace.theme)) {
    addView(view);
    addBelow(note);
    connect(&workspace.runs, &Runs::findingChanged, this, &HoldersPane::refresh);
    refresh();
}

void HoldersPane::setWatched(bool isSeen) {
    if (std::exchange(isWatched, isSeen) != isSeen) {
        refresh();
    }
}

void HoldersPane::refresh() {
    layingOut.cancel();
    note->say(Theme::Muted, {});
    const triage::Finding* finding = workspace.runs.finding();
    if (finding == nullptr || finding->holders.nodes.empty() || !isWatched) {
        showPlaceholder(tr(
            "Run a program that leaks and choose a finding. The cycle, or the path that keeps it alive, will be drawn here."));
        return;
    }
    showPlaceholder(tr("Laying out the graph…"));
    layingOut.start(
        [measured = view->measure(finding->holders)](const driver::Cancellation& cancellation) {
            Diagram diagram = measured;
            const QString error = layOut(diagram, cancellation);
            return std::pair(diagram, error);
        },
        [this, holders = finding->holders](const std::pair<Diagram, QString>& layout) {
            if (!layout.second.isEmpty()) {
                showPlaceholder(layout.second);
                return;
            }
            showView(view);
            view->setGraph(holders, layout.first);
            note->say(Theme::Muted,
                      holders.isCutOff ? tr("Only the first blocks are drawn.") : QString());
        });
}

} // namespace howdah::views
