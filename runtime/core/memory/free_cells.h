// Allocation for code that must not call out, and has another way when no cell is free.
#pragma once

#include "runtime/core/memory/heap.h"

namespace howdah::runtime {

/// `size` is a multiple of 8. A watched heap must see every block, so it has no free cells.
inline bool hasFreeCell(size_t size) noexcept {
    return size < smallHeap.sizeBound && smallHeap.lists[size / 8] != nullptr && !heapIsWatched;
}

/// A structure is built and freed in one sweep, and a free list hands its cells out backwards. So
/// the cells that come next mostly lie a little below, where following the list would find them too
/// late.
inline void prefetchCellsBelow(const void* cell) noexcept {
    constexpr size_t cacheLine = 64;
    const uintptr_t ahead = reinterpret_cast<uintptr_t>(cell) - 40 * cacheLine;
    __builtin_prefetch(reinterpret_cast<const void*>(ahead), 1);
    __builtin_prefetch(reinterpret_cast<const void*>(ahead + cacheLine), 1);
}

inline void* takeFreeCell(size_t size) noexcept {
    FreeCell* cell = smallHeap.lists[size / 8];
    smallHeap.lists[size / 8] = cell->next;
    smallHeap.bytesInUse += size;
    // Blocks come in runs, and the next free cell is seldom in the cache.
    __builtin_prefetch(cell->next, 1);
    return cell;
}

/// For an array or object, which is often part of a large structure.
inline void* takeContainerCell(size_t size) noexcept {
    void* cell = takeFreeCell(size);
    prefetchCellsBelow(cell);
    return cell;
}

} // namespace howdah::runtime
