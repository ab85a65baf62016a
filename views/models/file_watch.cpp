// Keeps the watcher's list in step with the compilations.
#include "views/models/file_watch.h"

#include "compiler/driver/compilation.h"

#include <QFile>
#include <QSet>

namespace howdah::views {

FileWatch::FileWatch() {
    quietPeriod.setSingleShot(true);
    quietPeriod.setInterval(200); // Editors and version control change files in several steps.
    connect(&watcher, &QFileSystemWatcher::fileChanged, &quietPeriod, qOverload<>(&QTimer::start));
    connect(&quietPeriod, &QTimer::timeout, this, &FileWatch::changed);
}

void FileWatch::follow(const driver::Compilation& compilation) {
    QSet<QString> wanted;
    for (uint32_t file = 1; file < compilation.sources.size() && wanted.size() < mostFiles;
         ++file) {
        wanted << QFile::decodeName(compilation.sources.file(file).path().c_str());
    }
    for (const auto& [path, text] : compilation.manifests) {
        wanted << QFile::decodeName(path.c_str());
    }
    // A file that was replaced has dropped out of the watcher, and so is added again.
    for (const QString& path : watcher.files()) {
        if (!wanted.remove(path)) {
            watcher.removePath(path);
        }
    }
    wanted.removeIf([](const QString& path) { return !QFile::exists(path); });
    if (!wanted.isEmpty()) {
        watcher.addPaths(wanted.values());
    }
}

} // namespace howdah::views
