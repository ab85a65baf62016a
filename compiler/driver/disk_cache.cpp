// Reads, writes and evicts the files of the cache.
#include "compiler/driver/disk_cache.h"

#include "compiler/backend/digest.h"
#include "compiler/driver/files.h"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace howdah::driver {
namespace {

namespace fs = std::filesystem;

/// The entries lie in a subfolder for each first digit, so that a small build lists few of them.
constexpr size_t shelfCount = 16;

std::string headerFor(const std::string& key, std::string_view bytes) {
    return "howdah code 1 " + backend::digest({key, bytes}) + "\n";
}

std::string describeOwnExecutable() {
    struct stat status{};
    if (stat("/proc/self/exe", &status) != 0) {
        return "";
    }
    return fmt::format("{} {} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

bool makePrivateFolder(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status{};
    return stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void trimShelf(const fs::path& shelf, size_t maximumBytes) {
    struct File {
        fs::file_time_type used;
        size_t bytes;
        fs::path path;
    };
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator entry(shelf, error); !error && entry != end(entry);
         entry.increment(error)) {
        std::error_code isGone;
        File file{entry->last_write_time(isGone), entry->file_size(isGone), entry->path()};
        if (!isGone) {
            files.push_back(std::move(file));
        }
    }
    std::ranges::sort(files, std::greater(), &File::used);
    size_t total = 0;
    for (const File& file : files) {
        total += file.bytes;
        if (total > maximumBytes) {
            fs::remove(file.path, error);
        }
    }
}

} // namespace

std::string wrapCacheEntry(const std::string& key, std::string_view bytes) {
    return headerFor(key, bytes).append(bytes);
}

CodeCache::Entry unwrapCacheEntry(const std::string& key, std::string_view file) {
    const std::string_view bytes = file.substr(file.find('\n') + 1);
    return file.starts_with(headerFor(key, bytes)) ? std::make_shared<const std::string>(bytes)
                                                   : nullptr;
}

fs::path DiskCache::usualFolder() {
    // The XDG specification says to ignore a relative path.
    if (const char* chosen = std::getenv("XDG_CACHE_HOME"); chosen != nullptr && *chosen == '/') {
        return fs::path(chosen) / "howdah/code";
    }
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache/howdah/code" : fs::path();
}

DiskCache::DiskCache(const fs::path& folder, size_t maximumBytes)
    : maximumBytes(maximumBytes), compilerBuild(describeOwnExecutable()) {
    if (!folder.empty() && !compilerBuild.empty() && makePrivateFolder(folder)) {
        this->folder = folder;
    }
}

DiskCache::~DiskCache() {
    for (const fs::path& shelf : grownShelves) {
        trimShelf(shelf, maximumBytes / shelfCount);
    }
}

fs::path DiskCache::pathOf(const std::string& key) const {
    const std::string name = backend::digest({compilerBuild, key});
    return folder / name.substr(0, 1) / name.substr(1);
}

CodeCache::Entry DiskCache::find(const std::string& key) {
    const fs::path path = pathOf(key);
    std::string file;
    std::error_code error;
    if (folder.empty() || !fs::is_regular_file(path, error) ||
        !readFile(path, maximumBytes, file).empty()) {
        return nullptr;
    }
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0); // The time of last use.
    return unwrapCacheEntry(key, file);
}

void DiskCache::store(const std::string& key, Entry entry) {
    if (folder.empty()) {
        return;
    }
    const fs::path path = pathOf(key);
    mkdir(path.parent_path().c_str(), S_IRWXU);
    // Readers see a whole file or none. A draft that a killed build leaves is evicted in its turn.
    const std::string draft = fmt::format("{}.{}", path.string(), gettid());
    if (!writeFile(draft, wrapCacheEntry(key, *entry)).empty() ||
        rename(draft.c_str(), path.c_str()) != 0) {
        unlink(draft.c_str());
    }
    const std::lock_guard lock(mutex);
    grownShelves.insert(path.parent_path());
}

} // namespace howdah::driver
