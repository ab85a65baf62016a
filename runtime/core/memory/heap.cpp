// The slow side of the allocator: refilling the size classes, large sizes and the memory limit.
#include "runtime/core/memory/heap.h"

#include "runtime/abi/sanitizer.h"
#include "runtime/core/memory/accounting.h"
#include "runtime/core/memory/chunks.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/output_buffers.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

namespace howdah::runtime {

constinit SmallHeap smallHeap = {.sizeBound = abi::isSanitized ? 0 : largestSmallSize + 1};

namespace {

/// An empty size class gets this many bytes of cells at once. The limit is tested only then.
constexpr size_t runSize = 4096;
/// What the shutdown functions may still use once the limit has been reported.
constexpr size_t emergencyAllowance = size_t{8} << 20;

size_t memoryLimit = defaultMemoryLimit;
size_t allowance = 0;
size_t peakBytes = 0;
char* chunkNext = nullptr;
char* chunkEnd = nullptr;
void* keptBuffer = nullptr;

[[noreturn]] void reportOutOfMemory(size_t size) {
    discardOutputBuffers();
    fatal("Out of memory (allocated ", smallHeap.bytesInUse, " bytes) (tried to allocate ",
          std::to_string(size), " bytes)");
}

void freeKeptBuffer() {
    std::free(std::exchange(keptBuffer, nullptr));
}

void addChunk() {
    freeKeptBuffer();
    const std::span<char> chunk = takeChunk();
    if (chunk.empty()) {
        reportOutOfMemory(hugePageSize);
    }
    chunkNext = chunk.data();
    chunkEnd = chunkNext + chunk.size();
}

void refill(size_t words) {
    const size_t cellSize = std::max<size_t>(words, 1) * 8;
    const size_t cellCount = runSize / cellSize;
    if (static_cast<size_t>(chunkEnd - chunkNext) < runSize) {
        addChunk();
    }
    FreeCell** link = &smallHeap.lists[words];
    for (size_t index = 0; index < cellCount; ++index, chunkNext += cellSize) {
        *link = reinterpret_cast<FreeCell*>(chunkNext);
        link = &(*link)->next;
    }
    *link = nullptr;
}

/// By default malloc hands large buffers back at once, and a loop then faults them in again.
void keepLargeBuffers(size_t size) {
    constexpr int retainedSize = 32 << 20;
    static bool isTuned = false;
    if (size >= (size_t{64} << 10) && !std::exchange(isTuned, true)) {
        mallopt(M_MMAP_THRESHOLD, retainedSize);
        mallopt(M_TRIM_THRESHOLD, 4 * retainedSize);
    }
}

/// A loop that makes a huge array of a slightly different size each time would soon outgrow the
/// hole that the last one left, and have the system clear new pages. So such a buffer gets spare
/// room, which costs only addresses, and is kept until the next large allocation.
bool isWorthKeeping(size_t size) {
    return !abi::isSanitized && size >= 2 * hugePageSize && size <= 32 * hugePageSize;
}

void* allocateLarge(size_t size) {
    void* kept = std::exchange(keptBuffer, nullptr);
    if (kept != nullptr && size <= malloc_usable_size(kept) &&
        size > malloc_usable_size(kept) / 2) {
        return kept;
    }
    std::free(kept);
    return std::malloc(isWorthKeeping(size) ? size + size / 2 : std::max<size_t>(size, 1));
}

void* resizeLarge(void* memory, size_t oldSize, size_t newSize) {
    if (newSize > oldSize) {
        requireMemory(newSize - oldSize);
    }
    keepLargeBuffers(newSize);
    if (memory != nullptr) {
        freeKeptBuffer();
    }
    void* resized = memory == nullptr ? allocateLarge(newSize)
                                      : std::realloc(memory, std::max<size_t>(newSize, 1));
    if (resized == nullptr) {
        reportOutOfMemory(newSize);
    }
    preferHugePages(resized, newSize);
    smallHeap.bytesInUse += newSize - oldSize;
    peakBytes = std::max(peakBytes, smallHeap.bytesInUse);
    return resized;
}

} // namespace

bool fitsMemoryLimit(size_t size) noexcept {
    const size_t charged = smallHeap.bytesInUse - std::min(smallHeap.bytesInUse, allowance);
    return size <= memoryLimit && charged <= memoryLimit - size;
}

void requireMemory(size_t size) noexcept {
    if (fitsMemoryLimit(size)) {
        return;
    }
    allowance += emergencyAllowance;
    discardOutputBuffers();
    fatal("Allowed memory size of ", std::to_string(memoryLimit),
          " bytes exhausted (tried to allocate ", std::to_string(size), " bytes)");
}

void* allocateSlowly(size_t size) noexcept {
    if (size >= smallHeap.sizeBound) {
        return resizeLarge(nullptr, 0, size);
    }
    requireMemory(runSize);
    refill((size + 7) / 8);
    peakBytes = std::max(peakBytes, smallHeap.bytesInUse);
    return allocate(size);
}

void deallocateSlowly(void* memory, size_t size) noexcept {
    smallHeap.bytesInUse -= size;
    std::free(isWorthKeeping(size) ? std::exchange(keptBuffer, memory) : memory);
}

void* reallocate(void* memory, size_t oldSize, size_t newSize) noexcept {
    if (memory == nullptr) {
        return allocate(newSize);
    }
    if (std::min(oldSize, newSize) >= smallHeap.sizeBound) {
        return resizeLarge(memory, oldSize, newSize);
    }
    void* moved = allocate(newSize);
    std::memcpy(moved, memory, std::min(oldSize, newSize));
    deallocate(memory, oldSize);
    return moved;
}

size_t checkedSize(size_t count, size_t size, size_t extra) noexcept {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) ||
        __builtin_add_overflow(total, extra, &total)) {
        fatal("Possible integer overflow in memory allocation (", std::to_string(count), " * ",
              std::to_string(size), " + ", std::to_string(extra), ")");
    }
    return total;
}

void setMemoryLimit(size_t bytes) noexcept {
    memoryLimit = bytes;
}

size_t memoryInUse() noexcept {
    return smallHeap.bytesInUse;
}

size_t peakMemoryInUse() noexcept {
    peakBytes = std::max(peakBytes, smallHeap.bytesInUse);
    return peakBytes;
}

void resetPeakMemory() noexcept {
    peakBytes = smallHeap.bytesInUse;
}

} // namespace howdah::runtime
