// SplFileInfo.
#include "runtime/core/objects/object.h"
#include "runtime/core/process/real_path.h"
#include "runtime/library/files/status.h"
#include "runtime/library/spl/file_state.h"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace howdah::runtime {
namespace {

const char* pathOf(Arguments arguments) {
    const std::string& path = fileState(arguments).pathname;
    return path.find('\0') == std::string::npos ? path.c_str() : "";
}

FileStatus requireStatus(Arguments arguments, Links links = Links::Follow) {
    const auto status = statusOf(pathOf(arguments), links);
    if (!status) {
        throwNew("RuntimeException", arguments.functionName(),
                 "(): ", links == Links::Follow ? "stat" : "Lstat", " failed for ",
                 pathOf(arguments));
    }
    return *status;
}

std::string_view basenameOf(Arguments arguments) {
    const std::string_view path = fileState(arguments).pathname;
    return path.substr(path.rfind('/') + 1);
}

Class* subclassArgument(Arguments arguments, std::string_view base, std::string_view orElse = "") {
    Class* type = findClass(arguments.text(0));
    if (type == nullptr || !isSubclassOf(type, builtinClass(base))) {
        arguments.failType(0, "must be a class name derived from ", base, orElse, ", ",
                           arguments.text(0), " given");
    }
    return type;
}

Class* infoClassArgument(Arguments arguments) {
    return arguments.isNull(0) ? fileState(arguments).infoClass
                               : subclassArgument(arguments, "SplFileInfo", " or null");
}

} // namespace

void FileState::setPathname(std::string_view path) {
    while (path.size() > 1 && path.ends_with('/')) {
        path.remove_suffix(1);
    }
    const size_t slash = path.rfind('/');
    directory = path.substr(0, slash != std::string_view::npos ? slash : 0);
    pathname = path;
    isConstructed = true;
}

std::string_view FileState::filename() const {
    const bool hasDirectory = !directory.empty() && directory.size() < pathname.size();
    return std::string_view(pathname).substr(hasDirectory ? directory.size() + 1 : 0);
}

FileState& fileState(Arguments arguments) {
    auto& state = nativeState<FileState>(arguments.self());
    if (!state.isConstructed) {
        throwError("Object not initialized");
    }
    return state;
}

Object* newFileInfo(std::string_view path, Class* type, const FileState& origin) {
    Object* info = constructObject(type, std::array{adopt(newString(path)).value()});
    nativeState<FileState>(info).infoClass = origin.infoClass;
    return info;
}

HOWDAH_NATIVE_CLASS(SplFileInfo, "class SplFileInfo implements Stringable {}") {
    useNativeState<FileState>(type.native);
    type.native.isSerializable = false;
}

HOWDAH_METHOD(SplFileInfo, __construct, "(string $filename)") {
    nativeState<FileState>(arguments.self()).setPathname(arguments.text(0));
    return {};
}

HOWDAH_METHOD(SplFileInfo, getPath, "tentative (): string") {
    return fileState(arguments).directory;
}

HOWDAH_METHOD(SplFileInfo, getFilename, "tentative (): string") {
    return fileState(arguments).filename();
}

HOWDAH_METHOD(SplFileInfo, getExtension, "tentative (): string") {
    const std::string_view name = basenameOf(arguments);
    const size_t dot = name.rfind('.');
    return dot != std::string_view::npos ? name.substr(dot + 1) : "";
}

HOWDAH_METHOD(SplFileInfo, getBasename, R"(tentative (string $suffix = ""): string)") {
    const std::string_view name = basenameOf(arguments);
    const std::string_view suffix = arguments.text(0);
    return name.ends_with(suffix) && name != suffix ? name.substr(0, name.size() - suffix.size())
                                                    : name;
}

HOWDAH_METHOD(SplFileInfo, getPathname, "tentative (): string") {
    return fileState(arguments).pathname;
}

HOWDAH_METHOD(SplFileInfo, __toString, "(): string") {
    return fileState(arguments).pathname;
}

HOWDAH_METHOD(SplFileInfo, getPerms, "tentative (): int|false") {
    return requireStatus(arguments).st_mode;
}

HOWDAH_METHOD(SplFileInfo, getInode, "tentative (): int|false") {
    return requireStatus(arguments).st_ino;
}

HOWDAH_METHOD(SplFileInfo, getSize, "tentative (): int|false") {
    return requireStatus(arguments).st_size;
}

HOWDAH_METHOD(SplFileInfo, getOwner, "tentative (): int|false") {
    return requireStatus(arguments).st_uid;
}

HOWDAH_METHOD(SplFileInfo, getGroup, "tentative (): int|false") {
    return requireStatus(arguments).st_gid;
}

HOWDAH_METHOD(SplFileInfo, getATime, "tentative (): int|false") {
    return requireStatus(arguments).st_atime;
}

HOWDAH_METHOD(SplFileInfo, getMTime, "tentative (): int|false") {
    return requireStatus(arguments).st_mtime;
}

HOWDAH_METHOD(SplFileInfo, getCTime, "tentative (): int|false") {
    return requireStatus(arguments).st_ctime;
}

HOWDAH_METHOD(SplFileInfo, getType, "tentative (): string|false") {
    return kindName(requireStatus(arguments, Links::Keep));
}

HOWDAH_METHOD(SplFileInfo, isWritable, "tentative (): bool") {
    return access(pathOf(arguments), W_OK) == 0;
}

HOWDAH_METHOD(SplFileInfo, isReadable, "tentative (): bool") {
    return access(pathOf(arguments), R_OK) == 0;
}

HOWDAH_METHOD(SplFileInfo, isExecutable, "tentative (): bool") {
    return access(pathOf(arguments), X_OK) == 0;
}

HOWDAH_METHOD(SplFileInfo, isFile, "tentative (): bool") {
    return hasKind(pathOf(arguments), S_IFREG);
}

HOWDAH_METHOD(SplFileInfo, isDir, "tentative (): bool") {
    return hasKind(pathOf(arguments), S_IFDIR);
}

HOWDAH_METHOD(SplFileInfo, isLink, "tentative (): bool") {
    return hasKind(pathOf(arguments), S_IFLNK);
}

HOWDAH_METHOD(SplFileInfo, getLinkTarget, "tentative (): string|false") {
    std::array<char, PATH_MAX> target{};
    if (readlink(pathOf(arguments), target.data(), target.size() - 1) < 0) {
        throwNew("RuntimeException", "Unable to read link ", pathOf(arguments),
                 ", error: ", std::strerror(errno));
    }
    return target.data();
}

HOWDAH_METHOD(SplFileInfo, getRealPath, "tentative (): string|false") {
    const char* path = fileState(arguments).pathname.empty() ? "." : pathOf(arguments);
    const std::optional<std::string> real = realPath(path);
    return real ? Result(*real) : Result(false);
}

HOWDAH_METHOD(SplFileInfo, getFileInfo, "tentative (?string $class = null): SplFileInfo") {
    Class* type = infoClassArgument(arguments);
    return newFileInfo(fileState(arguments).pathname, type, fileState(arguments));
}

HOWDAH_METHOD(SplFileInfo, getPathInfo, "tentative (?string $class = null): ?SplFileInfo") {
    Class* type = infoClassArgument(arguments);
    const FileState& state = fileState(arguments);
    if (state.pathname.empty()) {
        return {};
    }
    const std::string_view top = state.pathname.starts_with('/') ? "/" : ".";
    return newFileInfo(state.directory.empty() ? top : state.directory, type, state);
}

HOWDAH_METHOD(SplFileInfo, openFile, R"(tentative (string $mode = "r", bool $useIncludePath = false,
    $context = null): SplFileObject)") {
    const StringHandle path = adopt(newString(fileState(arguments).pathname));
    Class* type = fileState(arguments).fileClass;
    return constructObject(type != nullptr ? type : builtinClass("SplFileObject"),
                           std::array{path.value(), arguments[0], arguments[1]});
}

HOWDAH_METHOD(SplFileInfo, setFileClass, R"(tentative (string $class = "SplFileObject"): void)") {
    Class* type = subclassArgument(arguments, "SplFileObject");
    nativeState<FileState>(arguments.self()).fileClass = type;
    return {};
}

HOWDAH_METHOD(SplFileInfo, setInfoClass, R"(tentative (string $class = "SplFileInfo"): void)") {
    Class* type = subclassArgument(arguments, "SplFileInfo");
    nativeState<FileState>(arguments.self()).infoClass = type;
    return {};
}

HOWDAH_METHOD(SplFileInfo, __debugInfo, "tentative (): array") {
    const auto& state = nativeState<FileState>(arguments.self());
    return debugInfoWith(arguments.self(), "SplFileInfo",
                         {{"pathName", newStringValue(state.pathname)},
                          {"fileName", newStringValue(state.filename())}});
}

} // namespace howdah::runtime
