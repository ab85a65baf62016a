// The bytes of one PHP or IR file that is being edited, and their way to and from the disk.
#pragma once

#include "compiler/triage/report_import.h"

#include <QByteArray>
#include <QObject>
#include <QString>
#include <memory>

namespace howdah::views {

struct UnpackedCase;

/// The text is never decoded, so saving changes no byte that the user did not edit.
class Document : public QObject {
    Q_OBJECT

public:
    /// A document that has no file yet.
    Document(QString name, QByteArray text);

    /// Null on failure, with a sentence that names the cause in `error`.
    static std::unique_ptr<Document> open(const QString& path, QString& error);

    /// Replaces the file atomically. On failure the file and the document are as they were.
    bool saveAs(const QString& path, QString& error);

    const QString& name() const { return fileName; }
    /// Empty until the document has a file.
    const QString& path() const { return filePath; }
    bool isIr() const;
    bool isModified() const { return bytes != savedBytes; }
    /// An untouched example or lesson, which may make way for the next document.
    bool isDisposable() const { return filePath.isEmpty() && !isModified() && !isIr() && !report; }

    const QByteArray& text() const { return bytes; }
    void setText(QByteArray text);
    /// Notes what the file holds now. False if that is what it was known to hold.
    bool noteFileContents(const QByteArray& contents);

    /// A window died while compiling this text, so it is not compiled again until it is edited.
    bool isSuspect = false;

    /// The entry file of the program that it was last shown as a part of, if any.
    QString entryPath;

    /// The bug report that the program came from, if any.
    std::shared_ptr<const triage::ImportedReport> report;

    /// For a file of a case with several: where it is compiled, wherever it is saved, so that the
    /// includes still meet.
    struct Unpacked {
        std::shared_ptr<const UnpackedCase> origin;
        QString path;
    } unpacked;

Q_SIGNALS:
    void textChanged();
    /// The file has new contents, and perhaps a new name and path.
    void saved();

private:
    void adoptPath(const QString& path);

    QString fileName;
    QString filePath;
    QByteArray bytes;
    QByteArray savedBytes;
};

} // namespace howdah::views
