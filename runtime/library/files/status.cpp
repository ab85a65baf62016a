// The functions that ask the system about a file. Unlike PHP's, they keep no cache.
#include "runtime/library/files/status.h"

#include "runtime/core/arrays/array.h"
#include "runtime/library/files/opening.h"

#include <array>
#include <functional>
#include <optional>
#include <sys/stat.h>
#include <unistd.h>

namespace howdah::runtime {
namespace {

/// These functions take a path with a NUL for one that does not exist.
const char* quietPath(Arguments arguments) {
    return arguments.text(0).find('\0') == std::string_view::npos ? pathArgument(arguments) : "";
}

/// What `describe` makes of the status, or false after a warning.
template <typename Describe>
Result describeFile(Arguments arguments, Describe describe, Links links = Links::Follow) {
    if (const auto status = statusOf(quietPath(arguments), links)) {
        return std::invoke(describe, *status);
    }
    if (!arguments.text(0).empty()) {
        arguments.warn(links == Links::Follow ? "stat" : "Lstat", " failed for ",
                       arguments.text(0));
    }
    return false;
}

Array* statusArray(const FileStatus& status) {
    const auto field = [](std::string_view name, auto number) {
        return std::pair(name, intValue(static_cast<int64_t>(number)));
    };
    const std::array fields{field("dev", status.st_dev),      field("ino", status.st_ino),
                            field("mode", status.st_mode),    field("nlink", status.st_nlink),
                            field("uid", status.st_uid),      field("gid", status.st_gid),
                            field("rdev", status.st_rdev),    field("size", status.st_size),
                            field("atime", status.st_atime),  field("mtime", status.st_mtime),
                            field("ctime", status.st_ctime),  field("blksize", status.st_blksize),
                            field("blocks", status.st_blocks)};
    Array* array = newHash(2 * fields.size());
    for (const auto& [name, value] : fields) {
        arrayAppend(array, value);
    }
    for (const auto& [name, value] : fields) {
        arraySet(array, name, value);
    }
    return array;
}

} // namespace

std::optional<FileStatus> statusOf(const char* path, Links links) {
    FileStatus status{};
    const int outcome = links == Links::Follow ? stat(path, &status) : lstat(path, &status);
    return outcome == 0 ? std::optional(status) : std::nullopt;
}

bool hasKind(const char* path, mode_t kind) {
    const auto status = statusOf(path, kind == S_IFLNK ? Links::Keep : Links::Follow);
    return status && (status->st_mode & S_IFMT) == kind;
}

std::string_view kindName(const FileStatus& status) {
    switch (status.st_mode & S_IFMT) {
    case S_IFREG:
        return "file";
    case S_IFDIR:
        return "dir";
    case S_IFLNK:
        return "link";
    case S_IFIFO:
        return "fifo";
    case S_IFCHR:
        return "char";
    case S_IFBLK:
        return "block";
    default:
        return "socket";
    }
}

HOWDAH_FUNCTION(file_exists, "(string $filename): bool") {
    return access(quietPath(arguments), F_OK) == 0;
}

HOWDAH_FUNCTION(is_readable, "(string $filename): bool") {
    return access(quietPath(arguments), R_OK) == 0;
}

HOWDAH_FUNCTION(is_executable, "(string $filename): bool") {
    return access(quietPath(arguments), X_OK) == 0;
}

HOWDAH_FUNCTION(is_writable, "(string $filename): bool") {
    return access(quietPath(arguments), W_OK) == 0;
}

HOWDAH_ALIAS(is_writeable, is_writable)

HOWDAH_FUNCTION(is_file, "(string $filename): bool") {
    return hasKind(quietPath(arguments), S_IFREG);
}

HOWDAH_FUNCTION(is_dir, "(string $filename): bool") {
    return hasKind(quietPath(arguments), S_IFDIR);
}

HOWDAH_FUNCTION(is_link, "(string $filename): bool") {
    return hasKind(quietPath(arguments), S_IFLNK);
}

HOWDAH_FUNCTION(filesize, "(string $filename): int|false") {
    return describeFile(arguments, &FileStatus::st_size);
}

HOWDAH_FUNCTION(fileperms, "(string $filename): int|false") {
    return describeFile(arguments, &FileStatus::st_mode);
}

HOWDAH_FUNCTION(fileinode, "(string $filename): int|false") {
    return describeFile(arguments, &FileStatus::st_ino);
}

HOWDAH_FUNCTION(fileowner, "(string $filename): int|false") {
    return describeFile(arguments, &FileStatus::st_uid);
}

HOWDAH_FUNCTION(filegroup, "(string $filename): int|false") {
    return describeFile(arguments, &FileStatus::st_gid);
}

HOWDAH_FUNCTION(fileatime, "(string $filename): int|false") {
    return describeFile(arguments, [](const FileStatus& status) { return status.st_atime; });
}

HOWDAH_FUNCTION(filemtime, "(string $filename): int|false") {
    return describeFile(arguments, [](const FileStatus& status) { return status.st_mtime; });
}

HOWDAH_FUNCTION(filectime, "(string $filename): int|false") {
    return describeFile(arguments, [](const FileStatus& status) { return status.st_ctime; });
}

HOWDAH_FUNCTION(filetype, "(string $filename): string|false") {
    return describeFile(arguments, kindName, Links::Keep);
}

HOWDAH_FUNCTION(stat, "(string $filename): array|false") {
    return describeFile(arguments, statusArray);
}

HOWDAH_FUNCTION(lstat, "(string $filename): array|false") {
    return describeFile(arguments, statusArray, Links::Keep);
}

HOWDAH_FUNCTION(fstat, "($stream): array|false") {
    const Stream& stream = streamArgument(arguments);
    FileStatus status{};
    if (const std::optional<int64_t> size = stream.size()) {
        status.st_mode = S_IFREG | (stream.description.mode == "rb" ? 0444 : 0666);
        status.st_nlink = 1;
        status.st_size = *size;
    } else if (fstat(stream.descriptor(), &status) != 0) {
        return false;
    }
    return statusArray(status);
}

HOWDAH_FUNCTION(clearstatcache,
                R"((bool $clear_realpath_cache = false, string $filename = ""): void)") {
    return {};
}

} // namespace howdah::runtime
