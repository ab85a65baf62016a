// Runs the destructors of garbage and frees it, in PHP's order and with PHP's count.
#include "runtime/core/memory/collector.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/garbage.h"
#include "runtime/core/memory/garbage_destructors.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/roots.h"
#include "runtime/core/objects/object.h"

#include <algorithm>
#include <chrono>

namespace howdah::runtime {
namespace {

/// Adds the time that its scope takes to a total.
class Stopwatch {
public:
    explicit Stopwatch(double& seconds) : seconds(seconds) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() { seconds += std::chrono::duration<double>(Clock::now() - start).count(); }

private:
    using Clock = std::chrono::steady_clock;

    double& seconds;
    Clock::time_point start = Clock::now();
};

/// The pin was the collector's own business, so only its last release is an event for the trace.
void unpin(Header* block) {
    if (block->count == 1 && kindOf(block) == Tag::Object && !heapIsWatched) {
        freeObject(reinterpret_cast<Object*>(block));
    } else if (block->count == 1) {
        release(block);
    } else {
        --block->count;
        block->info |= Header::rootCandidate;
    }
}

void clearBlock(Header* block) {
    const Value value = valueOf(block);
    if (value.tag == Tag::Object) {
        clearObject(value.object);
    } else if (value.tag == Tag::Array) {
        clearArray(value.array);
    } else {
        replace(value.reference->value, nullValue());
    }
}

void freeGarbage(const std::vector<Header*>& blocks) {
    const Stopwatch stopwatch(collectorStatus.freeSeconds);
    collectorStatus.isFreeingGarbage = true;
    std::ranges::for_each(blocks, clearBlock);
    std::ranges::for_each(blocks, unpin);
    collectorStatus.isFreeingGarbage = false;
}

/// Adds what it frees to `count`, and says whether destructors ran.
bool collectOnce(int64_t& count, bool isFirstRun) {
    ++collectorStatus.runs;
    const Garbage& garbage = findGarbage();
    count += garbage.count;
    {
        const Stopwatch stopwatch(collectorStatus.destructorSeconds);
        destructGarbage(garbage.awaitingDestructor, isFirstRun);
    }
    freeGarbage(garbage.blocks);
    return !garbage.awaitingDestructor.empty();
}

} // namespace

int64_t collectCycles() noexcept {
    CollectorStatus& status = collectorStatus;
    if (status.isRunning || status.isStopped || status.roots == 0) {
        return 0;
    }
    const Stopwatch stopwatch(status.collectorSeconds);
    status.isRunning = true;
    int64_t count = 0;
    if (collectOnce(count, true) && status.roots != 0) {
        collectOnce(count, false);
    }
    status.collected += count;
    status.isRunning = false;
    return count;
}

} // namespace howdah::runtime
