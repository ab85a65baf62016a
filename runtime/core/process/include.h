// Finding the files that a program includes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::runtime {

/// File indexes in order of first inclusion, starting with the main script.
const std::vector<uint32_t>& includedFiles();

/// The setting `include_path`.
std::string& includePath();

/// The real path of the file that `include` would take, whether it is compiled in or only on disk.
std::optional<std::string> resolveIncludePath(std::string_view path);

} // namespace howdah::runtime
