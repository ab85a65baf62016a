// The memory that small cells are cut from, and the choice between small and huge pages.
#pragma once

#include <cstddef>
#include <span>

namespace howdah::runtime {

constexpr size_t hugePageSize = size_t{2} << 20;

/// Fresh memory that is never given back. It is empty if the system has none.
std::span<char> takeChunk() noexcept;

/// A walk through a large array otherwise spends much of its time on page faults and TLB misses.
void preferHugePages(void* memory, size_t size) noexcept;

} // namespace howdah::runtime
