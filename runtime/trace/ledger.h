// Under heap debugging: a record of every live block, and of those freed most recently.
#pragma once

#include "runtime/abi/heap_report.h"
#include "runtime/core/values/handles.h"

#include <cstdint>
#include <vector>

namespace howdah::runtime {

/// It lies just before the memory of its block.
struct BlockRecord {
    BlockRecord* previous;
    BlockRecord* next;
    uint64_t serial;
    uint64_t size; ///< With the prefix.
    uint32_t prefix;
    abi::HeapSite allocatedAt;
    abi::HeapSite freedAt;

    Header* block() {
        return reinterpret_cast<Header*>(reinterpret_cast<char*>(this + 1) + prefix);
    }
};

/// Turns heap debugging on. Blocks made before this must be immortal. Freed memory is held back,
/// to catch its use, until `quarantineSize` more bytes have been freed.
void startLedger(size_t quarantineSize);

/// Checks and records a release that is about to happen.
void watchRelease(Header* block) noexcept;

/// Ends the run with a report if the block has been freed.
void requireLive(Header* block) noexcept;

/// In order of allocation.
std::vector<BlockRecord*> liveRecords();

/// The allocations, frees, live blocks and peak so far.
abi::HeapSummary ledgerTotals();
uint64_t ledgerBytesInUse();

std::vector<abi::CollectedSite> collectedSites();

abi::HeapSite currentHeapSite();

} // namespace howdah::runtime
