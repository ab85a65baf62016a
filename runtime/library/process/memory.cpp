// The `gc_*` and `memory_*` functions.
#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/accounting.h"
#include "runtime/core/memory/collector.h"
#include "runtime/core/memory/roots.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <bit>
#include <ctime>

namespace howdah::runtime {
namespace {

/// PHP's real usage counts whole chunks.
size_t reportedUsage(size_t bytes, bool isReal) {
    constexpr size_t chunk = size_t{2} << 20;
    return isReal ? (bytes / chunk + 1) * chunk : bytes;
}

} // namespace

HOWDAH_FUNCTION(gc_collect_cycles, "(): int") {
    return collectCycles();
}

HOWDAH_FUNCTION(gc_enabled, "(): bool") {
    return collectorStatus.isEnabled;
}

HOWDAH_FUNCTION(gc_enable, "(): void") {
    collectorStatus.isEnabled = true;
    return {};
}

HOWDAH_FUNCTION(gc_disable, "(): void") {
    collectorStatus.isEnabled = false;
    return {};
}

// The size classes keep their memory, so there is never any to report as given back.
HOWDAH_FUNCTION(gc_mem_caches, "(): int") {
    return 0;
}

HOWDAH_FUNCTION(gc_status, "(): array") {
    constexpr uint32_t leastBufferSize = 16384;
    const CollectorStatus status = collectorStatus;
    Array* result = newHash(12);
    arraySet(result, "running", boolValue(status.isRunning));
    arraySet(result, "protected", boolValue(status.isStopped));
    arraySet(result, "full", boolValue(false));
    arraySet(result, "runs", intValue(status.runs));
    arraySet(result, "collected", intValue(status.collected));
    arraySet(result, "threshold", intValue(status.threshold));
    arraySet(result, "buffer_size",
             intValue(std::bit_ceil(std::max({leastBufferSize, status.threshold, status.roots}))));
    arraySet(result, "roots", intValue(status.roots));
    arraySet(result, "application_time",
             floatValue(static_cast<double>(std::clock()) / CLOCKS_PER_SEC));
    arraySet(result, "collector_time", floatValue(status.collectorSeconds));
    arraySet(result, "destructor_time", floatValue(status.destructorSeconds));
    arraySet(result, "free_time", floatValue(status.freeSeconds));
    return result;
}

HOWDAH_FUNCTION(memory_get_usage, "(bool $real_usage = false): int") {
    return reportedUsage(memoryInUse(), arguments.boolean(0));
}

HOWDAH_FUNCTION(memory_get_peak_usage, "(bool $real_usage = false): int") {
    return reportedUsage(peakMemoryInUse(), arguments.boolean(0));
}

HOWDAH_FUNCTION(memory_reset_peak_usage, "(): void") {
    resetPeakMemory();
    return {};
}

} // namespace howdah::runtime
