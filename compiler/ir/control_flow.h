// The graph of a function's blocks, exception edges included.
#pragma once

#include "compiler/ir/module.h"

#include <span>
#include <vector>

namespace howdah::ir {

/// An instruction's place in a function. A block's parameters stand before its first instruction.
struct Position {
    static constexpr int32_t parameters = -1;

    BlockId block;
    int32_t index = parameters;

    auto operator<=>(const Position&) const = default;
};

inline const Instruction& instructionAt(const Function& function, Position position) {
    return function[position.block].instructions[position.index];
}

inline Instruction& instructionAt(Function& function, Position position) {
    return function[position.block].instructions[position.index];
}

/// Calls `visit(target, index)` for each edge out of the block, with the index of the instruction
/// that has it. The edge to a block's `handler` counts as the terminator's.
template <typename Visit>
void forEachSuccessor(const Block& block, Visit visit) {
    int32_t index = -1;
    for (const Instruction& instruction : block.instructions) {
        ++index;
        if (instruction.unwind) {
            visit(instruction.unwind, index);
        }
        for (const Edge& edge : instruction.targets) {
            visit(edge.block, index);
        }
    }
    if (block.handler && index >= 0) {
        visit(block.handler, index);
    }
}

/// Covers the blocks that the entry reaches. It is stale once an edge or a position changes.
class ControlFlow {
public:
    explicit ControlFlow(const Function& function);

    /// Reverse postorder: each block comes after its predecessors, except along a loop's back edge.
    std::span<const BlockId> order() const { return order_; }
    uint32_t rank(BlockId block) const { return ranks_[block.index]; }
    bool isReachable(BlockId block) const { return rank(block) != unreached; }
    size_t blockCount() const { return ranks_.size(); }

    /// The instructions that have an edge to the block, once for each edge.
    std::span<const Position> predecessors(BlockId block) const {
        const uint32_t start = starts_[block.index];
        return std::span(predecessors_).subspan(start, starts_[block.index + 1] - start);
    }

    bool isLoopHeader(BlockId block) const;

    /// A shortest path, with both ends. It is empty if there is none.
    std::vector<BlockId> findPath(BlockId from, BlockId to) const;

private:
    static constexpr uint32_t unreached = UINT32_MAX;

    std::vector<BlockId> order_;
    std::vector<uint32_t> ranks_;
    std::vector<uint32_t> starts_; ///< By block: where its predecessors begin.
    std::vector<Position> predecessors_;
};

constexpr BlockId entryBlock{0};

} // namespace howdah::ir
