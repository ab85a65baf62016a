// `include` and `require`, which can run only the files that were compiled into the program.
#include "runtime/core/process/include.h"

#include "runtime/abi/entry/process.h"
#include "runtime/abi/include_path.h"
#include "runtime/abi/modes.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/real_path.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <optional>
#include <unistd.h>
#include <unordered_map>

namespace howdah::runtime {
namespace {

using abi::Include;

std::vector<uint32_t>& filesRun() {
    static auto* files = new std::vector<uint32_t>{0};
    return *files;
}

/// Resolves `.` and `..` in an absolute path by its text, since the sources need not exist any
/// more.
std::string normalizePath(std::string_view path) {
    std::string normal;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (part == "..") {
            normal.resize(normal.empty() ? 0 : normal.rfind('/'));
        } else if (!part.empty() && part != ".") {
            normal += joined('/', part);
        }
    }
    return normal;
}

std::string absolutePath(std::string_view path) {
    std::array<char, PATH_MAX> folder{};
    const bool isRelative =
        !path.starts_with('/') && getcwd(folder.data(), folder.size()) != nullptr;
    return isRelative ? joined(folder.data(), '/', path) : std::string(path);
}

/// PHP tries each folder of `include_path`, that of the including file, and the working folder.
std::vector<std::string> candidatePaths(std::string_view path) {
    std::vector<std::string> candidates;
    if (!path.starts_with('/') && !path.starts_with("./") && !path.starts_with("../")) {
        for (std::string_view rest = includePath(); !rest.empty();) {
            const std::string_view folder = rest.substr(0, rest.find(':'));
            rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
            candidates.push_back(absolutePath(joined(folder, '/', path)));
        }
        const String* file = currentLocation().file;
        const std::string_view including = view(file != nullptr ? file : filePath(0));
        candidates.push_back(joined(including.substr(0, including.rfind('/') + 1), path));
    }
    candidates.push_back(absolutePath(path));
    return candidates;
}

std::optional<uint32_t> findCompiledFile(const std::string& path) {
    static const auto* const indexes = [] {
        auto* table = new std::unordered_map<std::string_view, uint32_t>;
        const auto& files = programDeclaration().files;
        for (uint32_t index = 0; index < files.size(); ++index) {
            if (files[index].script != abi::noFunction) {
                table->emplace(files[index].path, index);
            }
        }
        return table;
    }();
    const auto found = indexes->find(path);
    return found != indexes->end() ? std::optional(found->second) : std::nullopt;
}

Value failToInclude(std::string_view path, Include kind) {
    const std::string_view name = includeName(static_cast<uint32_t>(kind));
    const std::string searched = joined(" (include_path='", includePath(), "')");
    warn(name, '(', path, "): Failed to open stream: No such file or directory");
    if (kind == Include::Require || kind == Include::RequireOnce) {
        throwError("Failed opening required '", path, '\'', searched);
    }
    warn(name, "(): Failed opening '", path, "' for inclusion", searched);
    return boolValue(false);
}

Value runScript(uint32_t file, Include kind) {
    checkStack();
    abi::Function script = runningProgram().functions[programDeclaration().files[file].script];
    script.scope = hw_frame->function->scope;
    abi::Frame frame = {.parent = hw_frame,
                        .function = &script,
                        .self = hw_frame->self,
                        .flags = abi::Frame::hasScope | static_cast<uint32_t>(kind)
                                                            << includeKindShift,
                        .scope = &callerScope()};
    hw_frame = &frame;
    const Value result = script.entry(&frame);
    hw_frame = frame.parent;
    checkException();
    return unwrapReference(result);
}

/// The script of a file with an error only throws it.
bool failedToCompile(uint32_t file) {
    if (!instanceOf(hw_exception, "CompileError")) {
        return false;
    }
    const Value place = dereference(declaredSlot(hw_exception, builtinClass("Error"), "file"));
    return place.tag == Tag::String && stringsEqual(place.string, filePath(file));
}

Value includeFile(std::string_view path, Include kind) {
    if (path.empty()) {
        throwValueError("Path must not be empty");
    }
    const std::optional<std::string> resolved = resolveIncludePath(path);
    if (!resolved) {
        return failToInclude(path, kind);
    }
    const std::optional<uint32_t> file = findCompiledFile(*resolved);
    if (!file) {
        throwError(includeName(static_cast<uint32_t>(kind)), "(): ", *resolved,
                   " is not compiled into this program; add its folder with --include");
    }
    const bool isOnce = kind == Include::IncludeOnce || kind == Include::RequireOnce;
    if (std::ranges::find(filesRun(), *file) != filesRun().end()) {
        return isOnce ? boolValue(true) : runScript(*file, kind);
    }
    filesRun().push_back(*file);
    try {
        return runScript(*file, kind);
    } catch (const PhpException&) {
        // PHP notes the file before compiling it only for the `_once` forms.
        if (!isOnce && failedToCompile(*file)) {
            std::erase(filesRun(), *file);
        }
        throw;
    }
}

} // namespace

const std::vector<uint32_t>& includedFiles() {
    return filesRun();
}

std::string& includePath() {
    static auto* path = new std::string(abi::defaultIncludePath);
    return *path;
}

std::optional<std::string> resolveIncludePath(std::string_view path) {
    if (path.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    for (const std::string& candidate : candidatePaths(path)) {
        if (std::string normal = normalizePath(candidate); findCompiledFile(normal)) {
            return normal;
        }
        if (std::optional<std::string> real = realPath(candidate.c_str())) {
            return real;
        }
    }
    return std::nullopt;
}

extern "C" Value hw_include(Value path, int64_t kind) {
    return guard([=] {
        const StringHandle kept = share(path.string);
        return includeFile(view(kept), static_cast<Include>(kind));
    });
}

} // namespace howdah::runtime
