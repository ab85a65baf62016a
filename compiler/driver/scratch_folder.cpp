// Makes and removes the folder, below $TMPDIR or /tmp. Its owner holds a lock on it, which the
// kernel drops however the process ends.
#include "compiler/driver/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace howdah::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratchPrefix = "howdah-scratch-";

fs::path parentOfScratchFolders() {
    const char* chosen = std::getenv("TMPDIR");
    return fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp");
}

std::string prefixOfOwnFolders() {
    return fmt::format("{}{}-", scratchPrefix, getpid());
}

/// False if another holds the lock, or the folder is gone or is another user's.
bool lockFolder(const fs::path& path, Descriptor& lock) {
    lock.reset(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat facts{};
    return lock && flock(lock.get(), LOCK_EX | LOCK_NB) == 0 && stat(path.c_str(), &facts) == 0 &&
           facts.st_uid == geteuid();
}

template <typename Test>
void removeFoldersIf(std::string_view prefix, Test isToGo) {
    std::error_code error;
    for (fs::directory_iterator entry(parentOfScratchFolders(), error);
         !error && entry != end(entry); entry.increment(error)) {
        if (entry->path().filename().native().starts_with(prefix) && isToGo(entry->path())) {
            std::error_code ignored;
            fs::remove_all(entry->path(), ignored);
        }
    }
}

} // namespace

ScratchFolder::ScratchFolder() {
    // Another process may take a new folder for abandoned before it is locked. On a file system
    // without locks none does, so the last attempt stands as it is.
    constexpr int attempts = 3;
    const fs::path parent = parentOfScratchFolders();
    for (int attempt = 1; attempt <= attempts; ++attempt) {
        std::string pattern = parent / (prefixOfOwnFolders() + "XXXXXX");
        if (mkdtemp(pattern.data()) == nullptr) {
            failure = fmt::format("Cannot make a scratch folder in {}: {}.", parent.native(),
                                  describeError(errno));
            return;
        }
        if (lockFolder(pattern, lock) || attempt == attempts) {
            folder = std::move(pattern);
            return;
        }
        rmdir(pattern.c_str());
    }
}

ScratchFolder::~ScratchFolder() {
    if (!folder.empty()) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
}

void ScratchFolder::removeAbandoned() {
    Descriptor claim;
    removeFoldersIf(scratchPrefix, [&](const fs::path& path) { return lockFolder(path, claim); });
}

void ScratchFolder::removeOwn() {
    removeFoldersIf(prefixOfOwnFolders(), [](const fs::path& /*path*/) { return true; });
}

} // namespace howdah::driver
