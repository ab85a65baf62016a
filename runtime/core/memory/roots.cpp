// Keeps the possible roots. Each knows its place in the buffer, so that freeing it is quick.
#include "runtime/core/memory/roots.h"

#include "runtime/core/memory/collector.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/process/lasting.h"

#include <algorithm>

namespace howdah::runtime {

constinit CollectorStatus collectorStatus;

extern "C" {
uint64_t hw_collections = 0;
}

namespace {

constexpr uint32_t thresholdStep = 10000;
constexpr uint32_t largestThreshold = 1000000000;
/// A run that frees fewer blocks than this was not worth its time.
constexpr int64_t worthwhileCount = 100;

/// A header has room for places below twice this; a later place is stored modulo this, plus this.
constexpr uint32_t placeStride = 1U << (31 - block_flag::rootShift);
constexpr uint32_t placeMask = ~0U << block_flag::rootShift;

/// Place n is entry n - 1. A vacant entry holds the next vacant place, doubled and made odd.
constinit Lasting<std::vector<uintptr_t>> rootEntries;
uint32_t firstVacancy = 0;

void adjustThreshold(int64_t freed) {
    uint32_t& threshold = collectorStatus.threshold;
    if (freed < worthwhileCount || collectorStatus.roots >= threshold) {
        threshold = std::min(threshold + thresholdStep, largestThreshold);
    } else if (threshold > CollectorStatus::defaultThreshold) {
        threshold = std::max(threshold - thresholdStep, CollectorStatus::defaultThreshold);
    }
}

[[gnu::noinline]] void collectThenAdd(Header* block) {
    // The count is the collector's own business, and no event for the trace.
    ++block->count;
    adjustThreshold(collectCycles());
    if (block->count == 1) {
        release(block);
        return;
    }
    --block->count;
    if ((block->info & Header::rootCandidate) != 0) {
        insertRoot(block);
    }
}

void markAsNoRoot(Header* block) {
    block->info = (block->info & ~placeMask) | Header::rootCandidate;
}

[[gnu::always_inline]] inline void putRoot(Header* block, uint32_t place) {
    (*rootEntries)[place - 1] = reinterpret_cast<uintptr_t>(block);
    const uint32_t stored = place < placeStride ? place : place % placeStride + placeStride;
    block->info = (block->info & ~Header::rootCandidate) | stored << block_flag::rootShift;
    ++collectorStatus.roots;
}

[[gnu::noinline]] void appendRoot(Header* block) {
    rootEntries->push_back(0);
    putRoot(block, static_cast<uint32_t>(rootEntries->size()));
}

} // namespace

void insertRoot(Header* block) noexcept {
    const uint32_t place = firstVacancy;
    if (place == 0) {
        return appendRoot(block);
    }
    firstVacancy = static_cast<uint32_t>((*rootEntries)[place - 1] >> 1);
    putRoot(block, place);
}

void addRoot(Header* block) noexcept {
    const CollectorStatus& status = collectorStatus;
    if (status.roots + 1 >= status.threshold && status.isEnabled && !status.isRunning &&
        !status.isStopped) [[unlikely]] {
        collectThenAdd(block);
    } else {
        insertRoot(block);
    }
}

void forgetRoot(Header* block) noexcept {
    std::vector<uintptr_t>& entries = *rootEntries;
    uint32_t place = block->info >> block_flag::rootShift;
    while (entries[place - 1] != reinterpret_cast<uintptr_t>(block)) {
        place += placeStride;
    }
    entries[place - 1] = uintptr_t{firstVacancy} << 1 | 1;
    firstVacancy = place;
    markAsNoRoot(block);
    --collectorStatus.roots;
}

Header* rootAt(size_t index) noexcept {
    const uintptr_t entry = (*rootEntries)[index];
    return (entry & 1) == 0 ? reinterpret_cast<Header*>(entry) : nullptr;
}

void compactRoots(std::vector<Header*>& roots) {
    for (size_t index = 0; index < roots.size(); ++index) {
        while (index < roots.size() && roots[index] == nullptr) {
            roots[index] = roots.back();
            roots.pop_back();
        }
    }
}

void takeRoots(std::vector<Header*>& roots) {
    roots.resize(rootEntries->size());
    std::ranges::transform(*rootEntries, roots.begin(), [](uintptr_t entry) -> Header* {
        if ((entry & 1) != 0) {
            return nullptr;
        }
        markAsNoRoot(reinterpret_cast<Header*>(entry));
        return reinterpret_cast<Header*>(entry);
    });
    if (firstVacancy != 0) {
        compactRoots(roots);
    }
    rootEntries->clear();
    ++hw_collections;
    firstVacancy = 0;
    collectorStatus.roots = 0;
}

} // namespace howdah::runtime
