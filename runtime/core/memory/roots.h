// The buffer of possible roots of cycles, and the rule for when the collector runs.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstdint>
#include <vector>

namespace howdah::runtime {

struct CollectorStatus {
    static constexpr uint32_t defaultThreshold = 10001;

    bool isEnabled = true;
    bool isRunning = false;
    bool isFreeingGarbage = false;
    /// The program is ending, and what is left in cycles is to be counted as it is.
    bool isStopped = false;
    uint32_t threshold = defaultThreshold;
    uint32_t roots = 0;
    int64_t runs = 0;
    int64_t collected = 0;
    double collectorSeconds = 0;
    double destructorSeconds = 0;
    double freeSeconds = 0;
};

[[gnu::visibility("hidden")]] extern CollectorStatus collectorStatus;

/// Adds an array or object that is a `rootCandidate`. With a full buffer the collector runs first,
/// which may free the block.
void addRoot(Header* block) noexcept;

/// Adds a `rootCandidate` without ever starting a collection.
void insertRoot(Header* block) noexcept;

/// Null for a vacant place. An empty buffer fills its places in order.
Header* rootAt(size_t index) noexcept;

/// Empties the buffer into `roots`, in PHP's order.
void takeRoots(std::vector<Header*>& roots);

/// Fills each null entry with the last one, which is how PHP orders what remains.
void compactRoots(std::vector<Header*>& roots);

} // namespace howdah::runtime
