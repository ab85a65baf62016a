// The builtins' declarations as text, which gather_builtins.py generates for builtins.cpp.
#pragma once

#include <span>
#include <string_view>

namespace howdah::abi {

struct BuiltinText {
    std::string_view name;
    std::string_view text;
};

/// Constants are sorted by name, and the others by lower-case name.
std::span<const BuiltinText> builtinFunctionTexts();
std::span<const BuiltinText> builtinClassTexts();
std::span<const BuiltinText> builtinFamilyTexts(); ///< The family of each class that has one.
std::span<const BuiltinText> builtinMethodTexts();
std::span<const BuiltinText> builtinConstantTexts();

} // namespace howdah::abi
