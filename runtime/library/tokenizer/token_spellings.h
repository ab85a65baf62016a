// The tokens that a fixed text spells, and the lengths of those that need no context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace howdah::runtime {

/// A length of zero means that the text does not open with such a token.
struct TokenShape {
    size_t length = 0;
    int64_t id = 0;
};

bool startsLabel(char byte);
bool continuesLabel(char byte);
size_t labelLength(std::string_view text);

TokenShape commentShape(std::string_view text);
/// A keyword, or a name that may have a namespace.
TokenShape wordShape(std::string_view text);
TokenShape numberShape(std::string_view text);
TokenShape castShape(std::string_view text);
/// Any other byte is a token of its own.
TokenShape operatorShape(std::string_view text);

} // namespace howdah::runtime
