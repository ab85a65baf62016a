// Skips the scalars at the start of a list, for copying and freeing lists of numbers.
#pragma once

#include "runtime/core/values/handles.h"

#include <span>

namespace howdah::runtime {

/// No value before this index is counted. It may lie a few values before the first that is.
[[gnu::always_inline]] inline size_t firstCounted(std::span<const Value> values) {
    constexpr size_t group = 8;
    constexpr uint64_t countedBit = 8;
    // Adding this carries each counted tag, and no other, into that bit.
    constexpr uint64_t offset = countedBit - static_cast<uint64_t>(Tag::String);
    size_t index = 0;
    for (; index + group <= values.size(); index += group) {
        uint64_t bits = 0;
        for (const Value& value : values.subspan(index).first<group>()) {
            bits |= static_cast<uint64_t>(value.tag) + offset;
        }
        if (bits >= countedBit) {
            break;
        }
    }
    return index;
}

} // namespace howdah::runtime
