// The functions that list directories and match file names.
#include "runtime/core/arrays/array.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/resource.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/files/status.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <span>
#include <sys/stat.h>

namespace howdah::runtime {
namespace {

/// PHP's directory handles are streams, which cannot be read as bytes.
class DirectoryStream final : public Stream {
public:
    static constexpr std::string_view typeName = "dir";

    explicit DirectoryStream(DIR* directory)
        : Stream({.type = typeName, .mode = "r"}), directory(directory) {}
    DirectoryStream(const DirectoryStream&) = delete;
    DirectoryStream& operator=(const DirectoryStream&) = delete;
    ~DirectoryStream() override { closedir(directory); }

    bool isSeekable() const override { return true; }

    /// Null at the end.
    const char* nextName() {
        const dirent* entry = readdir(directory);
        return entry != nullptr ? static_cast<const char*>(entry->d_name) : nullptr;
    }

protected:
    std::optional<size_t> readSome(std::span<char> /*space*/) override { return std::nullopt; }
    std::optional<size_t> writeSome(std::string_view /*bytes*/) override { return std::nullopt; }
    std::optional<int64_t> moveTo(int64_t /*offset*/, int /*whence*/) override {
        rewinddir(directory);
        return 0;
    }

private:
    DIR* directory;
};

/// Owned. The functions use it when they are given no handle.
Value lastOpenedDirectory = nullValue();

void forgetLastDirectory() {
    replace(lastOpenedDirectory, nullValue());
}

DirectoryStream& directoryArgument(Arguments arguments) {
    if (arguments.isNull(0)) {
        arguments.deprecate("Passing null is deprecated, instead the last opened directory stream "
                            "should be provided");
        if (isNull(lastOpenedDirectory)) {
            throwTypeError("No resource supplied");
        }
        Stream* last = streamOf(lastOpenedDirectory);
        if (last == nullptr) {
            arguments.failType(0, "must be an open stream resource");
        }
        return static_cast<DirectoryStream&>(*last);
    }
    Stream& stream = streamArgument(arguments);
    if (stream.description.type != DirectoryStream::typeName) {
        arguments.failType(0, "must be a valid Directory resource");
    }
    return static_cast<DirectoryStream&>(stream);
}

/// PHP's GLOB_* bits, each beside the system's.
constexpr std::array<std::pair<int64_t, int>, 7> globFlags{{{4, GLOB_ERR},
                                                            {8, GLOB_MARK},
                                                            {16, GLOB_NOCHECK},
                                                            {32, GLOB_NOSORT},
                                                            {128, GLOB_BRACE},
                                                            {4096, GLOB_NOESCAPE},
                                                            {1 << 30, GLOB_ONLYDIR}}};

} // namespace

ResourceHandle openDirectory(const char* path) {
    DIR* directory = opendir(path);
    const int error = errno;
    if (!checkSystemCall(directory != nullptr, path, "Failed to open directory: ")) {
        errno = error;
        return {};
    }
    return newStreamResource(new DirectoryStream(directory));
}

HOWDAH_CONSTANT(SCANDIR_SORT_ASCENDING, "0")
HOWDAH_CONSTANT(SCANDIR_SORT_DESCENDING, "1")
HOWDAH_CONSTANT(SCANDIR_SORT_NONE, "2")
HOWDAH_CONSTANT(GLOB_ERR, "4")
HOWDAH_CONSTANT(GLOB_MARK, "8")
HOWDAH_CONSTANT(GLOB_NOCHECK, "16")
HOWDAH_CONSTANT(GLOB_NOSORT, "32")
HOWDAH_CONSTANT(GLOB_BRACE, "128")
HOWDAH_CONSTANT(GLOB_NOESCAPE, "4096")
HOWDAH_CONSTANT(GLOB_ONLYDIR, "1073741824")
HOWDAH_CONSTANT(GLOB_AVAILABLE_FLAGS, "1073746108")
HOWDAH_CONSTANT(FNM_PATHNAME, "1")
HOWDAH_CONSTANT(FNM_NOESCAPE, "2")
HOWDAH_CONSTANT(FNM_PERIOD, "4")
HOWDAH_CONSTANT(FNM_CASEFOLD, "16")

HOWDAH_FUNCTION(opendir, "(string $directory, $context = null)") {
    static bool isReleasedAtExit = false;
    ResourceHandle directory = openDirectory(pathArgument(arguments));
    if (!directory) {
        return false;
    }
    if (!std::exchange(isReleasedAtExit, true)) {
        releaseAtExit(forgetLastDirectory);
    }
    replace(lastOpenedDirectory, retain(directory.value()));
    return directory;
}

HOWDAH_FUNCTION(readdir, "($dir_handle = null): string|false") {
    const char* name = directoryArgument(arguments).nextName();
    return name != nullptr ? Result(name) : Result(false);
}

HOWDAH_FUNCTION(rewinddir, "($dir_handle = null): void") {
    directoryArgument(arguments).seek(0, SEEK_SET);
    return {};
}

HOWDAH_FUNCTION(closedir, "($dir_handle = null): void") {
    directoryArgument(arguments);
    const Value handle = arguments.isNull(0) ? lastOpenedDirectory : arguments[0];
    closeResource(resourceOf(handle));
    if (handle.block == lastOpenedDirectory.block) {
        forgetLastDirectory();
    }
    return {};
}

HOWDAH_FUNCTION(scandir, R"((string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING,
    $context = null): array|false)") {
    constexpr int64_t unsorted = 2;
    if (arguments.text(0).empty()) {
        arguments.failValue(0, "must not be empty");
    }
    const ResourceHandle directory = openDirectory(pathArgument(arguments));
    if (!directory) {
        const int error = errno;
        arguments.warn("(errno ", error, "): ", std::strerror(error));
        return false;
    }
    Array* names = newList();
    auto* stream = static_cast<DirectoryStream*>(streamOf(directory.value()));
    while (const char* name = stream->nextName()) {
        arrayAppend(names, newStringValue(name));
    }
    if (const int64_t order = arguments.integer(1); order != unsorted) {
        std::ranges::sort(
            std::span(names->values, arraySize(names)), [order](Value left, Value right) {
                const int sign = std::strcoll(bytesOf(left.string), bytesOf(right.string));
                return order == 0 ? sign < 0 : sign > 0;
            });
    }
    return names;
}

HOWDAH_FUNCTION(glob, "(string $pattern, int $flags = 0): array|false") {
    int64_t unknown = arguments.integer(1);
    int flags = 0;
    for (const auto& [php, system] : globFlags) {
        flags |= (unknown & php) != 0 ? system : 0;
        unknown &= ~php;
    }
    if (unknown != 0) {
        arguments.warn(
            "At least one of the passed flags is invalid or not supported on this platform");
        return false;
    }
    glob_t found{};
    const int outcome = glob(pathArgument(arguments), flags, nullptr, &found);
    const Deferred cleanUp([&found] { globfree(&found); });
    if (outcome != 0 && outcome != GLOB_NOMATCH) {
        return false;
    }
    Array* paths = newList();
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
        // The system takes GLOB_ONLYDIR only as a hint.
        if ((flags & GLOB_ONLYDIR) == 0 || hasKind(path, S_IFDIR)) {
            arrayAppend(paths, newStringValue(path));
        }
    }
    return paths;
}

HOWDAH_FUNCTION(fnmatch, "(string $pattern, string $filename, int $flags = 0): bool") {
    return fnmatch(pathArgument(arguments, 0), pathArgument(arguments, 1),
                   static_cast<int>(arguments.integer(2))) == 0;
}

} // namespace howdah::runtime
