// Assembles the window, and remembers its appearance between starts.
#include "views/window/main_window.h"

#include "views/models/resources.h"
#include "views/models/workspace.h"
#include "views/panes/source_pane.h"
#include "views/widgets/icons.h"
#include "views/window/build_bar.h"
#include "views/window/docks.h"
#include "views/window/file_menu.h"
#include "views/window/menus.h"
#include "views/window/status_bar.h"
#include "views/window/triage_menu.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>

namespace howdah::views {
namespace {

/// Raise this when panes are added or renamed: a saved layout of another version is ignored.
constexpr int layoutVersion = 1;

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace(workspace), docks(new Docks(*this, workspace)),
      fileMenu(new FileMenu(*this, workspace)) {
    setWindowIcon(themedIcon(workspace.theme, "howdah"));
    auto* buildBar = new BuildBar(*this, workspace);
    addToolBar(buildBar);
    setStatusBar(new StatusBar(workspace));
    menuBar()->addMenu(fileMenu);
    menuBar()->addMenu(makeEditMenu(*this, *docks));
    menuBar()->addMenu(makeViewMenu(*this, workspace, *docks));
    menuBar()->addMenu(buildBar->menu());
    auto* triageMenu = new TriageMenu(*this, workspace);
    menuBar()->addMenu(triageMenu);
    menuBar()->addMenu(makeLessonMenu(*this, workspace, *docks));
    menuBar()->addMenu(makeHelpMenu(*this, workspace));

    connect(&docks->source(), &SourcePane::closeRequested, fileMenu, &FileMenu::closeDocument);
    const auto showReport = [this] {
        docks->arrange(Layout::Triage);
        docks->reveal("report");
    };
    connect(fileMenu, &FileMenu::reportOpened, this, showReport);
    connect(triageMenu, &TriageMenu::reportOpened, this, showReport);
    connect(&workspace.theme, &Theme::changed, this, &MainWindow::applyTheme);
    connect(&workspace.documents, &DocumentSet::currentChanged, this, &MainWindow::showTitle);
    connect(&workspace.documents, &DocumentSet::added, this, [this](const Document* document) {
        connect(document, &Document::textChanged, this, &MainWindow::showTitle);
        connect(document, &Document::saved, this, &MainWindow::showTitle);
    });
    restoreSettings();
    fileMenu->openExample(examples().front());
}

bool MainWindow::openFile(const QString& path) {
    return fileMenu->openFile(path);
}

void MainWindow::restoreSettings() {
    const QSettings settings;
    const bool systemIsDark = palette().color(QPalette::Window).lightness() < 128;
    workspace.theme.setDark(settings.value("appearance/dark", systemIsDark).toBool());
    workspace.theme.setZoom(settings.value("appearance/zoom").toInt());
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        const QSize titleBar(0, 30);
        resize(QSize(1600, 940).boundedTo(screen()->availableSize() - titleBar));
    }
    docks->arrange(Layout::Explore);
    needsFirstLayout = !restoreState(settings.value("window/layout").toByteArray(), layoutVersion);
}

void MainWindow::saveSettings() const {
    QSettings settings;
    settings.setValue("appearance/dark", workspace.theme.isDark());
    settings.setValue("appearance/zoom", workspace.theme.zoom());
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState(layoutVersion));
}

void MainWindow::applyTheme() {
    if (const QString sheet = workspace.theme.styleSheet(); sheet != qApp->styleSheet()) {
        QApplication::setPalette(workspace.theme.palette());
        qApp->setStyleSheet(sheet);
    }
}

void MainWindow::showTitle() {
    if (const Document* document = workspace.documents.current()) {
        setWindowTitle(tr("%1[*] – Howdah").arg(document->name()));
        setWindowModified(document->isModified());
    }
}

void MainWindow::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (std::exchange(needsFirstLayout, false)) {
        docks->arrange(
            Layout::Explore); // The panes' shares are of the size that the window has now.
    }
    docks->source().setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileMenu->confirmClosingAll());
    if (event->isAccepted()) {
        workspace.runs.stop();
        saveSettings();
    }
}

} // namespace howdah::views
