// Names the reasons why a file cannot be read or written.
#include "views/models/files.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

namespace howdah::views {

QString readTextFile(const QString& path, size_t maximumBytes, QByteArray& text) {
    const QFileInfo facts(path);
    if (!facts.exists()) {
        return QObject::tr("there is no such file");
    }
    if (!facts.isFile()) {
        return facts.isDir() ? QObject::tr("it is a folder")
                             : QObject::tr("it is not a regular file");
    }
    if (static_cast<size_t>(facts.size()) > maximumBytes) {
        return QObject::tr("it is larger than the limit of %1 MB").arg(maximumBytes >> 20);
    }
    QFile file(path);
    if (file.open(QIODevice::ReadOnly)) {
        text = file.readAll();
    }
    if (file.error() != QFile::NoError) {
        return file.errorString();
    }
    if (text.startsWith("\xFF\xFE") || text.startsWith("\xFE\xFF")) {
        return QObject::tr("it is saved as UTF-16. Convert it to UTF-8");
    }
    return {};
}

QString writeFile(const QString& path, std::string_view bytes) {
    QSaveFile file(path);
    const bool isWritten = file.open(QIODevice::WriteOnly) &&
                           file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) &&
                           file.commit();
    return isWritten ? QString() : file.errorString();
}

} // namespace howdah::views
