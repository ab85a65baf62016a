// Orders a function's blocks and finds their predecessors.
#include "compiler/ir/control_flow.h"

#include <algorithm>

namespace howdah::ir {

ControlFlow::ControlFlow(const Function& function)
    : ranks_(function.blocks.size(), unreached), predecessors_(function.blocks.size()) {
    if (function.blocks.empty()) {
        return;
    }
    orderBlocks(function);
    for (uint32_t rank = 0; rank < order_.size(); ++rank) {
        const BlockId block = order_[rank];
        ranks_[block.index] = rank;
        forEachSuccessor(function[block], [&](BlockId target, int32_t index) {
            predecessors_[target.index].push_back({block, index});
        });
    }
}

// The search takes a block's last edge first, so that the first comes first in the reversed order.
void ControlFlow::orderBlocks(const Function& function) {
    struct Step {
        BlockId block;
        bool isLeaving = false;
    };
    std::vector<bool> entered(function.blocks.size());
    std::vector<Step> steps{{entryBlock}};
    while (!steps.empty()) {
        const Step step = steps.back();
        steps.pop_back();
        if (step.isLeaving) {
            order_.push_back(step.block);
        } else if (!entered[step.block.index]) {
            entered[step.block.index] = true;
            steps.push_back({step.block, true});
            forEachSuccessor(function[step.block], [&](BlockId target, int32_t) {
                if (!entered[target.index]) {
                    steps.push_back({target});
                }
            });
        }
    }
    std::reverse(order_.begin(), order_.end());
}

bool ControlFlow::isLoopHeader(BlockId block) const {
    const auto edges = predecessors(block);
    return !edges.empty() && rank(edges.back().block) >= rank(block);
}

std::vector<BlockId> ControlFlow::findPath(BlockId from, BlockId to) const {
    std::vector<BlockId> next(blockCount());
    std::vector<BlockId> queue{to};
    next[to.index] = to;
    for (size_t head = 0; head < queue.size() && !next[from.index]; ++head) {
        for (const Position edge : predecessors(queue[head])) {
            if (!next[edge.block.index]) {
                next[edge.block.index] = queue[head];
                queue.push_back(edge.block);
            }
        }
    }
    if (!next[from.index]) {
        return {};
    }
    std::vector<BlockId> path{from};
    while (path.back() != to) {
        path.push_back(next[path.back().index]);
    }
    return path;
}

} // namespace howdah::ir
