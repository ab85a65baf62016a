// Reading and listing source files. What cannot be read is passed over.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace howdah::project {

/// Nothing unless it is a regular file that can be read and is not vast.
std::optional<std::string> readFile(const std::filesystem::path& path);

/// The PHP files in a folder and below it, sorted; or the path itself if it is no folder.
std::vector<std::filesystem::path> phpFilesBelow(const std::filesystem::path& folder);

} // namespace howdah::project
