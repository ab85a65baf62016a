// `include` and `require`, which can run only the files that were compiled into the program.
#include "runtime/core/process/include.h"

#include "runtime/abi/entry/process.h"
#include "runtime/abi/modes.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <optional>
#include <unistd.h>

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

/// PHP tries the working folder, and then the folder of the including file.
std::vector<std::string> candidatePaths(std::string_view path) {
    if (path.starts_with('/')) {
        return {std::string(path)};
    }
    std::array<char, PATH_MAX> folder{};
    const char* working = getcwd(folder.data(), folder.size());
    const std::string_view including = view(currentLocation().file);
    return {joined(working != nullptr ? working : "", '/', path),
            joined(including.substr(0, including.rfind('/') + 1), path)};
}

std::optional<uint32_t> findCompiledFile(const std::string& path) {
    std::array<char, PATH_MAX> resolved{};
    const bool exists = realpath(path.c_str(), resolved.data()) != nullptr;
    const std::string normal = normalizePath(path);
    const auto& files = programDeclaration().files;
    for (uint32_t index = 0; index < files.size(); ++index) {
        const std::string& known = files[index].path;
        if (files[index].script != abi::noFunction &&
            (known == normal || (exists && known == resolved.data()))) {
            return index;
        }
    }
    return std::nullopt;
}

Value failToInclude(std::string_view path, Include kind) {
    const std::string_view name = includeName(static_cast<uint32_t>(kind));
    for (const std::string& candidate : candidatePaths(path)) {
        if (access(candidate.c_str(), F_OK) == 0) {
            throwError(name, "(): \"", path, "\" was not compiled into this program, because its ",
                       "path is not known at compile time");
        }
    }
    warn(name, '(', path, "): Failed to open stream: No such file or directory");
    if (kind == Include::Require || kind == Include::RequireOnce) {
        throwError("Failed opening required '", path, "' (include_path='.:')");
    }
    warn(name, "(): Failed opening '", path, "' for inclusion (include_path='.:')");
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

Value includeFile(std::string_view path, Include kind) {
    if (path.empty()) {
        throwValueError("Path must not be empty");
    }
    for (const std::string& candidate : candidatePaths(path)) {
        const std::optional<uint32_t> file = findCompiledFile(candidate);
        if (!file) {
            continue;
        }
        if (std::ranges::find(filesRun(), *file) == filesRun().end()) {
            filesRun().push_back(*file);
        } else if (kind == Include::IncludeOnce || kind == Include::RequireOnce) {
            return boolValue(true);
        }
        return runScript(*file, kind);
    }
    return failToInclude(path, kind);
}

} // namespace

const std::vector<uint32_t>& includedFiles() {
    return filesRun();
}

extern "C" Value hw_include(Value path, int64_t kind) {
    return guard([=] {
        const StringHandle kept = share(path.string);
        return includeFile(view(kept), static_cast<Include>(kind));
    });
}

} // namespace howdah::runtime
