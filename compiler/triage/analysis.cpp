// Replays the trace and asks each verdict for its findings.
#include "compiler/triage/analysis.h"

#include "compiler/triage/block_graph.h"
#include "compiler/triage/trace_reader.h"
#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

using Ending = abi::HeapReport::Ending;

Misuse describeMisuse(const abi::HeapMisuse& found, const InstructionIndex& index) {
    Misuse misuse{.block = found.block.serial,
                  .at = index.siteOf(found.at.instruction),
                  .allocatedAt = index.siteOf(found.block.allocatedAt.instruction),
                  .freedAt = index.siteOf(found.freedAt.instruction)};
    const bool isRelease = found.kind == abi::HeapMisuse::Kind::DoubleRelease;
    misuse.sentence =
        fmt::format("{} in {}: {}, allocated by {}, had been freed by {}.",
                    isRelease ? "Double release" : "Use after free", lineOf(misuse.at),
                    describeBlock(found.block), lineOf(misuse.allocatedAt), lineOf(misuse.freedAt));
    return misuse;
}

std::string caveatFor(const abi::HeapReport& report, const Replay& replay) {
    if (report.ending == Ending::FatalError) {
        return "A fatal error releases nothing, so the live blocks have no verdict.";
    }
    if (report.ending == Ending::CutShort) {
        const uint64_t live = replay.usage.empty() ? 0 : replay.usage.back().blocks;
        return fmt::format(
            "The run did not end by itself, so the {} last seen alive have no verdict.",
            counted(live, "block"));
    }
    if (!replay.isWhole) {
        return fmt::format("The trace stops at its size limit after {}, so blame is approximate.",
                           counted(replay.events, "event"));
    }
    return {};
}

void append(std::vector<Finding>& findings, std::vector<Finding> more) {
    std::ranges::sort(more, [](const Finding& one, const Finding& other) {
        return std::pair(other.blocks, one.example) < std::pair(one.blocks, other.example);
    });
    std::ranges::move(more, std::back_inserter(findings));
}

} // namespace

Analysis analyze(const std::string& tracePath, const abi::HeapReport& report,
                 const ir::Module& module, const driver::Cancellation& cancellation) {
    const InstructionIndex index(module);
    Replay replay(index);
    const auto take = [&](std::span<const abi::TraceEvent> events) {
        for (const abi::TraceEvent& event : events) {
            replay.apply(event);
        }
    };
    const std::string error = readTrace(tracePath, take, cancellation);
    replay.finish();

    Analysis analysis{.events = replay.events,
                      .caveat = error.empty() ? caveatFor(report, replay) : error};
    const BlockGraph leaks(report.leaks, replay);
    std::vector<bool> claimed(report.leaks.size());
    append(analysis.findings, findLost(leaks, claimed));
    append(analysis.findings, findCycles(leaks, claimed));
    if (replay.scriptEnd != 0) {
        append(analysis.findings, findGrowth(BlockGraph(report.reachable, replay), report.roots));
    }
    for (const abi::CollectedSite& site : report.collected) {
        analysis.collected.push_back(
            {index.siteOf(site.allocatedAt.instruction), site.blocks, site.bytes});
    }
    if (report.misuse) {
        analysis.misuse = describeMisuse(*report.misuse, index);
    }
    analysis.executions = std::move(replay.executions);
    analysis.usage = std::move(replay.usage);
    return analysis;
}

} // namespace howdah::triage
