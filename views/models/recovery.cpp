// A copy is one line of JSON with the version, name and path, and then the document's bytes.
#include "views/models/recovery.h"

#include "views/models/workspace.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>
#include <cstdio>

namespace howdah::views {
namespace {

constexpr int copyVersion = 1;
constexpr auto lockName = "lock";
constexpr auto compilingMarker = "compiling";
constexpr auto copyPattern = "*.copy";

/// Unlike QSaveFile, this does not wait for the disk, which would stall typing.
bool writeCopy(const QString& path, const Document& document) {
    const QJsonObject header{
        {"version", copyVersion}, {"name", document.name()}, {"path", document.path()}};
    const QByteArray bytes =
        QJsonDocument(header).toJson(QJsonDocument::Compact) + '\n' + document.text();
    QFile file(path + ".new");
    return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush() &&
           std::rename(QFile::encodeName(file.fileName()), QFile::encodeName(path)) == 0;
}

/// Null for a copy that is damaged or of another version.
std::unique_ptr<Document> readCopy(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return nullptr;
    }
    const QJsonObject header = QJsonDocument::fromJson(file.readLine()).object();
    if (header["version"].toInt() != copyVersion) {
        return nullptr;
    }
    QString hasNoFile;
    std::unique_ptr<Document> document = Document::open(header["path"].toString(), hasNoFile);
    if (!document) {
        document = std::make_unique<Document>(header["name"].toString(), QByteArray());
    }
    document->setText(file.readAll());
    return document;
}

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

    // Sooner than the build, so that a text which crashes the compiler is already safe.
    soon.setSingleShot(true);
    soon.setInterval(50);
    const auto schedule = [this] {
        if (!soon.isActive()) {
            soon.start();
        }
    };
    connect(&soon, &QTimer::timeout, this, &Recovery::writeCopies);
    connect(&workspace.documents, &DocumentSet::closing, this, schedule);
    connect(&workspace.documents, &DocumentSet::added, this,
            [this, schedule](const Document* document) {
                connect(document, &Document::textChanged, this, schedule);
                connect(document, &Document::saved, this, schedule);
            });
    connect(&workspace.build, &Build::busyChanged, this, &Recovery::markCompiling);
}

Recovery::~Recovery() {
    lock.unlock();
    folder.removeRecursively();
}

bool Recovery::writeCopies() {
    QStringList obsolete = QDir(folder.path()).entryList({copyPattern}, QDir::Files);
    int number = 0;
    for (const Document* document : workspace.documents.all()) {
        if (!document->isModified()) {
            continue;
        }
        const QString name = QString("%1.copy").arg(++number, 4, 10, QChar('0'));
        obsolete.removeOne(name);
        if (!writeCopy(folder.filePath(name), *document)) {
            Q_EMIT failed(tr("Cannot keep a copy of your edits in %1, so a crash would lose them.")
                              .arg(rootFolder()));
            return false;
        }
    }
    for (const QString& name : obsolete) {
        folder.remove(name);
    }
    return true;
}

void Recovery::markCompiling() {
    const bool isCompiling = workspace.build.isCompiling();
    if (std::exchange(isMarkedCompiling, isCompiling) == isCompiling) {
        return;
    }
    QFile marker(folder.filePath(compilingMarker));
    isCompiling ? marker.open(QIODevice::WriteOnly) : marker.remove();
}

int Recovery::restoreOrphans() {
    int restored = 0;
    for (const QFileInfo& entry :
         QDir(rootFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QDir orphan(entry.filePath());
        const QFileInfoList copies = orphan.entryInfoList({copyPattern}, QDir::Files, QDir::Name);
        QLockFile owner(orphan.filePath(lockName));
        owner.setStaleLockTime(0);
        // A folder with nothing in it may belong to a window that is about to lock it.
        if (orphan.isEmpty() || !owner.tryLock(0)) {
            continue;
        }
        bool isAllRestored = true;
        for (const QFileInfo& copy : copies) {
            std::unique_ptr<Document> document = readCopy(copy.filePath());
            isAllRestored = isAllRestored && document;
            if (document) {
                document->isSuspect = orphan.exists(compilingMarker);
                workspace.documents.add(std::move(document));
                ++restored;
            }
        }
        if (isAllRestored && writeCopies()) {
            owner.unlock();
            orphan.removeRecursively();
        }
    }
    return restored;
}

} // namespace howdah::views
