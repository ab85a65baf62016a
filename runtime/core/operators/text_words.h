// Handles short text eight bytes at a time, as words whose lowest byte comes first.
#pragma once

#include "runtime/core/values/string.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace howdah::runtime {

static_assert(std::endian::native == std::endian::little);

constexpr size_t wordBytes = sizeof(uint64_t);

constexpr uint64_t repeatedByte(uint8_t byte) {
    return 0x0101010101010101 * uint64_t{byte};
}

/// The eight bytes before `end`. They may start in the string's header, but never pass its end.
inline uint64_t wordBefore(const String* string, size_t end) {
    uint64_t word = 0;
    std::memcpy(&word, bytesOf(string) + end - wordBytes, wordBytes);
    return word;
}

/// From one to eight of a string's bytes, and zeros after them.
inline uint64_t wordAt(const String* string, size_t offset, size_t count) {
    return wordBefore(string, offset + count) >> (8 * (wordBytes - count));
}

/// The difference of the first bytes that differ, or else -1, 0 or 1 by the lengths.
inline int stringDifference(const String* left, const String* right) {
    const size_t common = std::min(left->length, right->length);
    for (size_t done = 0; done < common; done += wordBytes) {
        const size_t count = std::min(wordBytes, common - done);
        const uint64_t first = wordAt(left, done, count);
        const uint64_t second = wordAt(right, done, count);
        if (first != second) {
            const int shift = std::countr_zero(first ^ second) / 8 * 8;
            return static_cast<uint8_t>(first >> shift) - static_cast<uint8_t>(second >> shift);
        }
    }
    return static_cast<int>(left->length > right->length) -
           static_cast<int>(left->length < right->length);
}

/// Bit n says whether byte n of the word is this one.
inline uint64_t positionsInWord(uint64_t word, char byte) {
    constexpr uint64_t lowBits = repeatedByte(0x7f);
    const uint64_t difference = word ^ repeatedByte(static_cast<uint8_t>(byte));
    const uint64_t topBitsOfZeros = ~(((difference & lowBits) + lowBits) | difference | lowBits);
    // The product gathers the eight top bits in its highest byte.
    return topBitsOfZeros * 0x0002040810204081 >> 56;
}

struct ShortText {
    uint64_t word; ///< Zeros follow the text.
    size_t length;
};

/// The numbers below this have a `shortDecimal`.
constexpr uint64_t shortDecimalBound = 10'000'000;

/// Halves the number three times over, in all lanes of a word at once, with no branch on its size.
inline ShortText shortDecimal(uint64_t number) {
    const uint64_t fours = number / 10000 | number % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    const uint64_t digits = tens | (twos - 10 * tens) << 8;
    const size_t leadingZeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
    return {(digits | repeatedByte('0')) >> (8 * leadingZeros), wordBytes - leadingZeros};
}

} // namespace howdah::runtime
