// How much memory the program uses and may use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace howdah::runtime {

constexpr size_t defaultMemoryLimit = size_t{512} << 20;
constexpr size_t noMemoryLimit = SIZE_MAX;

void setMemoryLimit(size_t bytes) noexcept;

size_t memoryInUse() noexcept;
size_t peakMemoryInUse() noexcept;
void resetPeakMemory() noexcept;

} // namespace howdah::runtime
