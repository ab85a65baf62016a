// Bytes as pairs of hexadecimal digits.
#pragma once

#include "runtime/core/operators/ascii.h"
#include "runtime/core/values/string.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace howdah::runtime {

inline void appendHex(StringBuilder& text, uint8_t byte, std::string_view digits) {
    char* pair = text.extend(2);
    pair[0] = digits[byte >> 4];
    pair[1] = digits[byte & 15];
}

/// The result is owned.
inline String* toHex(std::string_view bytes) {
    StringBuilder text(2 * bytes.size());
    for (const char byte : bytes) {
        appendHex(text, byte, ascii::lowerDigits);
    }
    return text.take();
}

/// The byte that the two digits at `at` spell, if there are two.
inline std::optional<char> hexPairAt(std::string_view text, size_t at) {
    const int high = ascii::digitValue(ascii::at(text, at));
    const int low = ascii::digitValue(ascii::at(text, at + 1));
    return high < 16 && low < 16 ? std::optional(static_cast<char>(high << 4 | low)) : std::nullopt;
}

} // namespace howdah::runtime
