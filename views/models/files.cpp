// Names the reasons why a file cannot be read or written.
#include "views/models/files.h"

#include "compiler/syntax/encoding.h"
#include "views/models/wording.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <unistd.h>

namespace howdah::views {
namespace {

/// Qt words some of these in its own way, and the system says only "Permission denied".
QString whyNotWritable(const QFileInfo& file) {
    const QFileInfo folder(
        QFileInfo(file.exists() ? file.canonicalFilePath() : file.filePath()).path());
    if (file.exists() && !file.isFile()) {
        return file.isDir() ? QObject::tr("it is a folder")
                            : QObject::tr("it is not a regular file");
    }
    if (!folder.exists()) {
        return QObject::tr("its folder does not exist");
    }
    if (!folder.isWritable()) {
        return QObject::tr("its folder is read-only");
    }
    return file.exists() && !file.isWritable() ? QObject::tr("it is read-only") : QString();
}

/// Only root may give a file away, but any member may keep its group.
void keepOwner(const QFileInfo& original, const QSaveFile& replacement) {
    if (original.exists() &&
        fchown(replacement.handle(), original.ownerId(), original.groupId()) != 0) {
        std::ignore = fchown(replacement.handle(), geteuid(), original.groupId());
    }
}

} // namespace

QString readTextFile(const QString& path, size_t maximumBytes, QByteArray& text) {
    const QFileInfo facts(path);
    if (facts.exists() && !facts.isFile()) {
        return facts.isDir() ? QObject::tr("it is a folder")
                             : QObject::tr("it is not a regular file");
    }
    if (static_cast<size_t>(facts.size()) > maximumBytes) {
        return QObject::tr("it is larger than the limit of %1 MB").arg(maximumBytes >> 20);
    }
    if (path.isEmpty() || (access(QFile::encodeName(path), F_OK) != 0 && errno == ENOENT)) {
        // Qt decodes every name as UTF-8, and leaves this character for a byte that is not.
        return path.contains(QChar::ReplacementCharacter) ? QObject::tr("its name is not UTF-8")
                                                          : QObject::tr("there is no such file");
    }
    QFile file(path);
    if (file.open(QIODevice::ReadOnly)) {
        text = file.readAll();
    }
    if (file.error() != QFile::NoError) {
        return file.errorString();
    }
    if (const std::string_view encoding = syntax::wideEncodingOf(viewOf(text)); !encoding.empty()) {
        return QObject::tr("it is saved as %1. Convert it to UTF-8").arg(toQString(encoding));
    }
    return {};
}

QString writeFile(const QString& path, std::string_view bytes) {
    const QFileInfo original(path);
    if (QString cause = whyNotWritable(original); !cause.isEmpty()) {
        return cause;
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        return file.errorString();
    }
    keepOwner(original, file);
    // Unbuffered, because `commit` overlooks a flush that fails and would put a short file in place
    // of the old one. A short write has no cause; the one after it does.
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        if (written <= 0) {
            return file.errorString();
        }
        bytes.remove_prefix(written);
    }
    return file.commit() ? QString() : file.errorString();
}

} // namespace howdah::views
