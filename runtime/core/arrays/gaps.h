// Keeps an array in compact form while its int keys ascend and few of them are missing.
#pragma once

#include "runtime/core/arrays/storage.h"

namespace howdah::runtime {

/// The values and gaps of an array that `hasGaps`.
inline std::span<Value> gappedValues(const Array* array) {
    return {array->values, static_cast<size_t>(array->nextKey)};
}

/// Adds an absent key to an array that is no hash. It gives null, and changes nothing, if the key
/// is out of order or would leave too many gaps.
Value* addBesideGaps(Array* array, int64_t key, Value value);

/// Removes an element of an array that is no hash. It gives Undefined, and changes nothing, if the
/// array had better become one.
Value takeLeavingGap(Array* array, int64_t key);

/// Turns a list, or keeps a list with gaps, with room for this many values and gaps.
void reserveWithGaps(Array* array, size_t capacity);

} // namespace howdah::runtime
