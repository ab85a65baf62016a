// Makes the panes and lays them out.
#include "views/window/docks.h"

#include "views/models/history_model.h"
#include "views/models/problem_model.h"
#include "views/models/run_model.h"
#include "views/panes/assembly_pane.h"
#include "views/panes/graph_pane.h"
#include "views/panes/leaks_pane.h"
#include "views/panes/output_pane.h"
#include "views/panes/pass_pane.h"
#include "views/panes/source_pane.h"
#include "views/panes/stage_pane.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>

namespace howdah::views {

Docks::Docks(QMainWindow& window, Workspace& workspace)
    : QObject(&window), window(window), sourcePane(new SourcePane(workspace)) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    auto* problems = new TablePane(
        workspace, "problems", tr("Problems"), std::make_unique<ProblemModel>(workspace),
        tr("No problems. Errors and warnings will be listed here as you type."));
    problems->countRowsInTitle();
    add(new PassPane(workspace));
    add(sourcePane);
    add(new StagePane(workspace));
    add(new GraphPane(workspace));
    add(new AssemblyPane(workspace));
    add(new LeaksPane(workspace));
    add(problems);
    add(new TablePane(
        workspace, "history", tr("History"), std::make_unique<HistoryModel>(workspace),
        tr("Click an instruction in the IR or the assembly to see which pass made it, which rewrote it and which removed it.")));
    add(new TablePane(
        workspace, "runs", tr("Runs"), std::make_unique<RunModel>(workspace),
        tr("Each run will be listed here. Choose one to see its output and leaks again.")));
    add(new OutputPane(workspace));
}

void Docks::add(Pane* pane) {
    auto* dock = new QDockWidget(pane->windowTitle(), &window);
    dock->setObjectName(pane->objectName() + "Dock");
    dock->setTitleBarWidget(pane->header());
    dock->setWidget(pane);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    allPanes << pane;
    docks[pane->objectName()] = dock;

    connect(pane, &QWidget::windowTitleChanged, dock, &QWidget::setWindowTitle);
    connect(pane, &Pane::wantsAttention, this, [this, pane] { reveal(*pane); });
    connect(dock, &QDockWidget::visibilityChanged, pane, &Pane::setWatched);
    // Queued, because the window's layout is still changing when these are emitted.
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::updateHeaders,
            Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::updateHeaders,
            Qt::QueuedConnection);
}

QDockWidget* Docks::dockOf(const Pane& pane) const {
    return docks[pane.objectName()];
}

Pane& Docks::focusedPane() const {
    for (Pane* pane : allPanes) {
        if (dockOf(*pane)->isAncestorOf(window.focusWidget())) {
            return *pane;
        }
    }
    return *sourcePane;
}

void Docks::reveal(Pane& pane) {
    dockOf(pane)->show();
    dockOf(pane)->raise();
}

void Docks::updateHeaders() {
    for (Pane* pane : allPanes) {
        const auto neighbours = window.tabifiedDockWidgets(dockOf(*pane));
        pane->setTabbed(pane == sourcePane || !std::ranges::all_of(neighbours, &QWidget::isHidden));
    }
}

void Docks::resetLayout() {
    for (QDockWidget* dock : std::as_const(docks)) {
        window.removeDockWidget(dock);
    }
    const auto place = [this](const char* name, const char* after, Qt::Orientation direction) {
        window.splitDockWidget(docks[after], docks[name], direction);
        docks[name]->show();
    };
    const auto stack = [this](const char* name, const char* over) {
        window.tabifyDockWidget(docks[over], docks[name]);
        docks[name]->show();
        docks[over]->raise();
    };
    window.addDockWidget(Qt::LeftDockWidgetArea, docks["passes"]);
    docks["passes"]->show();
    place("source", "passes", Qt::Horizontal);
    place("leaks", "source", Qt::Vertical);
    place("stage", "source", Qt::Horizontal);
    place("assembly", "stage", Qt::Horizontal);
    place("output", "leaks", Qt::Horizontal);
    stack("graph", "stage");
    for (const char* name : {"problems", "history", "runs"}) {
        stack(name, "leaks");
    }
    updateHeaders();

    const int passesWidth = window.fontMetrics().averageCharWidth() * 33;
    const int rest = window.width() - passesWidth;
    window.resizeDocks({docks["passes"], docks["source"], docks["stage"], docks["assembly"]},
                       {passesWidth, rest * 35 / 100, rest * 39 / 100, rest * 26 / 100},
                       Qt::Horizontal);
    window.resizeDocks({docks["leaks"], docks["output"]}, {rest * 66 / 100, rest * 34 / 100},
                       Qt::Horizontal);
    window.resizeDocks({docks["source"], docks["leaks"]},
                       {window.height() * 63 / 100, window.height() * 25 / 100}, Qt::Vertical);
}

} // namespace howdah::views
