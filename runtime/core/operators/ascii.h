// Classes and cases of bytes, as the C locale has them.
#pragma once

#include <string>
#include <string_view>

namespace howdah::runtime::ascii {

constexpr bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

constexpr bool isLower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

constexpr bool isUpper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

constexpr bool isLetter(char byte) {
    return isLower(byte) || isUpper(byte);
}

constexpr bool isAlphanumeric(char byte) {
    return isLetter(byte) || isDigit(byte);
}

constexpr bool isSpace(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

constexpr bool isPrintable(char byte) {
    return byte >= ' ' && byte <= '~';
}

constexpr char toLower(char byte) {
    return isUpper(byte) ? static_cast<char>(byte + ('a' - 'A')) : byte;
}

constexpr char toUpper(char byte) {
    return isLower(byte) ? static_cast<char>(byte - ('a' - 'A')) : byte;
}

/// The worth of a digit or letter in bases up to 36, and 36 for any other byte.
constexpr int digitValue(char byte) {
    if (isDigit(byte)) {
        return byte - '0';
    }
    return isLetter(byte) ? toLower(byte) - 'a' + 10 : 36;
}

constexpr bool isHexDigit(char byte) {
    return digitValue(byte) < 16;
}

constexpr std::string_view lowerDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view upperDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The byte at `index`, or NUL past the end.
constexpr char at(std::string_view text, size_t index) {
    return index < text.size() ? text[index] : '\0';
}

/// The first index from `index` on whose byte fails the test.
template <typename Test>
constexpr size_t skip(std::string_view text, size_t index, Test test) {
    while (index < text.size() && test(text[index])) {
        ++index;
    }
    return index;
}

inline std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& byte : result) {
        byte = toLower(byte);
    }
    return result;
}

} // namespace howdah::runtime::ascii
