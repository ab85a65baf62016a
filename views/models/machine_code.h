// The LLVM IR and assembly of a snapshot: first the visible function's, and then the others'.
#pragma once

#include "compiler/driver/build.h"
#include "views/models/latest_task.h"
#include "views/models/progress_meter.h"

#include <memory>
#include <vector>

namespace howdah::views {

class Snapshot;

class MachineCode : public QObject {
    Q_OBJECT

public:
    using Code = std::shared_ptr<const driver::Listings>;

    explicit MachineCode(std::shared_ptr<driver::CodeCache> cache);

    /// Drops what there is. Null, or a snapshot that the verifier rejects, has no code.
    void restart(std::shared_ptr<const Snapshot> next, const backend::CodeOptions& nextOptions);
    void setVisibleFunction(uint32_t function);

    /// The lines of the visible function alone; null until they are ready. At -O0 there is no
    /// optimized LLVM IR.
    Code visible() const;
    bool isAwaited() const { return generatingVisible.isPending(); }
    bool isGenerating() const { return isAwaited() || generatingRest.isPending(); }

    // Of the whole program, so they are empty until all of it is done.
    const std::vector<driver::Timing>& timings() const { return wholeTimings; }
    const driver::Reuse& reuse() const { return wholeReuse; }

    ProgressMeter meter;

Q_SIGNALS:
    void visibleChanged();
    /// Every function has its code.
    void completed();
    /// Work has started or ended.
    void stateChanged();

private:
    struct Batch;

    static Batch generate(const Snapshot& snapshot, const backend::CodeOptions& options,
                          std::optional<uint32_t> function,
                          const driver::Cancellation& cancellation, const driver::BuildAids& aids);
    void generateVisible();
    void generateRest();
    void accept(Batch batch);

    std::shared_ptr<driver::CodeCache> cache;
    std::shared_ptr<const Snapshot> snapshot;
    backend::CodeOptions options;
    uint32_t visibleFunction = 0;

    std::vector<Code> byFunction;
    bool hasBegunRest = false;
    size_t compiledAhead = 0; ///< Functions that went into the cache before the whole was begun.
    std::vector<driver::Timing> wholeTimings;
    driver::Reuse wholeReuse;

    LatestTask generatingVisible;
    LatestTask generatingRest{LatestTask::Urgency::Speculative};
};

} // namespace howdah::views
