// The names that PHP's bundled extensions define, whether Howdah has them or not.
#pragma once

#include <string_view>

namespace howdah::sema {

// In any case, without a leading backslash.
bool isPhpFunction(std::string_view name);
bool isPhpClass(std::string_view name);

} // namespace howdah::sema
