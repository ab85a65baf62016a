// Asks the driver for listings, and sorts their lines by function off the GUI thread.
#include "views/models/machine_code.h"

#include "views/models/snapshot.h"

#include <algorithm>
#include <thread>

namespace howdah::views {

namespace {

/// A new snapshot's IR is being listed and painted, and LLVM would take the cores from that.
constexpr std::chrono::milliseconds headStartOfIr{30};

/// Listings take far more memory than IR, and those of the whole program repeat the visible
/// function's. Past these sizes each function is listed only when it is shown.
bool isWorthListingWhole(const Snapshot& snapshot, uint32_t visibleFunction) {
    constexpr uint32_t largestProgram = 60'000;
    constexpr uint32_t largestVisibleFunction = 5'000;
    const passes::Stage& last = snapshot.compilation().pipeline.stages.back();
    return last.counts.instructions <= largestProgram &&
           last.functionCounts[visibleFunction].instructions <= largestVisibleFunction;
}

/// Moves each line to the listing of that kind in its function's part.
void shareOut(backend::Listing whole, backend::Listing driver::Listings::* kind,
              std::vector<driver::Listings>& parts) {
    std::erase_if(whole.lines,
                  [&](const backend::CodeLine& line) { return line.function >= parts.size(); });
    const auto isOfFirst = [&](const backend::CodeLine& line) {
        return line.function == whole.lines.front().function;
    };
    if (!whole.lines.empty() && std::ranges::all_of(whole.lines, isOfFirst)) {
        driver::Listings& only = parts[whole.lines.front().function];
        only.*kind = std::move(whole);
        return;
    }
    for (backend::CodeLine& line : whole.lines) {
        (parts[line.function].*kind).lines.push_back(std::move(line));
    }
}

} // namespace

struct MachineCode::Batch {
    std::vector<Code> byFunction; ///< Null for those that were left out.
    std::vector<driver::Timing> timings;
    driver::Reuse reuse;
};

MachineCode::MachineCode(std::shared_ptr<driver::CodeCache> cache) : cache(std::move(cache)) {
    connect(&generatingVisible, &LatestTask::failed, this, [this](const QString& sentence) {
        meter.end();
        Batch batch{std::vector<Code>(byFunction.size())};
        batch.byFunction[visibleFunction] =
            std::make_shared<driver::Listings>(driver::Listings{.error = sentence.toStdString()});
        accept(std::move(batch));
    });
    // Each function is then tried when it is shown, and the one at fault says so.
    connect(&generatingRest, &LatestTask::failed, this, [this] {
        meter.end();
        Q_EMIT stateChanged();
    });
}

MachineCode::Batch MachineCode::generate(const Snapshot& snapshot,
                                         const backend::CodeOptions& options,
                                         std::optional<uint32_t> function,
                                         const driver::Cancellation& cancellation,
                                         const driver::BuildAids& aids) {
    const bool optimizes = options.optimization != backend::Optimization::O0;
    const auto listings = driver::generateListings(
        snapshot.compilation(), options, {.optimizedLlvm = optimizes, .function = function},
        cancellation, aids);
    std::vector<driver::Listings> parts(snapshot.functions().size(), {.error = listings->error});
    for (const auto kind :
         {&driver::Listings::llvm, &driver::Listings::optimizedLlvm, &driver::Listings::assembly}) {
        shareOut(std::move((*listings).*kind), kind, parts);
    }
    const auto owner = shareLarge(std::move(parts));
    Batch batch{.timings = listings->timings, .reuse = listings->reuse};
    for (const driver::Listings& part : *owner) {
        const bool isAskedFor = !function || *function == batch.byFunction.size();
        const bool isListed = isAskedFor || !part.assembly.lines.empty();
        batch.byFunction.push_back(isListed ? Code(owner, &part) : nullptr);
    }
    return batch;
}

void MachineCode::restart(std::shared_ptr<const Snapshot> next,
                          const backend::CodeOptions& nextOptions) {
    generatingRest.cancel();
    meter.end();
    snapshot = next && next->compilation().canGenerateCode() ? std::move(next) : nullptr;
    options = nextOptions;
    byFunction.assign(snapshot ? snapshot->functions().size() : 0, nullptr);
    hasBegunRest = false;
    compiledAhead = 0;
    wholeTimings.clear();
    wholeReuse = {};
    generateVisible();
}

void MachineCode::setVisibleFunction(uint32_t function) {
    if (std::exchange(visibleFunction, function) != function) {
        generateVisible();
    }
}

MachineCode::Code MachineCode::visible() const {
    return visibleFunction < byFunction.size() ? byFunction[visibleFunction] : nullptr;
}

void MachineCode::generateVisible() {
    generatingVisible.cancel();
    if (!generatingRest.isPending()) {
        meter.end();
    }
    if (visibleFunction < byFunction.size() && !visible()) {
        if (!isWorthListingWhole(*snapshot, visibleFunction)) {
            generatingRest.cancel();
        }
        const bool isAlone = !generatingRest.isPending();
        generatingVisible.start(
            [snapshot = snapshot, options = options, function = visibleFunction,
             isFirst = !hasBegunRest,
             aids = driver::BuildAids{cache, isAlone ? meter.begin() : nullptr}](
                const driver::Cancellation& cancellation) {
                if (isFirst) {
                    std::this_thread::sleep_for(headStartOfIr);
                }
                return generate(*snapshot, options, function, cancellation, aids);
            },
            [this](Batch batch) {
                if (!generatingRest.isPending()) {
                    meter.end();
                }
                if (!std::exchange(hasBegunRest, true) &&
                    isWorthListingWhole(*snapshot, visibleFunction)) {
                    compiledAhead = batch.reuse.functions - batch.reuse.reused;
                    generateRest();
                }
                accept(std::move(batch));
            });
    }
    Q_EMIT stateChanged();
}

void MachineCode::generateRest() {
    generatingRest.start(
        [snapshot = snapshot, options = options,
         aids = driver::BuildAids{cache, meter.begin()}](const driver::Cancellation& cancellation) {
            return generate(*snapshot, options, std::nullopt, cancellation, aids);
        },
        [this](Batch batch) {
            generatingVisible.cancel();
            meter.end();
            wholeTimings = batch.timings;
            wholeReuse = batch.reuse;
            wholeReuse.reused -= std::min(wholeReuse.reused, compiledAhead);
            accept(std::move(batch));
            Q_EMIT completed();
        });
}

void MachineCode::accept(Batch batch) {
    const Code before = visible();
    for (size_t function = 0; function < byFunction.size(); ++function) {
        if (!byFunction[function]) {
            byFunction[function] = std::move(batch.byFunction[function]);
        }
    }
    if (visible() != before) {
        Q_EMIT visibleChanged();
    }
    Q_EMIT stateChanged();
}

} // namespace howdah::views
