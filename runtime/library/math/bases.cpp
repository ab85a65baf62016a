// Numbers in other bases.
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <charconv>
#include <cmath>
#include <string>

namespace howdah::runtime {
namespace {

std::string_view withoutBasePrefix(std::string_view text, int base) {
    text.remove_prefix(ascii::skip(text, 0, ascii::isSpace));
    while (!text.empty() && ascii::isSpace(text.back())) {
        text.remove_suffix(1);
    }
    const char letter = text.starts_with('0') ? ascii::toLower(ascii::at(text, 1)) : '\0';
    const bool hasPrefix = (base == 16 && letter == 'x') || (base == 8 && letter == 'o') ||
                           (base == 2 && letter == 'b');
    return text.substr(hasPrefix ? 2 : 0);
}

/// An int, or a float from the digit that overflows.
Value readDigits(std::string_view text, int base) {
    Value number = intValue(0);
    bool hasStrayBytes = false;
    for (const char byte : withoutBasePrefix(text, base)) {
        const int digit = ascii::digitValue(byte);
        if (digit >= base) {
            hasStrayBytes = true;
        } else if (number.tag == Tag::Int && number.integer < INT64_MAX / 64) {
            number.integer = number.integer * base + digit;
        } else {
            number = add(multiply(number, intValue(base)), intValue(digit));
        }
    }
    if (hasStrayBytes) {
        deprecate("Invalid characters passed for attempted conversion, these have been ignored");
    }
    return number;
}

String* writeDigits(int64_t number, int base) {
    std::array<char, 64> digits;
    const auto bits = static_cast<uint64_t>(number);
    return newString({digits.data(), std::to_chars(digits.begin(), digits.end(), bits, base).ptr});
}

int baseArgument(Arguments arguments, size_t index) {
    if (arguments.integer(index) < 2 || arguments.integer(index) > 36) {
        arguments.failValue(index, "must be between 2 and 36 (inclusive)");
    }
    return static_cast<int>(arguments.integer(index));
}

} // namespace

HOWDAH_FUNCTION(bindec, "(string $binary_string): int|float") {
    return readDigits(arguments.text(0), 2);
}

HOWDAH_FUNCTION(octdec, "(string $octal_string): int|float") {
    return readDigits(arguments.text(0), 8);
}

HOWDAH_FUNCTION(hexdec, "(string $hex_string): int|float") {
    return readDigits(arguments.text(0), 16);
}

HOWDAH_FUNCTION(decbin, "pure (int $num): string") {
    return writeDigits(arguments.integer(0), 2);
}

HOWDAH_FUNCTION(decoct, "pure (int $num): string") {
    return writeDigits(arguments.integer(0), 8);
}

HOWDAH_FUNCTION(dechex, "pure (int $num): string") {
    return writeDigits(arguments.integer(0), 16);
}

HOWDAH_FUNCTION(base_convert, "(string $num, int $from_base, int $to_base): string") {
    constexpr size_t mostDigits = 64;
    const int from = baseArgument(arguments, 1);
    const int to = baseArgument(arguments, 2);
    const Value number = readDigits(arguments.text(0), from);
    if (number.tag == Tag::Int) {
        return writeDigits(number.integer, to);
    }
    if (std::isinf(number.real)) {
        throwValueError("An infinite value cannot be converted to base ", to);
    }
    std::string digits;
    double rest = number.real;
    while (rest >= 1 && digits.size() < mostDigits) {
        digits.insert(0, 1, ascii::lowerDigits[static_cast<size_t>(std::fmod(rest, to))]);
        rest = std::floor(rest / to);
    }
    return digits;
}

} // namespace howdah::runtime
