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

/// Breaks the cycles through one block. Counting then frees what hung on it, in PHP's order.
void dissolve(Header* block) {
    forgetRoot(block);
    // This count is the collector's own business, and no event for the trace.
    ++block->count;
    block->info &= ~(condemned | Header::rootCandidate);
    const Value value = valueOf(block);
    if (value.tag == Tag::Object) {
        clearObject(value.object);
    } else {
        clearArray(value.array);
    }
    if (block->count == 1) {
        release(block);
    } else {
        --block->count;
        block->info |= Header::rootCandidate;
    }
}

/// The garbage fills the first places of the root buffer, which a block leaves when it is freed.
void freeGarbage(size_t blockCount) {
    const Stopwatch stopwatch(collectorStatus.freeSeconds);
    collectorStatus.isFreeingGarbage = true;
    for (size_t index = 0; index < blockCount; ++index) {
        Header* block = rootAt(index);
        if (block != nullptr && (block->info & condemned) != 0) {
            dissolve(block);
        }
    }
    collectorStatus.isFreeingGarbage = false;
}

bool isWeaklyReferenced(const Header* block) {
    return kindOf(block) == Tag::Object && (block->info & block_flag::weaklyReferenced) != 0;
}

/// Adds what it frees to `count`, and says whether a second run should follow its destructors.
bool collectOnce(bool isFirstRun, int64_t& count) {
    ++collectorStatus.runs;
    const Garbage& garbage = findGarbage();
    const bool runsCode = !garbage.awaitingDestructor.empty();
    const bool isRunAgain = isFirstRun && runsCode;
    // A destructor could revive garbage through a weak reference, so that waits for the next run.
    const bool waits = runsCode && std::ranges::any_of(garbage.blocks, isWeaklyReferenced);
    for (Header* block : garbage.blocks) {
        block->info &= waits ? ~condemned : ~0U;
        insertRoot(block);
    }
    if (runsCode) {
        const Stopwatch stopwatch(collectorStatus.destructorSeconds);
        destructGarbage(garbage.awaitingDestructor, isRunAgain);
    }
    if (!waits) {
        freeGarbage(garbage.blocks.size());
        count += garbage.count;
    }
    return isRunAgain;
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
    if (collectOnce(true, count) && status.roots != 0) {
        collectOnce(false, count);
    }
    status.collected += count;
    status.isRunning = false;
    return count;
}

} // namespace howdah::runtime
