// Orders a function's blocks and finds their predecessors.
#include "compiler/ir/control_flow.h"
#include "compiler/ir/prefetch.h"

#include <algorithm>
#include <numeric>

namespace howdah::ir {

namespace {

/// All edges in one array, so that the instructions are scanned only once.
class EdgeList {
public:
    struct Entry {
        BlockId target;
        int32_t instruction = 0;
    };

    explicit EdgeList(const Function& function) {
        starts_.reserve(function.blocks.size() + 1);
        for (const Block& block : function.blocks) {
            prefetchAfter(function, block);
            starts_.push_back(entries_.size());
            forEachSuccessor(block, [this](BlockId target, int32_t index) {
                entries_.push_back({target, index});
            });
        }
        starts_.push_back(entries_.size());
    }

    std::span<const Entry> from(BlockId block) const {
        const size_t start = starts_[block.index];
        return std::span(entries_).subspan(start, starts_[block.index + 1] - start);
    }

private:
    std::vector<size_t> starts_;
    std::vector<Entry> entries_;
};

// The search takes a block's last edge first, so that the first comes first in the reversed order.
std::vector<BlockId> orderBlocks(const EdgeList& edges, size_t blockCount) {
    struct Step {
        BlockId block;
        size_t edgesLeft = 0;
    };
    std::vector<BlockId> order;
    std::vector<bool> entered(blockCount);
    std::vector<Step> steps{{entryBlock, edges.from(entryBlock).size()}};
    entered[entryBlock.index] = true;
    while (!steps.empty()) {
        Step& step = steps.back();
        if (step.edgesLeft == 0) {
            order.push_back(step.block);
            steps.pop_back();
            continue;
        }
        const BlockId target = edges.from(step.block)[--step.edgesLeft].target;
        if (!entered[target.index]) {
            entered[target.index] = true;
            steps.push_back({target, edges.from(target).size()});
        }
    }
    std::ranges::reverse(order);
    return order;
}

} // namespace

ControlFlow::ControlFlow(const Function& function)
    : ranks_(function.blocks.size(), unreached), starts_(function.blocks.size() + 1) {
    if (function.blocks.empty()) {
        return;
    }
    const EdgeList edges(function);
    order_ = orderBlocks(edges, blockCount());
    for (uint32_t rank = 0; rank < order_.size(); ++rank) {
        ranks_[order_[rank].index] = rank;
        for (const EdgeList::Entry edge : edges.from(order_[rank])) {
            ++starts_[edge.target.index + 1];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    predecessors_.resize(starts_.back());
    std::vector<uint32_t> next = starts_;
    for (const BlockId block : order_) {
        for (const EdgeList::Entry edge : edges.from(block)) {
            predecessors_[next[edge.target.index]++] = {block, edge.instruction};
        }
    }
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
