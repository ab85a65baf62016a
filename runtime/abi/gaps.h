// The third form of an array: a list with gaps, such as a table that is filled from index 1.
#pragma once

#include <cstdint>

namespace howdah::abi {

/// The bit of `Header::info` for an array whose `values` are indexed by key, and Undefined where a
/// key is missing. `nextKey` is their number and `bucketMask` their capacity. `listSize`,
/// `listCapacity` and `bucketsUsed` are zero, so the tests for a list's or a hash's element fail.
constexpr uint32_t gappedFlag = 1U << 10;

} // namespace howdah::abi
