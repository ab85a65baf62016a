// A window's folder holds its lock, a copy of each edited document, and the marks of how it ended.
#include "views/models/recovery.h"

#include "views/models/crash_guard.h"
#include "views/models/files.h"
#include "views/models/workspace.h"

#include <QStandardPaths>
#include <QUuid>

namespace howdah::views {
namespace {

constexpr auto lockName = "lock";
constexpr auto compilingMarker = "compiling";
constexpr auto lastWordsName = "crash";

} // namespace

QString Recovery::rootFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
           "/howdah/recovery";
}

Recovery::Recovery(Workspace& workspace)
    : workspace(workspace), folder(rootFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128)),
      lock(folder.filePath(lockName)) {
    folder.mkpath(".");
    QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    lock.tryLock(0);
    CrashGuard::setLastWordsFile(folder.filePath(lastWordsName));

    connect(&workspace.documents, &DocumentSet::closing, this, &Recovery::forget);
    connect(&workspace.documents, &DocumentSet::added, this, [this](const Document* document) {
        for (const auto signal : {&Document::textChanged, &Document::saved}) {
            connect(document, signal, this, [this, document] { copy(*document); });
        }
        copy(*document);
    });
    connect(&workspace.build, &Build::busyChanged, this, &Recovery::markCompiling);
}

Recovery::~Recovery() {
    finish(Edits::Discard);
}

void Recovery::finish(Edits edits) {
    if (std::exchange(isFinished, true)) {
        return;
    }
    folder.remove(compilingMarker);
    lock.unlock();
    if (edits == Edits::Discard || copies.empty()) {
        folder.removeRecursively();
    }
}

bool Recovery::copy(const Document& document) {
    if (!document.isModified() || isFinished) {
        forget(&document);
        return true;
    }
    if (!copies.contains(&document)) {
        const QString name = QString("%1.copy").arg(++lastNumber, 4, 10, QChar('0'));
        copies.emplace(&document, folder.filePath(name));
    }
    if (!copies.at(&document).update(document)) {
        Q_EMIT failed(tr("Cannot keep a copy of your edits in %1, so a crash would lose them.")
                          .arg(rootFolder()));
        return false;
    }
    return true;
}

void Recovery::forget(const Document* document) {
    if (auto forgotten = copies.extract(document); forgotten && !isFinished) {
        forgotten.mapped().remove();
    }
}

/// A compiler that takes all the memory is killed without last words.
void Recovery::markCompiling() {
    const bool isCompiling = workspace.build.isCompiling() && !isFinished;
    if (std::exchange(isMarkedCompiling, isCompiling) == isCompiling) {
        return;
    }
    QFile marker(folder.filePath(compilingMarker));
    isCompiling ? marker.open(QIODevice::WriteOnly) : marker.remove();
}

Recovery::Restored Recovery::restoreOrphans() {
    Restored restored;
    for (const QFileInfo& entry :
         QDir(rootFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QDir orphan(entry.filePath());
        QLockFile owner(orphan.filePath(lockName));
        owner.setStaleLockTime(0);
        // A folder with nothing in it may belong to a window that is about to lock it.
        if (!orphan.isEmpty() && owner.tryLock(0) && restore(orphan, restored)) {
            owner.unlock();
            orphan.removeRecursively();
        }
    }
    for (Document* document : workspace.documents.all()) {
        workspace.program.rejoin(*document);
    }
    return restored;
}

bool Recovery::restore(const QDir& orphan, Restored& restored) {
    constexpr size_t longestCause = 1000;
    QByteArray cause;
    if (readTextFile(orphan.filePath(lastWordsName), longestCause, cause).isEmpty()) {
        restored.crashCause = QString::fromUtf8(cause).simplified();
    }
    const bool isSuspect = orphan.exists(lastWordsName) || orphan.exists(compilingMarker);
    bool isEmptied = true;
    for (const QFileInfo& file : orphan.entryInfoList({"*.copy"}, QDir::Files, QDir::Name)) {
        std::unique_ptr<Document> document = RecoveryCopy::read(file.filePath());
        if (!document) {
            Q_EMIT failed(
                tr("Cannot restore the edits in %1: it is damaged, or from a newer Howdah.")
                    .arg(file.filePath()));
            isEmptied = false;
            continue;
        }
        document->isSuspect = document->isSuspect || isSuspect;
        ++restored.documents;
        const bool isTakenOver = copy(workspace.documents.add(std::move(document)));
        isEmptied = isTakenOver && QFile::remove(file.filePath()) && isEmptied;
    }
    return isEmptied;
}

} // namespace howdah::views
