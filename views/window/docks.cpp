// Makes the panes and lays them out.
#include "views/window/docks.h"

#include "views/models/cause_model.h"
#include "views/models/history_model.h"
#include "views/models/problem_model.h"
#include "views/models/run_model.h"
#include "views/panes/assembly_pane.h"
#include "views/panes/block_pane.h"
#include "views/panes/compare_pane.h"
#include "views/panes/files_pane.h"
#include "views/panes/graph_pane.h"
#include "views/panes/heap_pane.h"
#include "views/panes/holders_pane.h"
#include "views/panes/leaks_pane.h"
#include "views/panes/lesson_pane.h"
#include "views/panes/output_pane.h"
#include "views/panes/pass_pane.h"
#include "views/panes/report_pane.h"
#include "views/panes/source_pane.h"
#include "views/panes/stage_pane.h"
#include "views/panes/usage_pane.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QStringEncoder>
#include <QTabBar>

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
    auto* leaks = new LeaksPane(workspace);
    add(leaks);
    add(problems);
    add(new TablePane(
        workspace, "history", tr("History"), std::make_unique<HistoryModel>(workspace),
        tr("Click an instruction in the IR or the assembly to see which pass made it, which rewrote it and which removed it.")));
    add(new TablePane(
        workspace, "runs", tr("Runs"), std::make_unique<RunModel>(workspace),
        tr("Each run will be listed here. Choose one to see its output and leaks again.")));
    add(new OutputPane(workspace));
    add(new TablePane(
        workspace, "cause", tr("Cause"), std::make_unique<CauseModel>(workspace),
        tr("Run a program that leaks and choose a finding. The instructions to blame will be listed here.")));
    add(new BlockPane(workspace));
    add(new HoldersPane(workspace));
    add(new UsagePane(workspace));
    add(new ComparePane(workspace));
    add(new HeapPane(workspace));
    add(new LessonPane(workspace));
    add(new ReportPane(workspace));
    add(new FilesPane(workspace));

    // Queued, because arranging hides the button that was clicked.
    connect(
        leaks, &LeaksPane::triageRequested, this,
        [this] {
            arrange(Layout::Triage);
            static_cast<TablePane*>(docks["cause"]->widget())->pickFirstRow();
        },
        Qt::QueuedConnection);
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

void Docks::reveal(const QString& name) {
    reveal(pane(name));
}

Pane& Docks::pane(const QString& name) const {
    return *static_cast<Pane*>(docks[name]->widget());
}

void Docks::placeNewPanes(const QByteArray& savedLayout) {
    for (QDockWidget* dock : std::as_const(docks)) {
        const QByteArray name = QStringEncoder(QStringEncoder::Utf16BE)(dock->objectName());
        if (!savedLayout.contains(name)) {
            window.tabifyDockWidget(docks["leaks"], dock);
            docks["leaks"]->raise();
        }
    }
}

void Docks::updateHeaders() {
    for (QTabBar* tabs : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        tabs->setDrawBase(false);
    }
    for (Pane* pane : allPanes) {
        const auto neighbours = window.tabifiedDockWidgets(dockOf(*pane));
        pane->setTabbed(pane == sourcePane || !std::ranges::all_of(neighbours, &QWidget::isHidden));
    }
}

QList<QDockWidget*> Docks::existing(const QStringList& names) const {
    QList<QDockWidget*> found;
    for (const QString& name : names) {
        if (docks.contains(name)) {
            found << docks[name];
        }
    }
    return found;
}

/// The first pane of the row is already in place.
void Docks::placeRow(const std::vector<LayoutPlan::Group>& row) {
    // Splitting a dock that has tabs would add a tab, so the splits come first.
    for (size_t index = 1; index < row.size(); ++index) {
        QDockWidget* dock = existing(row[index].panes).front();
        window.splitDockWidget(existing(row[index - 1].panes).front(), dock, Qt::Horizontal);
        dock->show();
    }
    for (const LayoutPlan::Group& group : row) {
        const QList<QDockWidget*> tabs = existing(group.panes);
        for (QDockWidget* dock : tabs.mid(1)) {
            window.tabifyDockWidget(tabs.front(), dock);
            dock->show();
        }
        tabs.front()->raise();
    }
}

void Docks::sizeRow(const std::vector<LayoutPlan::Group>& row, int width) {
    QList<QDockWidget*> fronts;
    QList<int> widths;
    for (const LayoutPlan::Group& group : row) {
        fronts << existing(group.panes).front();
        widths << width * group.percent / 100;
    }
    window.resizeDocks(fronts, widths, Qt::Horizontal);
}

void Docks::arrange(Layout layout) {
    arrange(planOf(layout));
}

void Docks::arrange(const LayoutPlan& plan) {
    for (QDockWidget* dock : std::as_const(docks)) {
        window.removeDockWidget(dock);
    }
    QDockWidget* side = docks["passes"];
    QDockWidget* top = existing(plan.top.front().panes).front();
    QDockWidget* bottom = existing(plan.bottom.front().panes).front();
    window.addDockWidget(Qt::LeftDockWidgetArea, side);
    window.splitDockWidget(side, top, Qt::Horizontal);
    window.splitDockWidget(top, bottom, Qt::Vertical);
    side->setVisible(plan.showsPasses);
    top->show();
    bottom->show();
    placeRow(plan.top);
    placeRow(plan.bottom);
    // A closed pane needs a place too, for when it is opened.
    for (const Pane* pane : std::as_const(allPanes)) {
        if (QDockWidget* dock = dockOf(*pane); dock != side && dock->isHidden()) {
            window.tabifyDockWidget(
                isTallPane(pane->objectName()) ? existing(plan.top.back().panes).front() : bottom,
                dock);
        }
    }
    updateHeaders();

    const int sideWidth = plan.showsPasses ? window.fontMetrics().averageCharWidth() * 33 : 0;
    const int height = window.height() * 88 / 100;
    if (plan.showsPasses) {
        window.resizeDocks({side}, {sideWidth}, Qt::Horizontal);
    }
    sizeRow(plan.top, window.width() - sideWidth);
    sizeRow(plan.bottom, window.width() - sideWidth);
    window.resizeDocks({top, bottom},
                       {height * plan.topPercent / 100, height * (100 - plan.topPercent) / 100},
                       Qt::Vertical);
}

} // namespace howdah::views
