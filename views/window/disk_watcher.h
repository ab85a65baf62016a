// Asks what to do when another program changes the file of an open document.
#pragma once

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

class QWidget;

namespace howdah::views {

class Document;
class DocumentSet;

class DiskWatcher : public QObject {
    Q_OBJECT

public:
    DiskWatcher(QWidget& window, DocumentSet& documents);

private:
    void watch();
    void checkAll();
    void check(Document& document);

    QWidget& window;
    DocumentSet& documents;
    QFileSystemWatcher watcher;
    QTimer quietPeriod;
};

} // namespace howdah::views
