// Compares each file with what was last read or written, so that Howdah's own saves ask nothing.
#include "views/window/disk_watcher.h"

#include "compiler/syntax/limits.h"
#include "views/models/document_set.h"
#include "views/models/files.h"

#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace howdah::views {

DiskWatcher::DiskWatcher(QWidget& window, DocumentSet& documents)
    : QObject(&window), window(window), documents(documents) {
    quietPeriod.setSingleShot(true);
    quietPeriod.setInterval(200); // Editors save in several steps.
    connect(&watcher, &QFileSystemWatcher::fileChanged, &quietPeriod, qOverload<>(&QTimer::start));
    connect(&watcher, &QFileSystemWatcher::directoryChanged, &quietPeriod,
            qOverload<>(&QTimer::start));
    // A network file system reports no changes.
    connect(qApp, &QGuiApplication::applicationStateChanged, &quietPeriod,
            qOverload<>(&QTimer::start));
    connect(&documents, &DocumentSet::closing, this, &DiskWatcher::watch);
    connect(&quietPeriod, &QTimer::timeout, this, &DiskWatcher::checkAll);
    connect(&documents, &DocumentSet::added, this, [this](const Document* document) {
        connect(document, &Document::saved, this, &DiskWatcher::watch);
        watch();
    });
}

/// A file that is replaced drops out of the watcher, so this is repeated after each change. While a
/// file is gone, its folder is watched for its return.
void DiskWatcher::watch() {
    QSet<QString> wanted;
    for (const Document* document : documents.all()) {
        if (const QFileInfo file(document->path()); !document->path().isEmpty()) {
            wanted << (file.exists() ? file.filePath() : file.path());
        }
    }
    for (const QString& path : watcher.files() + watcher.directories()) {
        if (!wanted.remove(path)) {
            watcher.removePath(path);
        }
    }
    for (const QString& path : wanted) {
        watcher.addPath(path);
    }
}

void DiskWatcher::checkAll() {
    if (QApplication::activeModalWidget() != nullptr) {
        quietPeriod.start();
        return;
    }
    watch();
    for (Document* document : documents.all()) {
        if (!document->path().isEmpty()) {
            check(*document);
        }
    }
}

void DiskWatcher::check(Document& document) {
    QByteArray onDisk;
    const bool isReadable =
        readTextFile(document.path(), syntax::maximumSourceBytes, onDisk).isEmpty();
    const bool hadEdits = document.isModified();
    // A file that is gone counts as empty, so closing the document offers to save it.
    if (!document.noteFileContents(onDisk) || !isReadable || !document.isModified()) {
        return;
    }
    const QString consequence =
        hadEdits ? tr("Reloading replaces your edits; Undo brings them back.") : QString();
    QMessageBox question(
        QMessageBox::Question, tr("File Changed"),
        tr("%1 has changed on disk. %2").arg(document.name(), consequence).trimmed(),
        QMessageBox::Yes | QMessageBox::No, &window);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Yes)->setText(tr("&Reload"));
    question.button(QMessageBox::No)->setText(tr("&Keep My Text"));
    question.setDefaultButton(hadEdits ? QMessageBox::No : QMessageBox::Yes);
    if (question.exec() == QMessageBox::Yes) {
        document.setText(onDisk);
    }
}

} // namespace howdah::views
