// What the system tells about a file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <sys/stat.h>

namespace howdah::runtime {

using FileStatus = struct stat;

enum class Links : uint8_t { Follow, Keep };

std::optional<FileStatus> statusOf(const char* path, Links links);

/// `kind` is one of the S_IF constants. A link is followed unless a link is asked for.
bool hasKind(const char* path, mode_t kind);

/// What `filetype` gives.
std::string_view kindName(const FileStatus& status);

} // namespace howdah::runtime
