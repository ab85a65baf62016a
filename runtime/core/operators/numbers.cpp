// Numbers as text and text as numbers.
#include "runtime/core/operators/numbers.h"

#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/operators/short_floats.h"
#include "runtime/core/operators/short_numbers.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace howdah::runtime {
namespace {

/// No float has more significant digits that PHP prints.
constexpr int mostSignificantDigits = 500;

bool isSign(char byte) {
    return byte == '-' || byte == '+';
}

/// `numeral` has a float's syntax, with no plus sign.
double readReal(std::string_view numeral) {
    double real = 0;
    if (std::from_chars(numeral.begin(), numeral.end(), real).ec != std::errc()) {
        // Only strtod tells an overflow from an underflow.
        return std::strtod(std::string(numeral).c_str(), nullptr);
    }
    return real;
}

size_t skipExponent(std::string_view text, size_t index) {
    if (ascii::toLower(ascii::at(text, index)) != 'e') {
        return index;
    }
    const size_t digits = index + (isSign(ascii::at(text, index + 1)) ? 2 : 1);
    return ascii::isDigit(ascii::at(text, digits)) ? ascii::skip(text, digits, ascii::isDigit)
                                                   : index;
}

std::string formatExponential(const DecimalDigits& decimal) {
    const int exponent = decimal.point - 1;
    const std::string fraction = decimal.digits.size() > 1 ? decimal.digits.substr(1) : "0";
    return decimal.digits.substr(0, 1) + "." + fraction + (exponent < 0 ? "E-" : "E+") +
           std::to_string(std::abs(exponent));
}

std::string formatPositional(DecimalDigits decimal) {
    if (decimal.point <= 0) {
        return "0." + std::string(static_cast<size_t>(-decimal.point), '0') + decimal.digits;
    }
    const auto point = static_cast<size_t>(decimal.point);
    if (point >= decimal.digits.size()) {
        decimal.digits.resize(point, '0');
    } else {
        decimal.digits.insert(point, 1, '.');
    }
    return std::move(decimal.digits);
}

} // namespace

NumericPrefix parseNumericPrefix(std::string_view text) {
    if (const Value number = parseShortNumber(text); number.tag != Tag::Undefined) {
        return {number, true, false, text.size()};
    }
    const size_t sign = ascii::skip(text, 0, ascii::isSpace);
    const size_t digits = sign + (isSign(ascii::at(text, sign)) ? 1 : 0);
    const size_t integerEnd = ascii::skip(text, digits, ascii::isDigit);
    const bool hasPoint = ascii::at(text, integerEnd) == '.';
    if (integerEnd == digits && !(hasPoint && ascii::isDigit(ascii::at(text, digits + 1)))) {
        return {};
    }
    const size_t end = skipExponent(
        text, hasPoint ? ascii::skip(text, integerEnd + 1, ascii::isDigit) : integerEnd);
    const size_t start = text[sign] == '+' ? digits : sign;
    const std::string_view numeral = text.substr(start, end - start);
    const bool isWhole = ascii::skip(text, end, ascii::isSpace) == text.size();
    int64_t integer = 0;
    if (end == integerEnd &&
        std::from_chars(numeral.begin(), numeral.end(), integer).ec == std::errc()) {
        return {intValue(integer), isWhole, false, end};
    }
    return {floatValue(readReal(numeral)), isWhole, end == integerEnd, end};
}

int64_t saturateFloatToInt(double real) {
    if (fitsInt(real)) {
        return static_cast<int64_t>(real);
    }
    if (!std::isfinite(real)) {
        return 0;
    }
    return real > 0 ? std::numeric_limits<int64_t>::max() : std::numeric_limits<int64_t>::min();
}

int64_t stringToInt(std::string_view text) {
    if (const Value number = parseShortNumber(text); number.tag == Tag::Int) {
        return number.integer;
    }
    const Value number = parseNumericPrefix(text).number;
    return number.tag == Tag::Float ? saturateFloatToInt(number.real) : number.integer;
}

double stringToFloat(std::string_view text) {
    const Value number = parseNumericPrefix(text).number;
    if (number.tag == Tag::Int && number.integer == 0) {
        return text[ascii::skip(text, 0, ascii::isSpace)] == '-' ? -0.0 : 0.0;
    }
    return number.tag == Tag::Undefined ? 0 : realOf(number);
}

int64_t wrapFloatToInt(double real) {
    if (fitsInt(real)) {
        return static_cast<int64_t>(real);
    }
    if (!std::isfinite(real)) {
        return 0;
    }
    const auto magnitude = static_cast<uint64_t>(std::fmod(std::fabs(real), 0x1p64));
    return static_cast<int64_t>(real < 0 ? 0 - magnitude : magnitude);
}

String* intToString(int64_t number) {
    const size_t length = decimalLength(number);
    if (length == 1) {
        return byteString(static_cast<unsigned char>('0' + number));
    }
    String* text = allocateString(length);
    writeDecimal(bytesOf(text), length, number);
    return text;
}

String* floatToString(double real) {
    return newString(formatFloat(real, floatPrecision));
}

DecimalDigits decimalDigits(double real, int precision) {
    std::array<char, mostSignificantDigits + 16> buffer;
    constexpr auto form = std::chars_format::scientific;
    const double magnitude = std::fabs(real);
    const int decimals = std::clamp(precision, 1, mostSignificantDigits) - 1;
    const char* end =
        precision < 0 ? std::to_chars(buffer.begin(), buffer.end(), magnitude, form).ptr
                      : std::to_chars(buffer.begin(), buffer.end(), magnitude, form, decimals).ptr;
    const std::string_view text(buffer.data(), end);
    const size_t marker = text.rfind('e');
    int exponent = 0;
    std::from_chars(&text[marker + 2], end, exponent);

    DecimalDigits decimal{std::string(1, text[0]),
                          (text[marker + 1] == '-' ? -exponent : exponent) + 1};
    if (marker > 2) {
        const std::string_view fraction = text.substr(2, marker - 2);
        decimal.digits += fraction.substr(0, fraction.find_last_not_of('0') + 1);
    }
    return decimal;
}

std::string formatFloat(double real, int precision) {
    // With more than 15 digits, the error of the nearest float begins to show.
    if (!std::signbit(real) && (precision < 0 || (precision >= 12 && precision <= 15))) {
        if (std::optional<std::string> text = formatShortQuickly(real)) {
            return std::move(*text);
        }
    }
    if (std::isnan(real)) {
        return "NAN";
    }
    if (std::isinf(real)) {
        return real < 0 ? "-INF" : "INF";
    }
    DecimalDigits decimal = decimalDigits(real, precision);
    const int widest = precision < 0 ? 17 : std::max(precision, 1);
    const bool isExtreme = decimal.point < -3 || decimal.point > widest;
    std::string text =
        isExtreme ? formatExponential(decimal) : formatPositional(std::move(decimal));
    if (std::signbit(real)) {
        text.insert(0, 1, '-');
    }
    return text;
}

std::string exportFloat(double real) {
    const std::string text = formatFloat(real, serializePrecision);
    return std::isfinite(real) && text.find('.') == std::string::npos ? text + ".0" : text;
}

} // namespace howdah::runtime
