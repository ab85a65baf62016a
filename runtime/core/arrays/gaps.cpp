// Adds to and removes from lists with gaps.
#include "runtime/core/arrays/gaps.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace howdah::runtime {

namespace {

/// A longer run of gaps at the end would slow down each search for the last element.
constexpr size_t longestTrailingGap = 16;

bool areGaps(std::span<const Value> values) {
    return std::ranges::all_of(values, [](Value value) { return value.tag == Tag::Undefined; });
}

/// A bucket takes as much memory as two and a half values.
bool isWorthGaps(const Array* array, size_t end) {
    constexpr size_t freeGaps = 8;
    return end <= freeGaps + 3 * size_t{arraySize(array)} && end < maxArraySize;
}

/// Whether PHP keeps the array packed, which shows in the next key after `fillTrailingGap`.
bool staysPackedInPhp(const Array* array, size_t index) {
    constexpr size_t leastSize = 8;
    const size_t size = std::max(leastSize, std::bit_ceil(static_cast<size_t>(arrayEnd(array))));
    return index < size || (index / 2 < size && size / 2 < arraySize(array));
}

/// Only a hash moves the cursor and the loops back when its last element goes.
bool isBeingWalked(const Array* array) {
    return array->cursor != 0 || array->iterators != 0;
}

/// Elements are walked in order of insertion, so a gap can be filled only after the last one.
Value* fillTrailingGap(Array* array, size_t key, Value value) {
    const std::span<Value> rest = gappedValues(array).subspan(key);
    if (rest.size() > longestTrailingGap || !areGaps(rest) || isBeingWalked(array)) {
        return nullptr;
    }
    // As in PHP's packed arrays, the next key goes back to just after this one.
    array->nextKey = static_cast<int64_t>(key) + 1;
    if (++array->header.extra == array->nextKey) {
        array->header.info &= ~abi::gappedFlag;
        array->listSize = static_cast<uint32_t>(std::exchange(array->nextKey, 0));
        array->listCapacity = std::exchange(array->bucketMask, 0);
    }
    rest.front() = value;
    if (array->values[0].tag == Tag::Undefined) {
        array->values[0] = undefinedValue(); // It may have remembered a later first element.
    }
    return rest.data();
}

} // namespace

void reserveWithGaps(Array* array, size_t capacity) {
    if (hasGaps(array)) {
        if (capacity <= array->bucketMask) {
            return;
        }
        // For a moment it passes as a list, to grow as one.
        array->header.info &= ~abi::gappedFlag;
        array->listSize = static_cast<uint32_t>(std::exchange(array->nextKey, 0));
        array->listCapacity = array->bucketMask;
    } else if (const auto shifted = static_cast<uint32_t>(std::exchange(array->nextKey, 0))) {
        std::memmove(array->values - shifted, array->values, array->listSize * sizeof(Value));
        array->values -= shifted;
        array->listCapacity += shifted;
    }
    reserveList(array, capacity);
    array->header.info |= abi::gappedFlag;
    array->nextKey = std::exchange(array->listSize, 0);
    array->bucketMask = std::exchange(array->listCapacity, 0);
}

Value* addBesideGaps(Array* array, int64_t key, Value value) {
    const auto index = static_cast<size_t>(key);
    const size_t end = arrayEnd(array);
    if (index < end) {
        return fillTrailingGap(array, index, value);
    }
    if (!hasGaps(array) || index >= array->bucketMask) {
        if (key < 0 || (index >= array->listCapacity &&
                        !(isWorthGaps(array, index) && staysPackedInPhp(array, index)))) {
            return nullptr;
        }
        reserveWithGaps(array, index + 1);
    }
    std::fill(array->values + end, array->values + index, undefinedValue());
    array->nextKey = key + 1;
    ++array->header.extra;
    array->values[index] = value;
    return &array->values[index];
}

Value takeLeavingGap(Array* array, int64_t key) {
    if (isBeingWalked(array)) {
        return undefinedValue();
    }
    const std::span<Value> values(array->values, arrayEnd(array));
    const Value value = std::exchange(values[key], undefinedValue());
    if (values.size() >= longestTrailingGap && areGaps(values.last(longestTrailingGap))) {
        return std::exchange(values[key], value);
    }
    reserveWithGaps(array, 0);
    --array->header.extra;
    return value;
}

} // namespace howdah::runtime
