// Edges between reported blocks, and the totals and sites of a group of them.
#include "compiler/triage/block_graph.h"

#include "compiler/triage/wording.h"

#include <algorithm>

namespace howdah::triage {

namespace {

void addLine(std::vector<Site>& sites, Site site) {
    const bool isKnown = std::ranges::any_of(sites, [&](const Site& other) {
        return other.line == site.line && other.file == site.file;
    });
    if (!isKnown) {
        sites.push_back(std::move(site));
    }
}

} // namespace

BlockGraph::BlockGraph(std::span<const abi::HeapBlock> blocks, const Replay& replay)
    : blocks(blocks), replay(replay) {}

std::optional<size_t> BlockGraph::find(uint64_t serial) const {
    const auto found = std::ranges::lower_bound(blocks, serial, {}, &abi::HeapBlock::serial);
    if (found == blocks.end() || found->serial != serial) {
        return std::nullopt;
    }
    return found - blocks.begin();
}

HolderGraph BlockGraph::draw(std::span<const size_t> shown) const {
    constexpr size_t mostNodes = 24;
    HolderGraph graph{.isCutOff = shown.size() > mostNodes};
    shown = shown.first(std::min(shown.size(), mostNodes));
    for (size_t from = 0; from < shown.size(); ++from) {
        const abi::HeapBlock& block = blocks[shown[from]];
        graph.nodes.push_back({block.serial, describeBlock(block), block.count,
                               replay.index.siteOf(block.allocatedAt.instruction)});
        forEachTarget(shown[from], [&](size_t target, const abi::HeapEdge& edge) {
            const auto to = std::ranges::find(shown, target);
            if (to != shown.end() && graph.edges.size() < 4 * mostNodes) {
                graph.edges.push_back(
                    {from, static_cast<size_t>(to - shown.begin()), edge.label,
                     replay.index.siteOf(replay.storeOf(block, blocks[target]).instruction)});
            }
        });
    }
    return graph;
}

void Group::count(const abi::HeapBlock& block) {
    ++finding.blocks;
    finding.bytes += block.bytes;
    ++allocations[block.allocatedAt.instruction];
}

void Group::claim(const BlockGraph& graph, size_t block, std::vector<bool>& claimed) {
    if (!claimed[block]) {
        claimed[block] = true;
        roots.push_back(block);
        count(graph.blocks[block]);
    }
}

void Group::claimHeld(const BlockGraph& graph, std::vector<bool>& claimed) {
    std::vector<size_t> pending = roots;
    while (!pending.empty()) {
        const size_t holder = pending.back();
        pending.pop_back();
        graph.forEachTarget(holder, [&](size_t target, const abi::HeapEdge& /*edge*/) {
            if (!claimed[target]) {
                claimed[target] = true;
                count(graph.blocks[target]);
                ++finding.heldBlocks;
                pending.push_back(target);
            }
        });
    }
}

Finding Group::finish(const BlockGraph& graph, ir::InstructionId culprit) {
    constexpr size_t mostBlamedLines = 4;
    const InstructionIndex& index = graph.replay.index;
    std::vector<std::pair<ir::InstructionId, uint64_t>> ranked(suspects.begin(), suspects.end());
    std::ranges::sort(ranked, std::greater(),
                      [](const auto& entry) { return std::pair(entry.second, entry.first); });
    finding.blame = {index.siteOf(culprit)};
    for (const auto& [instruction, weight] : ranked) {
        if (instruction != 0 && finding.blame.size() < mostBlamedLines) {
            addLine(finding.blame, index.siteOf(instruction));
        }
    }
    for (const auto& [instruction, blocks] : allocations) {
        if (instruction != 0) {
            addLine(finding.allocatedAt, index.siteOf(instruction));
        }
    }
    std::ranges::sort(finding.allocatedAt, {},
                      [](const Site& site) { return std::pair(site.span.file, site.line); });
    const abi::HeapBlock& example = graph.blocks[roots.front()];
    finding.example = example.serial;
    finding.examplePreview = describeBlock(example);
    return std::move(finding);
}

} // namespace howdah::triage
