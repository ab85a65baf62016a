// Prints the floats that programs mostly have, such as prices, with int arithmetic.
#pragma once

#include "runtime/core/operators/decimal.h"

#include <cmath>
#include <optional>
#include <string>

namespace howdah::runtime {

/// The text of `scaled` / 10^`decimals`, with that many decimals.
inline std::string formatScaled(uint64_t scaled, size_t decimals) {
    const size_t digits = std::max(decimal::digitCount(scaled), decimals + 1);
    std::array<char, longestDecimal + 1> text;
    text.fill('0');
    decimal::writeDigitsBefore(text.data() + digits, scaled);
    if (decimals == 0) {
        return {text.data(), digits};
    }
    for (size_t at = digits; at > digits - decimals; --at) {
        text[at] = text[at - 1];
    }
    text[digits - decimals] = '.';
    return {text.data(), digits + 1};
}

/// A magnitude rounded to this many decimals, unless it is large or too near a tie to tell.
inline std::optional<std::string> formatFixedQuickly(double magnitude, int decimals) {
    if (decimals < 0 || decimals > 12) {
        return std::nullopt;
    }
    // Below 2^45 the product is off by less than 0.002.
    const double scaled = magnitude * static_cast<double>(decimal::powersOfTen[decimals]);
    if (!std::isless(scaled, 0x1p45)) {
        return std::nullopt;
    }
    const auto below = static_cast<int64_t>(scaled);
    const double excess = scaled - static_cast<double>(below);
    if (std::fabs(excess - 0.5) < 0.01) {
        return std::nullopt;
    }
    return formatScaled(below + (excess > 0.5 ? 1 : 0), decimals);
}

/// The shortest text of a magnitude that is the nearest float to a number with at most nine digits
/// before the point and three after it. Twelve or more significant digits print the same.
inline std::optional<std::string> formatShortQuickly(double magnitude) {
    if (!std::isless(magnitude, 1e9)) {
        return std::nullopt;
    }
    int64_t scaled = std::llrint(magnitude * 1000);
    if (static_cast<double>(scaled) / 1000 != magnitude) {
        return std::nullopt;
    }
    size_t decimals = 3;
    for (; decimals > 0 && scaled % 10 == 0; --decimals) {
        scaled /= 10;
    }
    return formatScaled(scaled, decimals);
}

} // namespace howdah::runtime
