// The program's random numbers, in PHP's sequence for a given seed.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/random/twister.h"

#include <cstdint>
#include <functional>
#include <limits>

namespace howdah::runtime {

/// A number from `least` to `most`, both included, from the generator that `mt_srand` seeds.
int64_t randomInRange(int64_t least, int64_t most);

/// These come from the system, and leave the seeded sequence alone.
void fillSecurely(char* bytes, size_t count);
uint64_t secureBits();

/// From 0 to below 1.
inline double fractionOfBits(uint64_t bits) {
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

inline double secureFraction() {
    return fractionOfBits(secureBits());
}

/// For the seed and the mode that are the first two arguments.
Twister twisterOfArguments(Arguments arguments);

inline uint64_t widthOfRange(int64_t least, int64_t most) {
    return static_cast<uint64_t>(most) - static_cast<uint64_t>(least);
}

inline int64_t offsetFrom(int64_t least, uint64_t offset) {
    return static_cast<int64_t>(static_cast<uint64_t>(least) + offset);
}

/// Counts a draw that was of no use, and throws if there have been too many.
void countRejectedDraw(int& rejected);

/// From 0 to `most`. Draws in the last, partial run of the range are rejected.
template <typename Bits, typename Draw>
Bits drawUpTo(Bits most, Draw draw) {
    constexpr Bits all = std::numeric_limits<Bits>::max();
    Bits bits = draw();
    const Bits count = most + 1;
    if ((count & most) == 0) {
        return bits & most;
    }
    // Only a draw among the last `count` can be rejected, so most need no second division.
    for (int rejected = 0; bits >= all - count && bits > all - all % count - 1; bits = draw()) {
        countRejectedDraw(rejected);
    }
    return bits % count;
}

/// Draws as `randomInRange` does.
using RangeDraw = std::function<int64_t(int64_t least, int64_t most)>;

/// Each result is owned.
Value shuffledList(Array* array, const RangeDraw& draw);
String* shuffledBytes(std::string_view bytes, const RangeDraw& draw);
/// A list of keys of the first argument, as many as the second says.
Array* pickKeys(Arguments arguments, const RangeDraw& draw);

} // namespace howdah::runtime
