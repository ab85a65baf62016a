// Opens and saves documents.
#include "views/models/document.h"

#include "compiler/syntax/limits.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

namespace howdah::views {
namespace {

QString objectionToOpening(const QFileInfo& file) {
    if (!file.exists()) {
        return Document::tr("there is no such file");
    }
    if (file.isDir()) {
        return Document::tr("it is a folder");
    }
    if (!file.isFile()) {
        return Document::tr("it is not a regular file");
    }
    if (static_cast<size_t>(file.size()) > syntax::maximumSourceBytes) {
        return Document::tr("it is larger than the limit of %1 MB")
            .arg(syntax::maximumSourceBytes >> 20);
    }
    return {};
}

} // namespace

Document::Document(QString name, QByteArray text)
    : fileName(std::move(name)), bytes(std::move(text)), savedBytes(bytes) {}

std::unique_ptr<Document> Document::open(const QString& path, QString& error) {
    const auto refuse = [&](const QString& cause) {
        error = tr("Cannot open %1: %2.").arg(path, cause);
        return nullptr;
    };
    if (const QString objection = objectionToOpening(QFileInfo(path)); !objection.isEmpty()) {
        return refuse(objection);
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return refuse(file.errorString());
    }
    const QByteArray text = file.readAll();
    if (file.error() != QFile::NoError) {
        return refuse(file.errorString());
    }
    if (text.startsWith("\xFF\xFE") || text.startsWith("\xFE\xFF")) {
        return refuse(tr("it is UTF-16, which PHP cannot read. Convert it to UTF-8"));
    }
    auto document = std::make_unique<Document>(QString(), text);
    document->adoptPath(path);
    return document;
}

bool Document::saveAs(const QString& path, QString& error) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
        error = tr("Cannot save %1: %2. Your text is still in the editor.")
                    .arg(path, file.errorString());
        return false;
    }
    savedBytes = bytes;
    adoptPath(path);
    Q_EMIT saved();
    return true;
}

void Document::setText(QByteArray text) {
    if (text != bytes) {
        bytes = std::move(text);
        Q_EMIT textChanged();
    }
}

void Document::adoptPath(const QString& path) {
    const QFileInfo file(path);
    fileName = file.fileName();
    filePath = file.absoluteFilePath();
}

} // namespace howdah::views
