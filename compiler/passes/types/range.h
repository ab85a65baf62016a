// The ints that a value may be, and arithmetic on such intervals.
#pragma once

#include <cstdint>
#include <limits>

namespace howdah::passes {

struct Range {
    static constexpr int64_t lowest = std::numeric_limits<int64_t>::min();
    static constexpr int64_t highest = std::numeric_limits<int64_t>::max();
    /// As a bound, this marks a counter: an int that started below 2^56 and moves only by small
    /// steps. No run is long enough to step it to 2^60, so a further step keeps the bound.
    static constexpr int64_t counter = int64_t{1} << 60;

    /// No string is longer, and no array or built-in collection is larger.
    static constexpr int64_t largestSize = int64_t{1} << 48;

    int64_t low = highest;
    int64_t high = lowest;

    static constexpr Range all() { return {lowest, highest}; }
    /// Never makes a counter's bound by accident.
    static Range between(int64_t low, int64_t high);

    bool isEmpty() const { return low > high; }
    bool isSingle() const { return low == high; }
    bool contains(int64_t value) const { return low <= value && value <= high; }
    bool operator==(const Range&) const = default;

    Range operator|(Range other) const;
    Range operator&(Range other) const;
    /// Holds both, and can grow this way only a few times.
    Range widenedBy(Range other) const;

    /// The ints below, or above, some int of this range.
    Range below(bool orEqual) const;
    Range above(bool orEqual) const;
};

struct Arithmetic {
    Range range; ///< Of the results that fit.
    bool mayOverflow = false;
};

Arithmetic addRanges(Range left, Range right);
Arithmetic subtractRanges(Range left, Range right);
Arithmetic multiplyRanges(Range left, Range right);
Range quotientRange(Range left, Range right);
Range remainderRange(Range left, Range right);
Range andRange(Range left, Range right);
/// Also for exclusive or.
Range orRange(Range left, Range right);
Range shiftLeftRange(Range left, Range right);
Range shiftRightRange(Range left, Range right);

} // namespace howdah::passes
