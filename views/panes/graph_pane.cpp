// Lays the graph out in the background, and exports it.
#include "views/panes/graph_pane.h"

#include "views/models/availability.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/graph_painter.h"
#include "views/widgets/graph_view.h"

#include <QAction>

namespace howdah::views {

GraphPane::GraphPane(Workspace& workspace)
    : Pane(workspace, "graph", tr("Graph")), view(new GraphView(workspace)),
      note(new Banner(workspace.theme)) {
    constexpr double zoomStep = 1.25;
    addView(view);
    addBelow(note);
    connect(addCommand("graphZoomIn", "zoom_in", tr("Zoom Graph &In")), &QAction::triggered, view,
            [this] { view->zoomBy(zoomStep); });
    connect(addCommand("graphZoomOut", "zoom_out", tr("Zoom Graph &Out")), &QAction::triggered,
            view, [this] { view->zoomBy(1 / zoomStep); });
    connect(addCommand("graphFit", "fit", tr("&Fit Graph")), &QAction::triggered, view,
            &GraphView::zoomToFit);
    exceptions = addCommand("exceptionEdges", "exception", tr("Exception &Edges"));
    exceptions->setCheckable(true);
    exportCommand = addCommand("exportGraph", "export", tr("E&xport Graph…"));
    exportCommand->setEnabled(false);

    connect(exceptions, &QAction::toggled, this, &GraphPane::refresh);
    connect(exportCommand, &QAction::triggered, this, &GraphPane::exportPicture);
    connect(&workspace.selection, &Selection::stageChanged, this, &GraphPane::refresh);
    connect(&workspace.selection, &Selection::functionChanged, this, &GraphPane::refresh);
    connect(&workspace.build, &Build::problemsChanged, this, &GraphPane::refresh);
}

void GraphPane::setWatched(bool isSeen) {
    if (std::exchange(isWatched, isSeen) != isSeen) {
        refresh();
    }
}

void GraphPane::refresh() {
    layingOut.cancel();
    exportCommand->setEnabled(false);
    const auto& snapshot = workspace.build.snapshot();
    if (!isWatched || !snapshot) {
        note->say(Theme::Muted, {});
        showPlaceholder(snapshot ? tr("Laying out the graph…")
                                 : whyUnavailable(workspace.build, 0));
        return;
    }
    const int stage = snapshot->nearestIrStage(workspace.selection.stage());
    if (workspace.build.isStale() || stage == workspace.selection.stage()) {
        note->say(Theme::Warning, whyStale(workspace.build));
    } else {
        note->say(Theme::Muted, tr("The graph is of IR, so this is the nearest pass: %1.")
                                    .arg(toQString(allStages()[stage].name)));
    }
    const ListingRequest request{snapshot,
                                 nullptr,
                                 stage,
                                 workspace.selection.function(),
                                 {.showsCleanup = exceptions->isChecked()}};
    layingOut.start(
        [request, cell = diagramCell(workspace.theme)](const driver::Cancellation& cancellation) {
            return layOutGraph(makeListings(request).main, cell, cancellation);
        },
        [this](Graph graph) {
            if (!graph.error.isEmpty()) {
                showPlaceholder(graph.error);
                return;
            }
            showView(view);
            view->setGraph(std::move(graph));
            exportCommand->setEnabled(true);
        });
}

void GraphPane::exportPicture() {
    askAndExport(*this, *note, "graph", pictureOf(view->graph(), workspace.theme), workspace.theme);
}

} // namespace howdah::views
