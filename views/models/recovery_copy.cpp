// In version 1 the text follows the header. In version 2 edits follow it, the first of which gives
// the whole text. Each is a line "OFFSET REMOVED ADDED", in bytes, and then the added bytes.
#include "views/models/recovery_copy.h"

#include "views/models/document.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <cstdio>

namespace howdah::views {
namespace {

constexpr int copyVersion = 2;

QByteArray headerOfCopy(const Document& document) {
    const QJsonObject header{{"version", copyVersion},
                             {"name", document.name()},
                             {"path", document.path()},
                             {"entry", document.entryPath},
                             {"suspect", document.isSuspect}};
    return QJsonDocument(header).toJson(QJsonDocument::Compact) + '\n';
}

QByteArray printEdit(const QByteArray& before, const QByteArray& after) {
    const qsizetype start = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype end =
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start)
            .first -
        before.rbegin();
    const QByteArray added = after.sliced(start, after.size() - start - end);
    const QString line =
        QString("%1 %2 %3\n").arg(start).arg(before.size() - start - end).arg(added.size());
    return line.toLatin1() + added;
}

/// False at the end of the file, and for an edit that is not whole.
bool applyNextEdit(QFile& file, QByteArray& text) {
    const QByteArray line = file.readLine();
    const QByteArrayList numbers = line.trimmed().split(' ');
    if (!line.endsWith('\n') || numbers.size() != 3) {
        return false;
    }
    const qsizetype offset = numbers[0].toUInt();
    const qsizetype removed = numbers[1].toUInt();
    const qsizetype added = numbers[2].toUInt();
    if (offset + removed > text.size() || added > file.bytesAvailable()) {
        return false;
    }
    text.replace(offset, removed, file.read(added));
    return true;
}

} // namespace

std::unique_ptr<Document> RecoveryCopy::read(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return nullptr;
    }
    const QJsonObject header = QJsonDocument::fromJson(file.readLine()).object();
    const int version = header["version"].toInt();
    QByteArray text = version == 1 ? file.readAll() : QByteArray();
    if (version != 1 && (version != copyVersion || !applyNextEdit(file, text))) {
        return nullptr;
    }
    while (applyNextEdit(file, text)) {
    }
    QString hasNoFile;
    std::unique_ptr<Document> document = Document::open(header["path"].toString(), hasNoFile);
    if (!document) {
        document = std::make_unique<Document>(header["name"].toString(), QByteArray());
    }
    document->setText(text);
    document->entryPath = header["entry"].toString();
    document->isSuspect = header["suspect"].toBool();
    return document;
}

bool RecoveryCopy::update(const Document& document) {
    constexpr qsizetype roomForEdits = 1 << 20;
    const QByteArray newHeader = headerOfCopy(document);
    const bool canAppend =
        file.isOpen() && newHeader == header && file.size() < 2 * text.size() + roomForEdits;
    if (!(canAppend ? appendEdit(document.text()) : rewrite(newHeader, document.text()))) {
        file.close();
        return false;
    }
    header = newHeader;
    text = document.text();
    return true;
}

bool RecoveryCopy::rewrite(const QByteArray& newHeader, const QByteArray& newText) {
    const QByteArray bytes = newHeader + printEdit({}, newText);
    file.close();
    QFile fresh(file.fileName() + ".new");
    if (!fresh.open(QIODevice::WriteOnly | QIODevice::Unbuffered) ||
        fresh.write(bytes) != bytes.size()) {
        fresh.remove();
        return false;
    }
    // QFile::rename refuses to replace a file.
    const int status =
        std::rename(QFile::encodeName(fresh.fileName()), QFile::encodeName(file.fileName()));
    return status == 0 && file.open(QIODevice::Append | QIODevice::Unbuffered);
}

bool RecoveryCopy::appendEdit(const QByteArray& newText) {
    const QByteArray edit = printEdit(text, newText);
    return file.write(edit) == edit.size();
}

} // namespace howdah::views
