// The allocator: counted blocks, the storage that they own, and the memory limit.
//
// Allocation never throws and never gives null; past the limit it ends in PHP's fatal error. Every
// free states the size that was asked for. Memory is aligned to 8 bytes and is not zeroed.
#pragma once

#include "runtime/abi/layout.h"
#include "runtime/core/values/handles.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace howdah::runtime {

/// The runtime's bits of `Header::info`. Those above them are the collector's, or a string's.
namespace block_flag {
constexpr uint32_t visiting = 1U << 7;         ///< A recursive walk is inside the block.
constexpr uint32_t destructed = 1U << 8;       ///< The object's destructor must not run.
constexpr uint32_t weaklyReferenced = 1U << 9; ///< See `forgetWeakReferences`.
/// For the code that owns this kind of block.
constexpr uint32_t first = 1U << 10;
constexpr uint32_t second = 1U << 11;
constexpr uint32_t third = 1U << 12;
/// The block's place among the collector's possible roots; zero if it is none.
constexpr uint32_t rootShift = 15;
} // namespace block_flag

constexpr size_t largestSmallSize = 512;

struct FreeCell {
    FreeCell* next;
};

struct SmallHeap {
    /// Smaller sizes use the lists. It is zero under sanitizers.
    size_t sizeBound;
    size_t bytesInUse;
    std::array<FreeCell*, largestSmallSize / 8 + 1> lists; ///< By size in words.
};

[[gnu::visibility("hidden")]] extern SmallHeap smallHeap;

void* allocateSlowly(size_t size) noexcept;
void deallocateSlowly(void* memory, size_t size) noexcept;

/// Storage that a block owns, such as an array's elements. It counts towards the memory limit.
inline void* allocate(size_t size) noexcept {
    const size_t words = (size + 7) / 8;
    if (size >= smallHeap.sizeBound || smallHeap.lists[words] == nullptr) [[unlikely]] {
        return allocateSlowly(size);
    }
    FreeCell* cell = smallHeap.lists[words];
    smallHeap.lists[words] = cell->next;
    smallHeap.bytesInUse += words * 8;
    return cell;
}

/// `memory` is not null.
inline void deallocate(void* memory, size_t size) noexcept {
    if (size >= smallHeap.sizeBound) [[unlikely]] {
        deallocateSlowly(memory, size);
        return;
    }
    const size_t words = (size + 7) / 8;
    auto* cell = static_cast<FreeCell*>(memory);
    cell->next = smallHeap.lists[words];
    smallHeap.lists[words] = cell;
    smallHeap.bytesInUse -= words * 8;
}

/// Keeps the contents. `memory` may be null.
void* reallocate(void* memory, size_t oldSize, size_t newSize) noexcept;

/// `count * size + extra`, or PHP's fatal error if that overflows.
size_t checkedSize(size_t count, size_t size, size_t extra = 0) noexcept;

bool fitsMemoryLimit(size_t size) noexcept;

/// Ends in the memory limit's fatal error unless `size` more bytes would fit. Call it before making
/// a standard container as large as a program asks.
void requireMemory(size_t size) noexcept;

Header* allocateWatchedBlock(size_t size, size_t prefix) noexcept;
void freeWatchedBlock(Header* block, size_t size, size_t prefix) noexcept;

/// A block with a count of one and `extra` zero. `size` includes the header, and `prefix` more
/// bytes (a multiple of 8) lie before it. Arrays, objects and references start as root candidates.
inline Header* allocateBlock(Tag kind, size_t size, size_t prefix = 0) noexcept {
    Header* block = nullptr;
    if (heapIsWatched) [[unlikely]] {
        block = allocateWatchedBlock(size, prefix);
    } else {
        block = reinterpret_cast<Header*>(static_cast<char*>(allocate(prefix + size)) + prefix);
    }
    const bool holdsValues = kind != Tag::String && kind != Tag::Resource;
    *block = {1, static_cast<uint32_t>(kind) | (holdsValues ? Header::rootCandidate : 0), 0};
    return block;
}

template <Block T>
T* allocateBlock(size_t size = sizeof(T), size_t prefix = 0) noexcept {
    return reinterpret_cast<T*>(allocateBlock(tagOf<T>, size, prefix));
}

/// Takes a block out of the collector's possible roots.
void forgetRoot(Header* block) noexcept;

/// Gives back the memory of a block whose contents have been released.
inline void freeBlock(Header* block, size_t size, size_t prefix = 0) noexcept {
    if (block->info >> block_flag::rootShift != 0) [[unlikely]] {
        forgetRoot(block);
    }
    if (heapIsWatched) [[unlikely]] {
        freeWatchedBlock(block, size, prefix);
    } else {
        deallocate(reinterpret_cast<char*>(block) - prefix, prefix + size);
    }
}

/// Turns a block from `allocateBlock`, with no prefix, into a literal that heap debugging ignores.
/// Whatever it holds must be immortal too.
void makeImmortal(Header* block) noexcept;

void recordSplit(const Header* original, const Header* copy) noexcept;

/// Tells the heap trace of a copy on write.
inline void noteSplit(const Header* original, const Header* copy) noexcept {
    if (heapIsWatched) [[unlikely]] {
        recordSplit(original, copy);
    }
}

void recordStore(const Header* holder, const Header* stored) noexcept;

/// Tells the heap trace that a builtin put a value into an array, object or reference.
inline void noteStore(const Header* holder, Value stored) noexcept {
    if (heapIsWatched && isCounted(stored)) [[unlikely]] {
        recordStore(holder, stored.block);
    }
}

/// Marks a block as `visiting` for a scope, to find arrays and objects that contain themselves.
class RecursionGuard {
public:
    explicit RecursionGuard(Header* block)
        : block(block), wasVisiting((block->info & block_flag::visiting) != 0) {
        if (!isImmortal(block)) {
            block->info |= block_flag::visiting;
        }
    }
    RecursionGuard(const RecursionGuard&) = delete;
    RecursionGuard& operator=(const RecursionGuard&) = delete;
    ~RecursionGuard() {
        if (!wasVisiting && !isImmortal(block)) {
            block->info &= ~block_flag::visiting;
        }
    }

    bool isRecursive() const { return wasVisiting; }

private:
    Header* block;
    bool wasVisiting;
};

} // namespace howdah::runtime
