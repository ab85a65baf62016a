// Opens and saves documents.
#include "views/models/document.h"

#include "compiler/driver/compilation.h"
#include "compiler/syntax/limits.h"
#include "views/models/files.h"

#include <QFileInfo>

namespace howdah::views {

Document::Document(QString name, QByteArray text)
    : fileName(std::move(name)), bytes(std::move(text)), savedBytes(bytes) {}

std::unique_ptr<Document> Document::open(const QString& path, QString& error) {
    QByteArray text;
    if (const QString cause = readTextFile(path, syntax::maximumSourceBytes, text);
        !cause.isEmpty()) {
        error = tr("Cannot open %1: %2.").arg(path, cause);
        return nullptr;
    }
    auto document = std::make_unique<Document>(QString(), text);
    document->adoptPath(path);
    return document;
}

bool Document::saveAs(const QString& path, QString& error) {
    if (const QString cause =
            writeFile(path, {bytes.constData(), static_cast<size_t>(bytes.size())});
        !cause.isEmpty()) {
        error = tr("Cannot save %1: %2. Your text is still in the editor.").arg(path, cause);
        return false;
    }
    savedBytes = bytes;
    adoptPath(path);
    Q_EMIT saved();
    return true;
}

bool Document::isIr() const {
    return driver::namesIrText(fileName.toStdString());
}

void Document::setText(QByteArray text) {
    if (text != bytes) {
        bytes = std::move(text);
        isSuspect = false;
        Q_EMIT textChanged();
    }
}

bool Document::noteFileContents(const QByteArray& contents) {
    if (std::exchange(savedBytes, contents) == contents) {
        return false;
    }
    Q_EMIT saved();
    return true;
}

void Document::adoptPath(const QString& path) {
    const QFileInfo file(path);
    fileName = file.fileName();
    filePath = file.absoluteFilePath();
}

} // namespace howdah::views
