// The dialogs around opening and saving, and the list of recent files.
#include "views/window/file_menu.h"

#include "compiler/syntax/limits.h"
#include "views/models/cases.h"
#include "views/models/files.h"
#include "views/models/resources.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/window/commands.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <algorithm>

namespace howdah::views {
namespace {

constexpr auto recentFilesKey = "files/recent";
constexpr int maximumRecentFiles = 10;

QStringList recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

QString lastFolder() {
    return recentFiles().isEmpty() ? QDir::currentPath() : QFileInfo(recentFiles().front()).path();
}

QString fileFilters() {
    return FileMenu::tr("PHP and IR (*.php *.hir);;All files (*)");
}

/// It is a process of its own, so that nothing which happens in it can reach this one.
void startAnotherWindow(QWidget& window) {
    if (!QProcess::startDetached(QCoreApplication::applicationFilePath())) {
        complain(window,
                 FileMenu::tr("Cannot start %1.").arg(QCoreApplication::applicationFilePath()));
    }
}

} // namespace

FileMenu::FileMenu(QWidget& window, Workspace& workspace)
    : QMenu(tr("&File"), &window), window(window), workspace(workspace) {
    const DocumentSet& documents = workspace.documents;
    addCommand(*this, "new", tr("&New"), QKeySequence::New, [this] { newDocument(); });
    addCommand(*this, "newWindow", tr("New &Window"), tr("Ctrl+Shift+N"),
               [&window] { startAnotherWindow(window); });
    addCommand(*this, "open", tr("&Open…"), QKeySequence::Open, [this] { chooseFile(); });
    recent = addMenu(tr("Open &Recent"));
    recent->setObjectName("recentFiles");
    QMenu* exampleMenu = addMenu(tr("&Examples"));
    for (const Example& example : examples()) {
        addCommand(*exampleMenu, qPrintable(example.fileName), example.title, {},
                   [this, example] { openExample(example); });
    }
    addSeparator();
    addCommand(*this, "save", tr("&Save"), QKeySequence::Save,
               [this, &documents] { save(*documents.current()); });
    addCommand(*this, "saveAs", tr("Save &As…"), tr("Ctrl+Shift+S"),
               [this, &documents] { saveAs(*documents.current()); });
    addCommand(*this, "saveAll", tr("Save A&ll"), tr("Ctrl+Alt+S"), [this] { saveAll(); });
    addSeparator();
    addCommand(*this, "close", tr("&Close"), tr("Ctrl+W"),
               [this, &documents] { closeDocument(documents.current()); });
    addCommand(*this, "quit", tr("&Quit"), tr("Ctrl+Q"), [&window] { window.close(); });
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listRecentFiles);
}

bool FileMenu::openForTriage(const QString& path) {
    const bool isCase = path.endsWith(".howdah", Qt::CaseInsensitive);
    QByteArray text;
    QString error =
        readTextFile(path, isCase ? triage::largestCaseFile : syntax::maximumSourceBytes, text);
    if (!error.isEmpty()) {
        error += '.';
    } else {
        error = isCase ? openCase(workspace, viewOf(text)) : openReport(workspace, viewOf(text));
    }
    if (!error.isEmpty()) {
        complain(window, tr("Cannot open %1: %2").arg(path, error));
        return false;
    }
    remember(QFileInfo(path).absoluteFilePath());
    Q_EMIT reportOpened();
    return true;
}

bool FileMenu::openFile(const QString& path) {
    if (QStringList{"howdah", "md", "txt", "phpt"}.contains(QFileInfo(path).suffix().toLower())) {
        return openForTriage(path);
    }
    if (Document* open = workspace.documents.findByPath(path)) {
        workspace.documents.setCurrent(open);
        return true;
    }
    QString error;
    std::unique_ptr<Document> document = Document::open(path, error);
    if (!document) {
        complain(window, error);
        return false;
    }
    remember(document->path());
    workspace.documents.addInPlaceOfDisposable(std::move(document));
    return true;
}

void FileMenu::openExample(const Example& example) {
    workspace.documents.addInPlaceOfDisposable(
        std::make_unique<Document>(example.fileName, example.text()));
}

void FileMenu::newDocument() {
    workspace.documents.add(std::make_unique<Document>(tr("untitled") + ".php", "<?php\n"));
    Document& document = *workspace.documents.current();
    Q_EMIT workspace.navigation.caretRequested(static_cast<uint32_t>(document.text().size()));
}

void FileMenu::chooseFile() {
    const QStringList paths = QFileDialog::getOpenFileNames(
        &window, tr("Open"), lastFolder(),
        tr("Programs, cases and bug reports (*.php *.hir *.howdah *.md *.txt *.phpt);;All files (*)"));
    for (const QString& path : paths) {
        openFile(path);
    }
}

void FileMenu::closeDocument(Document* document) {
    if (!confirmClosing(*document)) {
        return;
    }
    if (workspace.documents.all().size() == 1) {
        newDocument();
    }
    workspace.documents.close(*document);
}

bool FileMenu::confirmClosingAll() {
    return std::ranges::all_of(workspace.documents.all(),
                               [this](Document* document) { return confirmClosing(*document); });
}

bool FileMenu::confirmClosing(Document& document) {
    if (!document.isModified()) {
        return true;
    }
    workspace.documents.setCurrent(&document);
    QMessageBox question(QMessageBox::Question, tr("Unsaved Changes"),
                         tr("Save the changes to %1?").arg(document.name()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Save)->setText(tr("&Save"));
    question.button(QMessageBox::Discard)->setText(tr("&Discard"));
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(document));
}

bool FileMenu::save(Document& document) {
    return document.path().isEmpty() ? saveAs(document) : write(document, document.path());
}

void FileMenu::saveAll() {
    for (Document* document : workspace.documents.all()) {
        if (document->isModified() && !save(*document)) {
            return;
        }
    }
}

bool FileMenu::saveAs(Document& document) {
    const QString suggestion =
        document.path().isEmpty() ? QDir(lastFolder()).filePath(document.name()) : document.path();
    const QString path =
        QFileDialog::getSaveFileName(&window, tr("Save As"), suggestion, fileFilters());
    return !path.isEmpty() && write(document, path);
}

bool FileMenu::write(Document& document, const QString& path) {
    QString error;
    if (!document.saveAs(path, error)) {
        complain(window, error);
        return false;
    }
    remember(document.path());
    return true;
}

void FileMenu::remember(const QString& path) {
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue(recentFilesKey, files.mid(0, maximumRecentFiles));
}

void FileMenu::listRecentFiles() {
    recent->clear();
    for (const QString& path : recentFiles()) {
        recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { openFile(path); });
    }
    recent->setEnabled(!recent->isEmpty());
}

} // namespace howdah::views
