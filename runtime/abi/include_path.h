// The default `include_path`, which the compiler and the running program both search.
#pragma once

#include <string_view>

namespace howdah::abi {

/// Where Debian installs PHP libraries.
constexpr std::string_view systemIncludeFolder = "/usr/share/php";
constexpr std::string_view defaultIncludePath = ".:/usr/share/php";

} // namespace howdah::abi
