// Keeps a container in one piece while user code may run in the middle of an access to it.
#pragma once

#include "runtime/core/values/handles.h"

namespace howdah::runtime {

/// Holds a count for a scope. A pinned array counts as shared, so whoever writes to it meanwhile
/// gets a copy, and pointers to its elements stay valid. Unlike a handle, it does not make the
/// block a possible root, since the block has lost no holder.
class Pin {
public:
    /// `block` may be null.
    explicit Pin(Header* block) : block(block) {
        if (block != nullptr) {
            retain(block);
            countAtStart = block->count;
        }
    }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin() {
        if (block == nullptr) {
            return;
        }
        if (isUndisturbed() && !heapIsWatched) {
            --block->count;
        } else {
            release(block);
        }
    }

    /// Whether the block has as many holders as it had. If not, PHP abandons a write to it.
    bool isUndisturbed() const { return block->count == countAtStart; }
    bool isLastHolder() const { return block->count == 1; }

private:
    Header* block;
    int64_t countAtStart = 0;
};

} // namespace howdah::runtime
