// Interval arithmetic in 128 bits, so that overflow shows.
#include "compiler/passes/types/range.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace howdah::passes {

namespace {

__extension__ using Wide = __int128;

constexpr int64_t counterStart = int64_t{1} << 56;
constexpr int64_t counterStep = 8;
constexpr int64_t thresholds[] = {0, int64_t{1} << 31, int64_t{1} << 32, int64_t{1} << 48,
                                  Range::counter};

Arithmetic clampToInt(Wide low, Wide high) {
    const auto clamp = [](Wide value) {
        return static_cast<int64_t>(std::clamp<Wide>(value, Range::lowest, Range::highest));
    };
    return {Range::between(clamp(low), clamp(high)), low < Range::lowest || high > Range::highest};
}

/// The next threshold for an upper bound that grew. A small step past a threshold suggests a
/// counter.
Wide widenBound(Wide old, Wide grown) {
    if (old > 0 && grown - old <= counterStep && grown < counterStart &&
        std::ranges::count(thresholds, old) != 0) {
        return Range::counter;
    }
    const int64_t* threshold = std::ranges::lower_bound(thresholds, grown, std::less());
    return threshold == std::end(thresholds) ? Wide{Range::highest} + 1 : *threshold;
}

/// Adding a step to a counter leaves its bound as it is.
Arithmetic keepCounter(Arithmetic sum, Range value, Range step) {
    if (step.low >= -counterStep && step.high <= counterStep) {
        sum.range.high = value.high == Range::counter ? value.high : sum.range.high;
        sum.range.low = value.low == -Range::counter ? value.low : sum.range.low;
    }
    return sum;
}

bool isShiftCount(Range range) {
    return range.low >= 0 && range.high < 64;
}

} // namespace

Range Range::between(int64_t low, int64_t high) {
    return {low < -counterStart && low >= -counter ? -counter - 1 : low,
            high > counterStart && high <= counter ? counter + 1 : high};
}

Range Range::operator|(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
}

Range Range::operator&(Range other) const {
    const Range both{std::max(low, other.low), std::min(high, other.high)};
    return both.isEmpty() ? Range() : both;
}

Range Range::widenedBy(Range other) const {
    Range result = *this | other;
    if (isEmpty()) {
        return result;
    }
    if (result.high > high) {
        result.high = static_cast<int64_t>(std::min<Wide>(widenBound(high, result.high), highest));
    }
    if (result.low < low) {
        result.low = static_cast<int64_t>(-widenBound(-Wide{low}, -Wide{result.low}));
    }
    return result;
}

Range Range::below(bool orEqual) const {
    const bool keepsBound = orEqual || high == counter || high == lowest;
    return {lowest, keepsBound ? high : between(lowest, high - 1).high};
}

Range Range::above(bool orEqual) const {
    const bool keepsBound = orEqual || low == -counter || low == highest;
    return {keepsBound ? low : between(low + 1, highest).low, highest};
}

Arithmetic addRanges(Range left, Range right) {
    const Arithmetic sum = clampToInt(Wide{left.low} + right.low, Wide{left.high} + right.high);
    return keepCounter(keepCounter(sum, left, right), right, left);
}

Arithmetic subtractRanges(Range left, Range right) {
    return keepCounter(clampToInt(Wide{left.low} - right.high, Wide{left.high} - right.low), left,
                       right);
}

Arithmetic multiplyRanges(Range left, Range right) {
    const auto [low, high] =
        std::minmax({Wide{left.low} * right.low, Wide{left.low} * right.high,
                     Wide{left.high} * right.low, Wide{left.high} * right.high});
    return clampToInt(low, high);
}

Range quotientRange(Range left, Range right) {
    if (right.low <= 0) {
        return Range::all();
    }
    return Range::between(std::min(left.low / right.low, left.low / right.high),
                          std::max(left.high / right.low, left.high / right.high));
}

Range remainderRange(Range left, Range right) {
    if (left.isSingle() && right.isSingle() && right.low > 0) {
        return Range::between(left.low % right.low, left.low % right.low);
    }
    const Wide largest = std::max({-Wide{right.low}, Wide{right.high}, Wide{1}}) - 1;
    return clampToInt(std::clamp<Wide>(left.low, -largest, 0),
                      std::clamp<Wide>(left.high, 0, largest))
        .range;
}

Range andRange(Range left, Range right) {
    if (left.low < 0 && right.low < 0) {
        return Range::all();
    }
    return Range::between(0, std::min(left.low < 0 ? Range::highest : left.high,
                                      right.low < 0 ? Range::highest : right.high));
}

Range orRange(Range left, Range right) {
    const auto bits =
        static_cast<uint64_t>(std::max({left.high, right.high, ~left.low, ~right.low, int64_t{0}}));
    const auto mask = static_cast<int64_t>(std::bit_ceil(bits + 1) - 1);
    return Range::between(left.low < 0 || right.low < 0 ? ~mask : 0, mask);
}

Range shiftLeftRange(Range left, Range right) {
    if (!isShiftCount(right) || right.high == 63) {
        return Range::all();
    }
    const Arithmetic product =
        multiplyRanges(left, {int64_t{1} << right.low, int64_t{1} << right.high});
    return product.mayOverflow ? Range::all() : product.range;
}

Range shiftRightRange(Range left, Range right) {
    const Range counts = isShiftCount(right) ? right : Range{0, 63};
    return Range::between(std::min(left.low >> counts.low, left.low >> counts.high),
                          std::max(left.high >> counts.low, left.high >> counts.high));
}

} // namespace howdah::passes
