// The parts of a path, found from its text alone.
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

constexpr int64_t allPathParts = 15;

std::string_view withoutTrailingSlashes(std::string_view path) {
    return path.substr(0, path.find_last_not_of('/') + 1);
}

std::string_view lastComponentOf(std::string_view path) {
    path = withoutTrailingSlashes(path);
    return path.substr(path.rfind('/') + 1);
}

std::string_view parentOfPath(std::string_view path) {
    const std::string_view trimmed = withoutTrailingSlashes(path);
    if (trimmed.empty()) {
        return path.substr(0, 1);
    }
    const size_t slash = trimmed.rfind('/');
    if (slash == notFound) {
        return ".";
    }
    const std::string_view parent = withoutTrailingSlashes(trimmed.substr(0, slash));
    return parent.empty() ? "/" : parent;
}

} // namespace

HOWDAH_CONSTANT(DIRECTORY_SEPARATOR, R"("/")")
HOWDAH_CONSTANT(PATH_SEPARATOR, R"(":")")
HOWDAH_CONSTANT(PATHINFO_DIRNAME, "1")
HOWDAH_CONSTANT(PATHINFO_BASENAME, "2")
HOWDAH_CONSTANT(PATHINFO_EXTENSION, "4")
HOWDAH_CONSTANT(PATHINFO_FILENAME, "8")
HOWDAH_CONSTANT(PATHINFO_ALL, "15")

HOWDAH_FUNCTION(basename, R"(pure (string $path, string $suffix = ""): string)") {
    const std::string_view name = lastComponentOf(arguments.text(0));
    const std::string_view suffix = arguments.text(1);
    return name != suffix && name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size())
                                                    : name;
}

HOWDAH_FUNCTION(dirname, "(string $path, int $levels = 1): string") {
    if (arguments.integer(1) < 1) {
        arguments.failValue(1, "must be greater than or equal to 1");
    }
    std::string_view path = arguments.text(0);
    for (int64_t left = arguments.integer(1); left > 0 && parentOfPath(path) != path; --left) {
        path = parentOfPath(path);
    }
    return path;
}

HOWDAH_FUNCTION(pathinfo, "pure (string $path, int $flags = 15): array|string") {
    const std::string_view path = arguments.text(0);
    const std::string_view name = lastComponentOf(path);
    const size_t dot = name.rfind('.');
    ArrayHandle parts = adopt(newHash());
    const auto add = [&](int64_t flag, std::string_view key, std::string_view text, bool exists) {
        if (exists && (arguments.integer(1) & flag) != 0) {
            arraySet(parts.get(), key, newStringValue(text));
        }
    };
    add(1, "dirname", parentOfPath(path), !path.empty());
    add(2, "basename", name, true);
    add(4, "extension", name.substr(dot + 1), dot != notFound);
    add(8, "filename", name.substr(0, dot), true);
    if (arguments.integer(1) == allPathParts) {
        return parts;
    }
    return toString(Supply(parts.value()).next());
}

} // namespace howdah::runtime
