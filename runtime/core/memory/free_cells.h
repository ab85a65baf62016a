// Allocation for code that must not call out, and has another way when no cell is free.
#pragma once

#include "runtime/core/memory/heap.h"

namespace howdah::runtime {

/// `size` is a multiple of 8. A watched heap must see every block, so it has no free cells.
inline bool hasFreeCell(size_t size) noexcept {
    return size < smallHeap.sizeBound && smallHeap.lists[size / 8] != nullptr && !heapIsWatched;
}

inline void* takeFreeCell(size_t size) noexcept {
    FreeCell* cell = smallHeap.lists[size / 8];
    smallHeap.lists[size / 8] = cell->next;
    smallHeap.bytesInUse += size;
    // Blocks come in runs, and the next free cell is seldom in the cache.
    __builtin_prefetch(cell->next, 1);
    return cell;
}

} // namespace howdah::runtime
