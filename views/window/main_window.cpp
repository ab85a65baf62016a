// Assembles the window, and remembers its layout between starts.
#include "views/window/main_window.h"

#include "views/models/appearance.h"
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
#include "views/window/notice_bar.h"
#include "views/window/status_bar.h"
#include "views/window/triage_menu.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <algorithm>

namespace howdah::views {
namespace {

/// Raise this when panes are renamed: a saved layout of another version is ignored.
constexpr int layoutVersion = 1;

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace(workspace), docks(new Docks(*this, workspace)),
      fileMenu(new FileMenu(*this, workspace)), notices(new NoticeBar(workspace)),
      recovery(std::make_unique<Recovery>(workspace)) {
    Appearance& appearance = *new Appearance(workspace.theme, this);
    setWindowIcon(fixedIcon("howdah"));
    auto* buildBar = new BuildBar(*this, workspace);
    addToolBar(buildBar);
    setStatusBar(new StatusBar(workspace));
    menuBar()->addMenu(fileMenu);
    menuBar()->addMenu(makeEditMenu(*this, workspace, *docks, appearance));
    menuBar()->addMenu(makeViewMenu(*this, workspace, *docks, appearance));
    buildBar->menu()->addSeparator();
    buildBar->menu()->addActions(docks->pane("files").commands());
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
    applyTheme();
    restoreLayout();
    setAcceptDrops(true);
    new DiskWatcher(*this, workspace.documents);
    restoreEdits();
    if (workspace.documents.all().empty()) {
        fileMenu->openExample(examples().front());
    }
}

MainWindow::~MainWindow() = default;

void MainWindow::restoreEdits() {
    connect(recovery.get(), &Recovery::failed, this,
            [this](const QString& sentence) { notices->say(Theme::Warning, sentence); });
    const Recovery::Restored restored = recovery->restoreOrphans();
    QStringList sentences;
    if (!restored.crashCause.isEmpty()) {
        sentences << tr("Howdah crashed last time: %1.").arg(restored.crashCause);
    }
    if (restored.documents > 0) {
        sentences << tr("Your unsaved edits are restored.");
    }
    if (workspace.build.isHeld()) {
        sentences << tr(
            "In case the compiler fails on them, they are not compiled until you edit them.");
    }
    if (!sentences.isEmpty()) {
        notices->say(restored.crashCause.isEmpty() ? Theme::Good : Theme::Warning,
                     sentences.join(' '));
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

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        const QSize titleBar(0, 30);
        resize(QSize(1600, 940).boundedTo(screen()->availableSize() - titleBar));
    }
    docks->arrange(Layout::Explore);
    const QByteArray layout = settings.value("window/layout").toByteArray();
    needsFirstLayout = !restoreState(layout, layoutVersion);
    if (!needsFirstLayout) {
        docks->placeNewPanes(layout);
    }
    // Whatever the stored layout says, the notices have a row of their own and start hidden.
    removeToolBar(notices);
    addToolBarBreak();
    addToolBar(notices);
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState(layoutVersion));
}

void MainWindow::applyTheme() {
    constexpr double presentationPoints = 13;
    const bool isPresenting = workspace.theme.isPresenting();
    QString sheet = workspace.theme.styleSheet();
    // Some widgets keep a size whose rule is taken away, so a presentation leaves one behind.
    if (isPresenting || qApp->styleSheet().contains("font-size")) {
        sheet += QString("* { font-size: %1pt; }")
                     .arg(isPresenting ? presentationPoints : QApplication::font().pointSizeF());
    }
    if (sheet != qApp->styleSheet()) {
        QApplication::setPalette(workspace.theme.palette());
        qApp->setStyleSheet(sheet);
    }
}

void MainWindow::showTitle() {
    if (const Document* document = workspace.documents.current()) {
        setWindowTitle(
            tr("%1[*] – Howdah").arg(QString(document->name()).replace("[*]", "[*][*]")));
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
        recovery->finish(Recovery::Edits::Discard);
        finish();
    }
}

void MainWindow::finish() {
    recovery->finish(Recovery::Edits::Keep);
    workspace.runs.stop();
    workspace.tour.stopRecording();
    saveLayout();
}

} // namespace howdah::views
