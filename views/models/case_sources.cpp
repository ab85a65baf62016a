// Names a program's files from the folder that holds them all, and lays them out again.
#include "views/models/case_sources.h"

#include "views/models/document.h"
#include "views/models/files.h"
#include "views/models/program.h"
#include "views/models/unpacked_case.h"
#include "views/models/wording.h"

#include <QDir>
#include <QFileInfo>
#include <filesystem>

namespace howdah::views {
namespace {

/// A file of a case that was reopened goes back under the path that it first had.
std::string originalPath(const std::string& path, const UnpackedCase* origin) {
    std::error_code error;
    std::string real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    if (origin != nullptr) {
        const std::string scratch = std::filesystem::canonical(origin->folder.path(), error) / "";
        if ((real + '/').starts_with(scratch)) {
            real = origin->root + real.substr(std::min(scratch.size(), real.size()));
        }
    }
    return real;
}

/// Takes the folder that all the paths share off their front, and gives it.
std::string takeCommonFolder(const std::vector<std::string*>& paths) {
    std::string folder = *paths.front();
    for (const std::string* path : paths) {
        while (folder.size() > 1 && (!folder.ends_with('/') || !path->starts_with(folder))) {
            folder.pop_back();
        }
    }
    for (std::string* path : paths) {
        path->erase(0, folder.size());
    }
    return folder;
}

QString unpackedPath(const UnpackedCase& unpacked, const std::string& name) {
    return QFile::decodeName(unpacked.folder.pathOf(name).c_str());
}

} // namespace

void gatherSources(const Program& program, triage::Case& stored) {
    const Document& entry = *program.entry();
    const auto found = driver::findFiles(sourceOf(entry), program.compileOptions({}));
    if (found->sources.size() == 1 && program.includeFolders().isEmpty()) {
        stored.sources = {{entry.name().toStdString(), entry.text().toStdString()}};
        return;
    }
    const UnpackedCase* origin = entry.unpacked.origin.get();
    for (uint32_t index = 0; index < found->sources.size(); ++index) {
        const syntax::SourceFile& file = found->sources.file(index);
        stored.sources.push_back({originalPath(file.path(), origin), file.text()});
    }
    for (const auto& [path, text] : found->manifests) {
        stored.manifests.push_back({originalPath(path, origin), text});
    }
    for (const std::string& folder : found->options.includeFolders) {
        stored.includeFolders.push_back(std::filesystem::path(originalPath(folder, origin)) / ".");
    }

    std::vector<std::string*> names;
    for (auto* files : {&stored.sources, &stored.manifests}) {
        for (triage::Case::Source& file : *files) {
            names.push_back(&file.name);
        }
    }
    for (std::string& folder : stored.includeFolders) {
        names.push_back(&folder);
    }
    stored.root = takeCommonFolder(names);
}

QString unpackSources(const triage::Case& stored, Document& script) {
    if (stored.sources.size() == 1 && stored.root.empty()) {
        return {};
    }
    const auto unpacked = std::make_shared<UnpackedCase>();
    if (!unpacked->folder.error().empty()) {
        return toQString(unpacked->folder.error());
    }
    unpacked->root = (std::filesystem::path("/") / stored.root / "").lexically_normal();
    for (const auto* files : {&stored.sources, &stored.manifests}) {
        for (const triage::Case::Source& file : *files) {
            const QString path = unpackedPath(*unpacked, file.name);
            QDir().mkpath(QFileInfo(path).path());
            if (const QString error = writeFile(path, file.text); !error.isEmpty()) {
                return QObject::tr("Cannot unpack %1: %2.").arg(toQString(file.name), error);
            }
        }
    }
    for (const triage::Case::Source& file : stored.sources) {
        unpacked->originals.emplace(unpacked->root + file.name, file.text);
    }
    for (const std::string& folder : stored.includeFolders) {
        QDir().mkpath(unpackedPath(*unpacked, folder));
    }
    script.unpacked = {unpacked, unpackedPath(*unpacked, stored.sources.front().name)};
    return {};
}

QStringList unpackedFolders(const triage::Case& stored, const Document& script) {
    QStringList folders;
    for (size_t index = 0; script.unpacked.origin && index < stored.includeFolders.size();
         ++index) {
        folders << QDir::cleanPath(
            unpackedPath(*script.unpacked.origin, stored.includeFolders[index]));
    }
    return folders;
}

} // namespace howdah::views
