// Reading and writing UTF-8.
#pragma once

#include "runtime/core/values/string.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace howdah::runtime {

constexpr char32_t invalidCharacter = 0xffffffff;
constexpr char32_t lastCharacter = 0x10ffff;

constexpr bool isSurrogate(char32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

struct Character {
    char32_t code;
    size_t length; ///< For an invalid one, the bytes up to the next that could start a character.
};

/// The character that starts at `at`, which is inside the text.
Character readUtf8(std::string_view text, size_t at);

void appendUtf8(StringBuilder& text, char32_t code);

} // namespace howdah::runtime
