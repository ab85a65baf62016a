// Tells what heap debugging found: on stderr for people, and in the report for the workbench.
#include "runtime/trace/report.h"

#include "runtime/core/calls/function.h"
#include "runtime/core/process/descriptor.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/output.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/scope.h"
#include "runtime/trace/census.h"
#include "runtime/trace/ledger.h"
#include "runtime/trace/recorder.h"
#include "runtime/trace/report_writer.h"
#include "runtime/trace/steps.h"

#include <cstdlib>

namespace howdah::runtime {
namespace {

using Ending = abi::HeapReport::Ending;
using State = abi::HeapBlock::State;

constexpr size_t mostListedBlocks = 20;

constinit Lasting<ReportWriter> reportWriter;

template <typename... Parts>
void tell(const Parts&... parts) {
    writeStandardError(joined("HEAP DEBUG: ", parts..., '\n'));
}

std::string describeSite(abi::HeapSite site) {
    if (site.line == 0 && site.instruction == 0) {
        return "outside the script";
    }
    return joined("at ", filePath(site.file), ':', site.line, " (instruction ", site.instruction,
                  ')');
}

std::string nameOfBlock(const abi::HeapBlock& block) {
    return block.kind == Tag::String ? "string " + block.preview : block.preview;
}

void reportLeaks(abi::HeapSummary& summary) {
    Census census;
    census.judgeLeaks();
    // Whoever asks for a trace explains the blocks from it.
    const size_t listed = heapIsTraced ? 0 : mostListedBlocks;
    for (size_t index = 0; index < census.size(); ++index) {
        ++(census.stateAt(index) == State::Lost ? summary.lostBlocks : summary.cycleBlocks);
        if (index >= listed && !reportWriter->isOpen()) {
            continue;
        }
        const abi::HeapBlock block = census.describe(index);
        reportWriter->addBlock(block);
        if (index < listed) {
            tell(stateWord(block.state), ": ", nameOfBlock(block), ", ", block.bytes,
                 " bytes, count ", block.count, ", allocated ", describeSite(block.allocatedAt));
        }
    }
    if (listed > 0 && census.size() > listed) {
        tell("and ", census.size() - listed, " more blocks");
    }
}

void tellSummary(const abi::HeapSummary& summary) {
    const std::string live =
        joined("live_blocks=", summary.liveBlocks, " live_bytes=", summary.liveBytes);
    tell("allocs=", summary.allocations, " frees=", summary.frees, ' ', live,
         " peak_live_bytes=", summary.peakLiveBytes);
    tell("lost_blocks=", summary.lostBlocks, " cycle_blocks=", summary.cycleBlocks);
    tell("leak summary: ", summary.liveBlocks == 0 ? "clean" : live);
}

} // namespace

void startHeapDebugging() {
    reportWriter->open();
    if (reportWriter->isOpen()) {
        streamStandardOutput();
    }
    startTrace();
    // A larger quarantine catches later misuse, but pushes the live heap out of the caches.
    startLedger(heapIsTraced ? size_t{64} << 20 : size_t{256} << 10);
}

void reportScriptEnd() {
    if (!heapIsTraced) {
        return;
    }
    traceScriptEnd();
    if (!reportWriter->isOpen()) {
        return;
    }
    Census census;
    const auto addRoot = [&](const std::string& label, const Value& value) {
        if (const auto index = isCounted(value) ? census.find(value.block) : std::nullopt) {
            reportWriter->addRoot({census.serialAt(*index), label});
            census.spread(*index, State::Reachable);
        }
    };
    for (const abi::NamedSlot& global : globalScope().variables()) {
        addRoot(joined('$', global.name), *global.slot);
    }
    visitStaticData(addRoot);
    for (size_t index = 0; index < census.size(); ++index) {
        if (census.stateAt(index)) {
            reportWriter->addBlock(census.describe(index));
        }
    }
    reportWriter->flush();
}

void finishHeapDebugging(Ending ending) {
    abi::HeapSummary summary = ledgerTotals();
    if (ending == Ending::Finished) {
        for (BlockRecord* record : liveRecords()) {
            summary.liveBytes += bytesOfBlock(record);
        }
        reportLeaks(summary);
    } else if (summary.liveBlocks != 0) {
        // The run stopped in the middle of an operation, so no block is safe to look into.
        summary.liveBytes = ledgerBytesInUse();
    }
    if (ending == Ending::FatalError && summary.liveBlocks != 0) {
        tell("a fatal error releases nothing, so the live blocks have no verdict");
    }
    summary.peakLiveBytes = std::max(summary.peakLiveBytes, summary.liveBytes);
    for (const abi::CollectedSite& site : collectedSites()) {
        reportWriter->addCollected(site);
    }
    if (stepsAreRecorded) {
        finishSteps(ending == Ending::Finished);
    }
    finishTrace();
    reportWriter->finish(summary, ending);
    if (ending != Ending::Misuse) {
        tellSummary(summary);
    }
}

void endAfterMisuse(abi::HeapMisuse::Kind kind, BlockRecord* record) {
    abi::HeapMisuse misuse = {.kind = kind, .at = currentHeapSite()};
    const char* what =
        kind == abi::HeapMisuse::Kind::DoubleRelease ? "double release " : "use after free ";
    tell(what, describeSite(misuse.at));
    if (record != nullptr) {
        misuse.block = describeBlock(record);
        misuse.freedAt = record->block()->count < 0 ? record->freedAt : misuse.at;
        tell("the block is ", nameOfBlock(misuse.block), ", allocated ",
             describeSite(record->allocatedAt), " and freed ", describeSite(misuse.freedAt));
    }
    misuse.block.state = State::Freed;
    reportWriter->addMisuse(misuse);
    finishHeapDebugging(Ending::Misuse);
    std::_Exit(abi::heapMisuseStatus);
}

} // namespace howdah::runtime
