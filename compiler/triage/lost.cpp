// Blames a block that has more counts than holders on the result that was never consumed.
#include "compiler/triage/block_graph.h"
#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

struct LostGroup : Group {
    LostGroup() : Group(Verdict::Lost) {}

    bool isUnconsumed = false; ///< Otherwise the IR is balanced and the runtime kept the count.
};

std::string explainLoss(const LostGroup& group, const InstructionIndex& index,
                        ir::InstructionId culprit) {
    const ir::Instruction* instruction = index.find(culprit);
    if (!group.isUnconsumed || !instruction) {
        return "a count taken here is never given back, though every result in the IR is consumed";
    }
    return describeResult(index.functionOf(culprit), *instruction) + " is never released";
}

HolderGraph drawWithHeld(const BlockGraph& leaks, size_t root) {
    std::vector<size_t> shown{root};
    leaks.forEachTarget(root, [&](size_t target, const abi::HeapEdge& /*edge*/) {
        constexpr size_t mostShown = 8;
        if (shown.size() < mostShown && std::ranges::find(shown, target) == shown.end()) {
            shown.push_back(target);
        }
    });
    HolderGraph graph = leaks.draw(shown);
    graph.isCutOff = shown.size() <= leaks.blocks[root].edges.size();
    return graph;
}

} // namespace

std::vector<Finding> findLost(const BlockGraph& leaks, std::vector<bool>& claimed) {
    std::map<ir::InstructionId, LostGroup> groups;
    for (size_t position = 0; position < leaks.blocks.size(); ++position) {
        const abi::HeapBlock& block = leaks.blocks[position];
        if (block.count <= block.references && block.references != 0) {
            continue;
        }
        const BlockFacts& facts = leaks.replay.factsOf(block.serial);
        const auto largest = std::ranges::max_element(facts.claims, {}, &BlockFacts::Claim::count);
        ir::InstructionId culprit = block.allocatedAt.instruction;
        if (largest != facts.claims.end()) {
            culprit = largest->instruction;
        } else if (facts.lastBuiltinRetain.instruction != 0) {
            culprit = facts.lastBuiltinRetain.instruction;
        }
        LostGroup& group = groups[culprit];
        group.isUnconsumed = !facts.claims.empty();
        group.finding.occurrences += block.count - block.references;
        group.claim(leaks, position, claimed);
        for (const BlockFacts::Claim& claim : facts.claims) {
            group.suspects[claim.instruction] += claim.count;
        }
    }
    std::vector<Finding> findings;
    for (auto& [culprit, group] : groups) {
        group.claimHeld(leaks, claimed);
        Finding finding = group.finish(leaks, culprit);
        finding.holders = drawWithHeld(leaks, group.roots.front());
        finding.sentence =
            fmt::format("{}: {}.", rateOf(finding, "lost", leaks.replay.executionsOf(culprit)),
                        explainLoss(group, leaks.replay.index, culprit));
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace howdah::triage
