// Numbers as text and text as numbers, by PHP's rules. Nothing here warns or throws.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// The number that some text starts with, after any white space.
struct NumericPrefix {
    Value number = undefinedValue(); ///< An int, a float, or Undefined if there is none.
    bool isWhole = false;            ///< Only white space follows: the text is numeric.
    bool overflowed = false;         ///< It is written as an int, but only fits a float.
    size_t length = 0;               ///< Up to the end of the number.
};

NumericPrefix parseNumericPrefix(std::string_view text);

/// The int or float of a numeric string, and Undefined for any other.
inline Value parseNumeric(std::string_view text) {
    const NumericPrefix prefix = parseNumericPrefix(text);
    return prefix.isWhole ? prefix.number : undefinedValue();
}

/// The value of a string's numeric prefix, or zero.
int64_t stringToInt(std::string_view text);
double stringToFloat(std::string_view text);

/// False for NAN too.
constexpr bool fitsInt(double real) {
    return real >= -0x1p63 && real < 0x1p63;
}

/// Truncates, modulo 2^64. NAN and the infinities give zero.
int64_t wrapFloatToInt(double real);

/// Truncates, and stops at the ends of the range. NAN and the infinities give zero.
int64_t saturateFloatToInt(double real);

/// An int or float as a float.
inline double realOf(Value number) {
    return number.tag == Tag::Int ? static_cast<double>(number.integer) : number.real;
}

/// Each result is owned.
String* intToString(int64_t number);
String* floatToString(double real);

/// As `echo` would print it with this `precision`: `1`, `0.1`, `1.0E+25`, `-INF`.
std::string formatFloat(double real, int precision = -1);

/// As var_export prints it: with `serialize_precision`, and `.0` after a whole number.
std::string exportFloat(double real);

/// The significant digits of a finite float's magnitude, without trailing zeros.
struct DecimalDigits {
    std::string digits; ///< "0" for zero.
    int point = 0;      ///< How many of them stand before the decimal point; it may be negative.
};

/// At most `precision` digits, correctly rounded, or for -1 the fewest that identify the float.
DecimalDigits decimalDigits(double real, int precision);

} // namespace howdah::runtime
