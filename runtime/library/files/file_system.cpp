// The functions that make, move and remove files and directories.
#include "runtime/core/process/real_path.h"
#include "runtime/library/files/opening.h"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

namespace howdah::runtime {
namespace {

using PathBuffer = std::array<char, PATH_MAX>;

Result pathOrFalse(const char* path) {
    return path != nullptr ? Result(path) : Result(false);
}

std::string temporaryDirectory() {
    const char* chosen = std::getenv("TMPDIR");
    std::string directory = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    if (directory.size() > 1 && directory.back() == '/') {
        directory.pop_back();
    }
    return directory;
}

/// Creates a file with a new name, which it leaves in `path`. It gives the descriptor, or -1.
int createTemporary(const char* directory, std::string_view prefix, std::string& path) {
    const std::optional<std::string> real = realPath(directory);
    if (!real) {
        return -1;
    }
    path = joined(*real, *real != "/" ? "/" : "", prefix, "XXXXXX");
    return mkostemp(path.data(), O_CLOEXEC);
}

void makeParentDirectories(std::string_view path, mode_t permissions) {
    path = path.substr(0, path.find_last_not_of('/') + 1);
    for (size_t slash = path.find('/', 1); slash != std::string_view::npos;
         slash = path.find('/', slash + 1)) {
        // A failure shows when the last directory is made.
        mkdir(std::string(path.substr(0, slash)).c_str(), permissions);
    }
}

/// Moves a file to another file system.
bool moveByCopying(const char* from, const char* to) {
    struct stat status{};
    return stat(from, &status) == 0 && S_ISREG(status.st_mode) && copyFile(from, to) &&
           chmod(to, status.st_mode) == 0 && unlink(from) == 0;
}

} // namespace

HOWDAH_FUNCTION(unlink, "(string $filename, $context = null): bool") {
    const char* path = pathArgument(arguments);
    return checkSystemCall(unlink(path) == 0, path);
}

HOWDAH_FUNCTION(rename, "(string $from, string $to, $context = null): bool") {
    const char* from = pathArgument(arguments, 0);
    const char* to = pathArgument(arguments, 1);
    const std::string subject = joined(from, ",", to);
    const bool isMoved = rename(from, to) == 0 || (errno == EXDEV && moveByCopying(from, to));
    return checkSystemCall(isMoved, subject);
}

HOWDAH_FUNCTION(mkdir, R"((string $directory, int $permissions = 511, bool $recursive = false,
    $context = null): bool)") {
    const char* path = pathArgument(arguments);
    const auto permissions = static_cast<mode_t>(arguments.integer(1));
    if (arguments.boolean(2)) {
        makeParentDirectories(path, permissions);
    }
    return checkSystemCall(mkdir(path, permissions) == 0);
}

HOWDAH_FUNCTION(rmdir, "(string $directory, $context = null): bool") {
    const char* path = pathArgument(arguments);
    return checkSystemCall(rmdir(path) == 0, path);
}

HOWDAH_FUNCTION(touch, "(string $filename, ?int $mtime = null, ?int $atime = null): bool") {
    const char* path = pathArgument(arguments);
    if (arguments.isNull(1) && !arguments.isNull(2)) {
        arguments.failValue(1, "cannot be null when argument #3 ($atime) is an integer");
    }
    if (access(path, F_OK) != 0) {
        const std::string failure = joined("Unable to create file ", path, " because ");
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (!checkSystemCall(descriptor >= 0, "", failure)) {
            return false;
        }
        close(descriptor);
    }
    const int64_t modified = arguments.optionalInteger(1).value_or(0);
    const utimbuf times{arguments.optionalInteger(2).value_or(modified), modified};
    return checkSystemCall(utime(path, arguments.isNull(1) ? nullptr : &times) == 0, "",
                           "Utime failed: ");
}

HOWDAH_FUNCTION(chmod, "(string $filename, int $permissions): bool") {
    return checkSystemCall(
        chmod(pathArgument(arguments), static_cast<mode_t>(arguments.integer(1))) == 0);
}

HOWDAH_FUNCTION(umask, "(?int $mask = null): int") {
    const mode_t old = umask(0);
    umask(static_cast<mode_t>(arguments.optionalInteger(0).value_or(old) & 0777));
    return old;
}

HOWDAH_FUNCTION(symlink, "(string $target, string $link): bool") {
    return checkSystemCall(symlink(pathArgument(arguments, 0), pathArgument(arguments, 1)) == 0);
}

HOWDAH_FUNCTION(link, "(string $target, string $link): bool") {
    return checkSystemCall(link(pathArgument(arguments, 0), pathArgument(arguments, 1)) == 0);
}

HOWDAH_FUNCTION(readlink, "(string $path): string|false") {
    PathBuffer target{};
    const bool isRead = readlink(pathArgument(arguments), target.data(), target.size() - 1) >= 0;
    return pathOrFalse(checkSystemCall(isRead) ? target.data() : nullptr);
}

HOWDAH_FUNCTION(realpath, "(string $path): string|false") {
    const auto real = realPath(arguments.text(0).empty() ? "." : pathArgument(arguments));
    return pathOrFalse(real ? real->c_str() : nullptr);
}

HOWDAH_FUNCTION(getcwd, "(): string|false") {
    PathBuffer directory{};
    return pathOrFalse(getcwd(directory.data(), directory.size()));
}

HOWDAH_FUNCTION(chdir, "(string $directory): bool") {
    if (chdir(pathArgument(arguments)) == 0) {
        return true;
    }
    const int error = errno;
    arguments.warn(std::strerror(error), " (errno ", error, ")");
    return false;
}

HOWDAH_FUNCTION(sys_get_temp_dir, "(): string") {
    return temporaryDirectory();
}

HOWDAH_FUNCTION(tempnam, "(string $directory, string $prefix): string|false") {
    constexpr size_t longestPrefix = 63;
    const char* directory = pathArgument(arguments, 0);
    std::string_view prefix = pathArgument(arguments, 1);
    prefix = prefix.substr(prefix.rfind('/') + 1, longestPrefix);
    std::string path;
    int descriptor = createTemporary(directory, prefix, path);
    const bool fallsBack = descriptor < 0;
    if (fallsBack) {
        descriptor = createTemporary(temporaryDirectory().c_str(), prefix, path);
    }
    if (descriptor < 0) {
        return false;
    }
    close(descriptor);
    if (fallsBack && *directory != '\0') {
        arguments.notice("file created in the system's temporary directory");
    }
    return path;
}

HOWDAH_FUNCTION(tmpfile, "()") {
    std::string path;
    const int descriptor = createTemporary(temporaryDirectory().c_str(), "php", path);
    if (descriptor < 0) {
        return false;
    }
    return streamOverTemporaryFile(descriptor, path);
}

} // namespace howdah::runtime
