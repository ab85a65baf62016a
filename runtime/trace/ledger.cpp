// Records allocations and frees, and catches the use of freed blocks.
#include "runtime/trace/ledger.h"

#include "runtime/abi/entry/process.h"
#include "runtime/abi/frame_line.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/trace/recorder.h"
#include "runtime/trace/report.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace howdah::runtime {

bool heapIsWatched = false;

namespace {

using abi::TraceKind;

/// The count of a freed block.
constexpr int64_t freedCount = INT64_MIN / 2;

/// Both lists are rings through these heads.
constinit BlockRecord liveRing = {&liveRing, &liveRing};
constinit BlockRecord quarantineRing = {&quarantineRing, &quarantineRing};
size_t quarantinedBytes = 0;
size_t quarantineLimit = 0;

uint64_t lastSerial = 0;
uint64_t freeCount = 0;
uint64_t literalCount = 0;
size_t startingBytes = 0;
size_t peakLiveBytes = 0;

using SiteKey = std::tuple<uint32_t, uint32_t, uint32_t>;

std::map<SiteKey, abi::CollectedSite>& collectedBySite() {
    static auto* sites = new std::map<SiteKey, abi::CollectedSite>;
    return *sites;
}

void linkRecord(BlockRecord& ring, BlockRecord* record) {
    record->previous = ring.previous;
    record->next = &ring;
    ring.previous->next = record;
    ring.previous = record;
}

void unlinkRecord(const BlockRecord* record) {
    record->previous->next = record->next;
    record->next->previous = record->previous;
}

BlockRecord* recordOf(Header* block, size_t prefix) {
    return reinterpret_cast<BlockRecord*>(reinterpret_cast<char*>(block) - prefix) - 1;
}

/// Records and quarantined blocks are not charged, so a program uses the same memory either way.
size_t chargeOf(size_t size) {
    return (size + 7) / 8 * 8;
}

void notePeak() {
    peakLiveBytes = std::max(peakLiveBytes, ledgerBytesInUse());
}

void noteCollected(const BlockRecord* record) {
    const abi::HeapSite at = record->allocatedAt;
    abi::CollectedSite& site = collectedBySite()[{at.file, at.line, at.instruction}];
    site.allocatedAt = at;
    ++site.blocks;
    site.bytes += record->size;
}

/// Code that still reads the block finds nothing in it that leads elsewhere.
void poison(Header* block) {
    block->count = freedCount;
    const Value value = valueOf(block);
    if (value.tag == Tag::Array) {
        *value.array = {{freedCount, static_cast<uint32_t>(Tag::Array), 0}};
    } else if (value.tag == Tag::Reference) {
        value.reference->value = nullValue();
    }
}

void quarantine(BlockRecord* record) {
    linkRecord(quarantineRing, record);
    quarantinedBytes += sizeof(BlockRecord) + chargeOf(record->size);
    while (quarantinedBytes > quarantineLimit && quarantineRing.next != record) {
        BlockRecord* oldest = quarantineRing.next;
        const size_t size = sizeof(BlockRecord) + chargeOf(oldest->size);
        unlinkRecord(oldest);
        quarantinedBytes -= size;
        smallHeap.bytesInUse += size;
        deallocate(oldest, size);
    }
}

[[noreturn, gnu::cold]] void reportMisuseOf(Header* block, abi::HeapMisuse::Kind kind) {
    for (BlockRecord* ring : {&quarantineRing, &liveRing}) {
        for (BlockRecord* record = ring->previous; record != ring; record = record->previous) {
            if (record->block() == block) {
                endAfterMisuse(kind, record);
            }
        }
    }
    endAfterMisuse(kind, nullptr);
}

} // namespace

abi::HeapSite currentHeapSite() {
    const abi::Frame* frame = hw_frame;
    while (frame != nullptr && isBuiltin(frame->function)) {
        frame = frame->parent;
    }
    if (frame == nullptr) {
        return {};
    }
    return {frame->function->declaration->file, abi::lineOf(frame), frame->instruction};
}

void startLedger(size_t quarantineSize) {
    heapIsWatched = true;
    quarantineLimit = quarantineSize;
    startingBytes = smallHeap.bytesInUse;
}

Header* allocateWatchedBlock(size_t size, size_t prefix) noexcept {
    auto* record =
        static_cast<BlockRecord*>(allocate(sizeof(BlockRecord) + chargeOf(prefix + size)));
    smallHeap.bytesInUse -= sizeof(BlockRecord);
    *record = {.serial = ++lastSerial,
               .size = prefix + size,
               .prefix = static_cast<uint32_t>(prefix),
               .allocatedAt = currentHeapSite()};
    linkRecord(liveRing, record);
    if (heapIsTraced) {
        recordAllocation(record->block(), record->size);
    }
    return record->block();
}

void freeWatchedBlock(Header* block, size_t /*size*/, size_t prefix) noexcept {
    BlockRecord* record = recordOf(block, prefix);
    ++freeCount;
    smallHeap.bytesInUse -= chargeOf(record->size);
    record->freedAt = currentHeapSite();
    if (collectorStatus.isFreeingGarbage) {
        noteCollected(record);
    }
    traceBlock(TraceKind::Free, block, record->size);
    unlinkRecord(record);
    poison(block);
    quarantine(record);
}

void makeImmortal(Header* block) noexcept {
    if (heapIsWatched) {
        const BlockRecord* record = recordOf(block, 0);
        traceBlock(TraceKind::Immortalize, block, record->size);
        unlinkRecord(record);
        ++literalCount;
    }
    if (kindOf(block) != Tag::String && block->info >> block_flag::rootShift != 0) {
        forgetRoot(block);
    }
    block->count = abi::immortalCount;
    block->info = (block->info & ~Header::rootCandidate) | Header::immortal;
}

void requireLive(Header* block) noexcept {
    if (block->count < 0) [[unlikely]] {
        reportMisuseOf(block, abi::HeapMisuse::Kind::UseAfterFree);
    }
}

void retainWatched(Header* block) noexcept {
    requireLive(block);
    ++block->count;
    traceBlock(TraceKind::Retain, block, block->count);
}

void watchRelease(Header* block) noexcept {
    if (block->count <= 0) [[unlikely]] {
        reportMisuseOf(block, abi::HeapMisuse::Kind::DoubleRelease);
    }
    // Memory is at a peak only just before a block is freed, or at the end.
    notePeak();
    traceBlock(TraceKind::Release, block, block->count - 1);
}

// Most counting is of live blocks that stay alive, in runs that record no trace. That makes no
// call.
extern "C" void hw_debug_retain(Value value) {
    if (!isCounted(value)) {
        return;
    }
    if (heapIsTraced || value.block->count < 0) {
        return retainWatched(value.block);
    }
    ++value.block->count;
}

extern "C" void hw_debug_release(Value value) {
    if (!isCounted(value)) {
        return;
    }
    Header* block = value.block;
    if (heapIsTraced || block->count <= 1 || (block->info & Header::rootCandidate) != 0) {
        return releaseSlowly(block);
    }
    notePeak();
    --block->count;
}

std::vector<BlockRecord*> liveRecords() {
    std::vector<BlockRecord*> records;
    for (BlockRecord* record = liveRing.next; record != &liveRing; record = record->next) {
        records.push_back(record);
    }
    return records;
}

uint64_t ledgerBytesInUse() {
    return smallHeap.bytesInUse - std::min(smallHeap.bytesInUse, startingBytes);
}

abi::HeapSummary ledgerTotals() {
    notePeak();
    return {.allocations = lastSerial - literalCount,
            .frees = freeCount,
            .liveBlocks = lastSerial - literalCount - freeCount,
            .peakLiveBytes = peakLiveBytes};
}

std::vector<abi::CollectedSite> collectedSites() {
    std::vector<abi::CollectedSite> sites;
    for (const auto& [key, site] : collectedBySite()) {
        sites.push_back(site);
    }
    return sites;
}

} // namespace howdah::runtime
