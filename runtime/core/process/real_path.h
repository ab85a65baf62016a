// The canonical form of a path.
#pragma once

#include <array>
#include <climits>
#include <cstdlib>
#include <optional>
#include <string>

namespace howdah::runtime {

/// Nothing, with `errno` set, if the path leads nowhere.
inline std::optional<std::string> realPath(const char* path) {
    std::array<char, PATH_MAX> resolved{};
    if (realpath(path, resolved.data()) == nullptr) {
        return std::nullopt;
    }
    return resolved.data();
}

} // namespace howdah::runtime
