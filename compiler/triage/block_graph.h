// The blocks of a heap report as a graph, and the gathering of some of them into a finding.
#pragma once

#include "compiler/triage/replay.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace howdah::triage {

class BlockGraph {
public:
    /// The blocks are in order of their serials, and are named by position from here on.
    BlockGraph(std::span<const abi::HeapBlock> blocks, const Replay& replay);

    const std::span<const abi::HeapBlock> blocks;
    const Replay& replay;

    std::optional<size_t> find(uint64_t serial) const;

    template <typename Visit>
    void forEachTarget(size_t block, Visit visit) const {
        for (const abi::HeapEdge& edge : blocks[block].edges) {
            if (const std::optional<size_t> target = find(edge.target)) {
                visit(*target, edge);
            }
        }
    }

    /// The given blocks with the edges between them. It is cut off after a few dozen.
    HolderGraph draw(std::span<const size_t> shown) const;
};

/// Gathers the blocks of one root cause. Each block goes to the first group that claims it.
class Group {
public:
    explicit Group(Verdict verdict) { finding.verdict = verdict; }

    Finding finding;
    std::vector<size_t> roots;
    std::map<ir::InstructionId, uint64_t> suspects; ///< With a weight.

    void claim(const BlockGraph& graph, size_t block, std::vector<bool>& claimed);
    /// Claims whatever the roots hold that nobody has claimed.
    void claimHeld(const BlockGraph& graph, std::vector<bool>& claimed);
    /// Fills in the sites and the example. `culprit` leads the blame.
    Finding finish(const BlockGraph& graph, ir::InstructionId culprit);

private:
    void count(const abi::HeapBlock& block);

    std::map<ir::InstructionId, uint64_t> allocations;
};

std::vector<Finding> findLost(const BlockGraph& leaks, std::vector<bool>& claimed);
std::vector<Finding> findCycles(const BlockGraph& leaks, std::vector<bool>& claimed);
std::vector<Finding> findGrowth(const BlockGraph& reachable, std::span<const abi::HeapEdge> roots);

} // namespace howdah::triage
