// The workbench's window: it puts the docks, menus and bars around one workspace.
#pragma once

#include <QMainWindow>
#include <memory>

namespace howdah::views {

class Docks;
class FileMenu;
class NoticeBar;
class Recovery;
struct Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The workspace must outlive the window. It starts with recovered edits or the first example,
    /// and with the theme and layout that the last window closed with.
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    /// On failure, tells the user why and gives false.
    bool openFile(const QString& path);
    /// Prepares for the end of the process, and asks nothing: unsaved edits wait for the next
    /// start.
    void finish();

protected:
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void openDropped(const QUrl& url);
    void restoreEdits();
    void restoreLayout();
    void saveLayout() const;
    void applyTheme();
    void showTitle();

    Workspace& workspace;
    Docks* docks;
    FileMenu* fileMenu;
    NoticeBar* notices;
    std::unique_ptr<Recovery> recovery;
    bool needsFirstLayout = false;
};

} // namespace howdah::views
