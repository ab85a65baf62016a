// PHP's classes of source characters, and its comparison of names without regard to case.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace howdah::syntax {

inline bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

inline char lowerCase(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

// The value of a digit in any base up to 16; 16 for another byte.
inline int digitValue(char byte) {
    if (isDigit(byte)) {
        return byte - '0';
    }
    const char letter = lowerCase(byte);
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

// The base that the letter in 0x, 0o or 0b selects; 0 for another byte.
inline int radixOfPrefix(char letter) {
    switch (lowerCase(letter)) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

inline bool startsLabel(char byte) {
    const char letter = lowerCase(byte);
    return (letter >= 'a' && letter <= 'z') || byte == '_' || (byte & 0x80) != 0;
}

inline bool continuesLabel(char byte) {
    return startsLabel(byte) || isDigit(byte);
}

inline bool isBlank(char byte) {
    return byte == ' ' || byte == '\t';
}

inline bool isNewline(char byte) {
    return byte == '\n' || byte == '\r';
}

inline bool isWhitespace(char byte) {
    return isBlank(byte) || isNewline(byte);
}

inline std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& byte : result) {
        byte = lowerCase(byte);
    }
    return result;
}

inline bool equalsIgnoringCase(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char one, char other) { return lowerCase(one) == lowerCase(other); });
}

} // namespace howdah::syntax
