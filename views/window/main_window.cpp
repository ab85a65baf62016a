// Assembles the window, and remembers its appearance between starts.
#include "views/window/main_window.h"

#include "views/models/recovery.h"
#include "views/models/resources.h"
#include "views/models/workspace.h"
#include "views/panes/source_pane.h"
#include "views/widgets/code_view.h"
#include "views/widgets/icons.h"
#include "views/window/build_bar.h"
#include "views/window/disk_watcher.h"
#include "views/window/docks.h"
#include "views/window/file_menu.h"
#include "views/window/menus.h"
#include "views/window/status_bar.h"
#include "views/window/triage_menu.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTimer>
#include <algorithm>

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
        // Scintilla takes the drops that land on it.
        for (const CodeView* view : findChildren<CodeView*>()) {
            connect(view, &CodeView::SCN_URIDROPPED, this, &MainWindow::openDropped,
                    Qt::UniqueConnection);
        }
    });
    restoreSettings();
    setAcceptDrops(true);
    new DiskWatcher(*this, workspace.documents);
    auto* recovery = new Recovery(workspace);
    recovery->setParent(this);
    connect(recovery, &Recovery::failed, this,
            [this](const QString& sentence) { statusBar()->showMessage(sentence, 10'000); });
    if (recovery->restoreOrphans() > 0) {
        // Before the window is shown, a message would be drawn over the state of the build.
        QTimer::singleShot(0, this, [this] {
            statusBar()->showMessage(
                tr("Howdah did not close properly. Your unsaved edits are restored."), 20'000);
        });
    } else {
        fileMenu->openExample(examples().front());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        openDropped(url);
    }
}

void MainWindow::openDropped(const QUrl& url) {
    if (url.isLocalFile()) {
        // Queued, so that a message box does not hold up the program that the file came from.
        QMetaObject::invokeMethod(
            this, [this, url] { openFile(url.toLocalFile()); }, Qt::QueuedConnection);
    }
}

bool MainWindow::openFile(const QString& path) {
    return fileMenu->openFile(path);
}

void MainWindow::restoreSettings() {
    const QSettings settings;
    workspace.theme.setFontFamily(
        settings.value("appearance/font", workspace.theme.fontFamily()).toString());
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
    settings.setValue("appearance/font", workspace.theme.fontFamily());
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
