// DirectoryIterator, FilesystemIterator and RecursiveDirectoryIterator.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/files/status.h"
#include "runtime/library/spl/file_state.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <dirent.h>
#include <glob.h>

namespace howdah::runtime {
namespace {

constexpr int64_t currentIsSelf = 16;
constexpr int64_t currentIsPathname = 32;
constexpr int64_t keyIsFilename = 256;
constexpr int64_t skipsDots = 4096;
constexpr int64_t followsLinks = 16384;
constexpr int64_t directoryFlags = 0x7ff0;

bool isDotName(std::string_view name) {
    return name == "." || name == "..";
}

std::string_view entryName(const FileState& state) {
    const auto index = static_cast<size_t>(state.index);
    const std::string_view name =
        index < state.names.size() ? std::string_view(state.names[index]) : "";
    return name.substr(name.rfind('/') + 1);
}

void moveToEntry(FileState& state, int64_t index) {
    state.index = index;
    const std::string_view name = entryName(state);
    if (!state.pattern.empty() && !name.empty()) {
        state.setPathname(state.names.at(index));
    } else {
        state.pathname = name.empty() ? "" : joined(state.directory, "/", name);
    }
}

void listMatches(FileState& state) {
    glob_t found{};
    glob(state.pattern.c_str(), 0, nullptr, &found);
    state.names.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    moveToEntry(state, 0);
}

/// Reads all the names at once, so that a clone needs no handle of its own.
bool listEntries(FileState& state) {
    if (!state.pattern.empty()) {
        listMatches(state);
        return true;
    }
    state.names.clear();
    DIR* directory = opendir(state.directory.c_str());
    if (directory != nullptr) {
        while (const dirent* entry = readdir(directory)) {
            const std::string_view name = static_cast<const char*>(entry->d_name);
            if ((state.flags & skipsDots) == 0 || !isDotName(name)) {
                state.names.emplace_back(name);
            }
        }
        closedir(directory);
    }
    moveToEntry(state, 0);
    return directory != nullptr;
}

Result constructDirectoryWalk(Arguments arguments, int64_t flags, bool isPattern = false) {
    std::string_view path = pathArgument(arguments);
    if (path.empty()) {
        arguments.failValue(0, "must not be empty");
    }
    auto& state = nativeState<FileState>(arguments.self());
    state.directory =
        path.size() > 1 && path.ends_with('/') ? path.substr(0, path.size() - 1) : path;
    state.flags = flags;
    constexpr std::string_view scheme = "glob://";
    if (isPattern || path.starts_with(scheme)) {
        state.pattern = path.substr(path.starts_with(scheme) ? scheme.size() : 0);
        state.directory.clear();
    }
    if (!listEntries(state)) {
        const char* reason = std::strerror(errno);
        throwNew("UnexpectedValueException", arguments.functionName(), "(", path,
                 "): Failed to open directory: ", reason);
    }
    state.isConstructed = true;
    return {};
}

std::string subPathname(const FileState& state) {
    return joined(state.subPath, state.subPath.empty() ? "" : "/", entryName(state));
}

} // namespace

HOWDAH_CLASS(DirectoryIterator,
             "class DirectoryIterator extends SplFileInfo implements SeekableIterator {}")

HOWDAH_METHOD(DirectoryIterator, __construct, "(string $directory)") {
    return constructDirectoryWalk(arguments, 0);
}

HOWDAH_METHOD(DirectoryIterator, isDot, "tentative (): bool") {
    return isDotName(entryName(fileState(arguments)));
}

HOWDAH_METHOD(DirectoryIterator, rewind, "tentative (): void") {
    listEntries(fileState(arguments));
    return {};
}

HOWDAH_METHOD(DirectoryIterator, valid, "tentative (): bool") {
    return !entryName(fileState(arguments)).empty();
}

HOWDAH_METHOD(DirectoryIterator, key, "tentative (): mixed") {
    return fileState(arguments).index;
}

HOWDAH_METHOD(DirectoryIterator, current, "tentative (): mixed") {
    return retain(arguments.self());
}

HOWDAH_METHOD(DirectoryIterator, next, "tentative (): void") {
    moveToEntry(fileState(arguments), fileState(arguments).index + 1);
    return {};
}

HOWDAH_METHOD(DirectoryIterator, seek, "tentative (int $offset): void") {
    const FileState& state = fileState(arguments);
    const int64_t offset = arguments.integer(0);
    if (state.index > offset) {
        release(callMethod(arguments.self(), "rewind"));
    }
    while (state.index < offset) {
        if (!askObject(arguments.self(), "valid")) {
            throwNew("OutOfBoundsException", "Seek position ", offset, " is out of range");
        }
        release(callMethod(arguments.self(), "next"));
    }
    return {};
}

HOWDAH_METHOD(DirectoryIterator, __toString, "(): string") {
    return entryName(fileState(arguments));
}

HOWDAH_CLASS(FilesystemIterator, R"(class FilesystemIterator extends DirectoryIterator {
    const int CURRENT_MODE_MASK = 240; const int CURRENT_AS_PATHNAME = 32;
    const int CURRENT_AS_FILEINFO = 0; const int CURRENT_AS_SELF = 16;
    const int KEY_MODE_MASK = 3840; const int KEY_AS_PATHNAME = 0; const int FOLLOW_SYMLINKS = 16384;
    const int KEY_AS_FILENAME = 256; const int NEW_CURRENT_AND_KEY = 256;
    const int OTHER_MODE_MASK = 28672; const int SKIP_DOTS = 4096; const int UNIX_PATHS = 8192; })")

HOWDAH_METHOD(FilesystemIterator, __construct,
              "(string $directory, int $flags = FilesystemIterator::SKIP_DOTS)") {
    return constructDirectoryWalk(arguments, arguments.integer(1));
}

HOWDAH_METHOD(FilesystemIterator, current, "tentative (): string|SplFileInfo|FilesystemIterator") {
    const FileState& state = fileState(arguments);
    if ((state.flags & currentIsPathname) != 0) {
        return state.pathname;
    }
    return (state.flags & currentIsSelf) != 0 ? retain(arguments.self())
                                              : newFileInfo(state.pathname, state.infoClass, state);
}

HOWDAH_METHOD(FilesystemIterator, key, "tentative (): string") {
    const FileState& state = fileState(arguments);
    return (state.flags & keyIsFilename) != 0 ? entryName(state) : state.pathname;
}

HOWDAH_METHOD(FilesystemIterator, getFlags, "tentative (): int") {
    return fileState(arguments).flags & directoryFlags;
}

HOWDAH_METHOD(FilesystemIterator, setFlags, "tentative (int $flags): void") {
    fileState(arguments).flags = arguments.integer(0);
    return {};
}

HOWDAH_CLASS(RecursiveDirectoryIterator, R"(class RecursiveDirectoryIterator
    extends FilesystemIterator implements RecursiveIterator {})")

HOWDAH_METHOD(RecursiveDirectoryIterator, __construct, "(string $directory, int $flags = 0)") {
    return constructDirectoryWalk(arguments, arguments.integer(1));
}

HOWDAH_METHOD(RecursiveDirectoryIterator, hasChildren,
              "tentative (bool $allowLinks = false): bool") {
    const FileState& state = fileState(arguments);
    const char* path = state.pathname.c_str();
    const bool takesLinks = arguments.boolean(0) || (state.flags & followsLinks) != 0;
    return !isDotName(entryName(state)) && hasKind(path, S_IFDIR) &&
           (takesLinks || !hasKind(path, S_IFLNK));
}

HOWDAH_METHOD(RecursiveDirectoryIterator, getChildren, "tentative (): RecursiveDirectoryIterator") {
    const FileState& state = fileState(arguments);
    const StringHandle path = adopt(newString(state.pathname));
    Object* children =
        constructObject(arguments.self()->type, std::array{path.value(), intValue(state.flags)});
    nativeState<FileState>(children).subPath = subPathname(state);
    nativeState<FileState>(children).infoClass = state.infoClass;
    nativeState<FileState>(children).fileClass = state.fileClass;
    return children;
}

HOWDAH_METHOD(RecursiveDirectoryIterator, getSubPath, "tentative (): string") {
    return fileState(arguments).subPath;
}

HOWDAH_METHOD(RecursiveDirectoryIterator, getSubPathname, "tentative (): string") {
    return subPathname(fileState(arguments));
}

HOWDAH_CLASS(GlobIterator, "class GlobIterator extends FilesystemIterator implements Countable {}")

HOWDAH_METHOD(GlobIterator, __construct, "(string $pattern, int $flags = 0)") {
    return constructDirectoryWalk(arguments, arguments.integer(1), true);
}

HOWDAH_METHOD(GlobIterator, count, "tentative (): int") {
    return fileState(arguments).names.size();
}

} // namespace howdah::runtime
