// Maps the chunks, as huge pages for as long as the system has those at hand.
#include "runtime/core/memory/chunks.h"

#include <chrono>
#include <cstdint>
#include <sys/mman.h>
#include <utility>

namespace howdah::runtime {
namespace {

/// A small program stays in its first chunk, and never pays for clearing a huge page.
constexpr size_t firstChunkSize = size_t{512} << 10;
constexpr size_t regionSize = 16 * hugePageSize;

/// A huge page usually comes ten times as fast as its 512 small ones. It is several times slower
/// where the kernel must compact memory first, or a hypervisor must supply it.
constexpr std::chrono::microseconds slowHugePage(1500);
int slowHugePagesLeft = 3;

std::span<char> unusedRegion;

std::span<char> mapMemory(size_t size) {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory != MAP_FAILED ? std::span(static_cast<char*>(memory), size) : std::span<char>();
}

std::span<char> mapRegion() {
    const std::span<char> memory = mapMemory(regionSize + hugePageSize);
    const size_t gap = hugePageSize - reinterpret_cast<uintptr_t>(memory.data()) % hugePageSize;
    return memory.empty() ? memory : memory.subspan(gap, regionSize);
}

void fillWithHugePage(std::span<char> chunk) {
    using Clock = std::chrono::steady_clock;
    madvise(chunk.data(), chunk.size(), MADV_HUGEPAGE);
    const Clock::time_point start = Clock::now();
    *static_cast<volatile char*>(chunk.data()) = 0;
    if (Clock::now() - start > slowHugePage) {
        --slowHugePagesLeft;
    }
}

} // namespace

std::span<char> takeChunk() noexcept {
    static bool isFirst = true;
    if (std::exchange(isFirst, false)) {
        return mapMemory(firstChunkSize);
    }
    if (unusedRegion.empty()) {
        unusedRegion = mapRegion();
    }
    if (unusedRegion.empty()) {
        return {};
    }
    const std::span<char> chunk = unusedRegion.first(hugePageSize);
    unusedRegion = unusedRegion.subspan(hugePageSize);
    if (slowHugePagesLeft > 0) {
        fillWithHugePage(chunk);
    } else {
        // One call is cheaper than a fault for each page. An old kernel refuses, and then faults.
        madvise(chunk.data(), chunk.size(), MADV_POPULATE_WRITE);
    }
    return chunk;
}

void preferHugePages(void* memory, size_t size) noexcept {
    constexpr size_t pageSize = 4096;
    if (size >= 2 * hugePageSize && slowHugePagesLeft > 0) {
        const size_t offset = reinterpret_cast<uintptr_t>(memory) % pageSize;
        madvise(static_cast<char*>(memory) - offset, size + offset, MADV_HUGEPAGE);
    }
}

} // namespace howdah::runtime
