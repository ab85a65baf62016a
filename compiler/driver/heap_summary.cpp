// Groups a heap report's leaks by allocation site, and puts the outcome in words.
#include "compiler/driver/heap_summary.h"

#include "compiler/driver/plural.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <tuple>

namespace howdah::driver {
namespace {

constexpr size_t examplesPerSite = 8;

std::string describeMisuse(const abi::HeapMisuse& misuse) {
    const bool isUse = misuse.kind == abi::HeapMisuse::Kind::UseAfterFree;
    return fmt::format("{} on line {}: {}, allocated on line {}, had been freed on line {}.",
                       isUse ? "Use after free" : "Double release", misuse.at.line,
                       misuse.block.preview, misuse.block.allocatedAt.line, misuse.freedAt.line);
}

std::vector<LeakSite> groupBySite(const abi::HeapReport& report) {
    std::map<std::pair<Verdict, ir::InstructionId>, LeakSite> groups;
    for (const abi::HeapBlock& block : report.leaks) {
        using State = abi::HeapBlock::State;
        if (block.state != State::Lost && block.state != State::Cycle) {
            continue;
        }
        const Verdict verdict = block.state == State::Lost ? Verdict::Lost : Verdict::Cycle;
        const abi::HeapSite& origin = block.allocatedAt;
        LeakSite& site = groups[{verdict, origin.instruction}];
        if (site.blocks++ == 0) {
            site.verdict = verdict;
            site.instruction = origin.instruction;
            site.file = origin.file < report.files.size() ? report.files[origin.file] : "";
            site.line = origin.line;
        }
        site.bytes += block.bytes;
        if (site.examples.size() < examplesPerSite) {
            site.examples.push_back({block.kind == abi::Tag::Object ? "object" : block.type,
                                     block.preview, block.bytes, block.count});
        }
    }

    std::vector<LeakSite> sites;
    for (auto& [key, site] : groups) {
        sites.push_back(std::move(site));
    }
    std::ranges::sort(sites, [](const LeakSite& left, const LeakSite& right) {
        return std::tie(left.verdict, right.bytes, left.instruction) <
               std::tie(right.verdict, left.bytes, right.instruction);
    });
    return sites;
}

void locateSites(std::vector<LeakSite>& sites, const ir::Module& module) {
    std::multimap<ir::InstructionId, LeakSite*> byInstruction;
    for (LeakSite& site : sites) {
        byInstruction.emplace(site.instruction, &site);
    }
    for (uint32_t function = 0; function < module.functions.size(); ++function) {
        for (const ir::Block& block : module.functions[function].blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                for (auto [match, end] = byInstruction.equal_range(instruction.id); match != end;
                     ++match) {
                    match->second->function = function;
                    match->second->span = instruction.span;
                }
            }
        }
    }
}

} // namespace

std::string HeapSummary::sentence() const {
    if (!misuse.empty()) {
        return misuse;
    }
    if (liveBlocks == 0) {
        if (allocations <= 1) {
            return allocations == 0 ? "No leaks: the program allocated nothing."
                                    : "No leaks: the one block was freed.";
        }
        return fmt::format("No leaks: all {} blocks were freed.", allocations);
    }
    const std::string subject =
        fmt::format("{} ({})", counted(liveBlocks, "block"), counted(liveBytes, "byte"));
    const char* verb = liveBlocks == 1 ? "is" : "are";
    if (lostBlocks == 0 && cycleBlocks == 0) {
        return fmt::format(
            "A fatal error ended the program with {} in use, so leaks cannot be judged.", subject);
    }
    if (lostBlocks == 0) {
        return fmt::format("{} {} held only by cycles.", subject, verb);
    }
    if (cycleBlocks == 0) {
        return fmt::format("{} {} lost: a count was never released.", subject, verb);
    }
    return fmt::format("{} leaked: {} lost, and {} held only by cycles.", subject, lostBlocks,
                       cycleBlocks);
}

std::optional<HeapSummary> summarizeHeapReport(const abi::HeapReport& report,
                                               const ir::Module& module) {
    if (report.ending == abi::HeapReport::Ending::CutShort) {
        return std::nullopt;
    }
    HeapSummary summary{report.summary, groupBySite(report),
                        report.misuse ? describeMisuse(*report.misuse) : ""};
    locateSites(summary.sites, module);
    return summary;
}

} // namespace howdah::driver
