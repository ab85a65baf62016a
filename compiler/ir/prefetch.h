// Hides the wait for memory in a scan of a function that has outgrown the processor's caches.
#pragma once

#include "compiler/ir/module.h"

#include <algorithm>
#include <span>

namespace howdah::ir {

/// Asks for the instructions of a block that a scan will soon reach. Each block's lie apart, so the
/// processor cannot guess where. Most orders of blocks follow their indexes for long stretches.
inline void prefetchAfter(const Function& function, const Block& current) {
    constexpr size_t blocksAhead = 6;
    constexpr size_t mostBytes = 2048;
    constexpr size_t cacheLine = 64;
    const size_t index = &current - function.blocks.data() + blocksAhead;
    if (index < function.blocks.size()) {
        const auto bytes = std::as_bytes(std::span(function.blocks[index].instructions));
        for (size_t at = 0; at < std::min(bytes.size(), mostBytes); at += cacheLine) {
            __builtin_prefetch(&bytes[at]);
        }
    }
}

} // namespace howdah::ir
