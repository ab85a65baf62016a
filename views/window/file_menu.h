// The File menu: opening, saving and closing documents without losing edits.
#pragma once

#include <QMenu>
#include <memory>

namespace howdah::views {

class Document;
struct Example;
struct Workspace;

class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(QWidget& window, Workspace& workspace);

    /// Opening never runs the program. On failure, tells the user why and gives false.
    bool openFile(const QString& path);
    void openExample(const Example& example);
    void closeDocument(Document* document);
    /// Offers to save each edited document. False if the user cancels, or a save fails.
    bool confirmClosingAll();

Q_SIGNALS:
    void reportOpened();

private:
    bool openForTriage(const QString& path);
    void newDocument();
    void chooseFile();
    bool save(Document& document);
    void saveAll();
    bool saveAs(Document& document);
    bool write(Document& document, const QString& path);
    bool confirmClosing(Document& document);
    void remember(const QString& path);
    void listRecentFiles();

    QWidget& window;
    Workspace& workspace;
    QMenu* recent = nullptr;
};

} // namespace howdah::views
