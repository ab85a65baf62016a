// What only Reflection needs of a declaration. It travels among the declaration's attributes, under
// names that no class can have, and only in a program that uses Reflection.
#pragma once

#include <string_view>

namespace howdah::abi::reflected {

/// The class of an attribute follows this, and the arguments are the attribute's own.
constexpr std::string_view attributePrefix = "attribute:";

// Each of these has one argument.
constexpr std::string_view comment = "detail:comment";
constexpr std::string_view defaultValue =
    "detail:default"; ///< Of a parameter, if it is no literal.
constexpr std::string_view endLine = "detail:end";

} // namespace howdah::abi::reflected
