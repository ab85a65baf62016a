// Writes ints in decimal, two digits at a time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace howdah::runtime {

/// The length of the lowest int's text.
constexpr size_t longestDecimal = 20;

namespace decimal {

inline constexpr auto digitPairs = [] {
    std::array<char, 200> pairs{};
    for (size_t number = 0; number < 100; ++number) {
        pairs[2 * number] = static_cast<char>('0' + number / 10);
        pairs[2 * number + 1] = static_cast<char>('0' + number % 10);
    }
    return pairs;
}();

inline constexpr auto powersOfTen = [] {
    std::array<uint64_t, 20> powers{1};
    for (size_t exponent = 1; exponent < powers.size(); ++exponent) {
        powers[exponent] = 10 * powers[exponent - 1];
    }
    return powers;
}();

inline size_t digitCount(uint64_t magnitude) {
    // 1233 / 4096 is just below log10(2), so the estimate is right or one too low.
    const size_t estimate = static_cast<size_t>(std::bit_width(magnitude | 1)) * 1233 >> 12;
    return estimate + ((magnitude | 1) >= powersOfTen[estimate] ? 1 : 0);
}

inline void writeDigitsBefore(char* end, uint64_t magnitude) {
    for (; magnitude >= 100; magnitude /= 100) {
        end -= 2;
        std::memcpy(end, &digitPairs[2 * (magnitude % 100)], 2);
    }
    if (magnitude >= 10) {
        std::memcpy(end - 2, &digitPairs[2 * magnitude], 2);
    } else {
        end[-1] = static_cast<char>('0' + magnitude);
    }
}

inline uint64_t magnitudeOf(int64_t number) {
    return number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
}

} // namespace decimal

inline size_t decimalLength(int64_t number) {
    return decimal::digitCount(decimal::magnitudeOf(number)) + (number < 0 ? 1 : 0);
}

/// `length` is what `decimalLength` gives.
inline void writeDecimal(char* text, size_t length, int64_t number) {
    text[0] = '-';
    decimal::writeDigitsBefore(text + length, decimal::magnitudeOf(number));
}

} // namespace howdah::runtime
