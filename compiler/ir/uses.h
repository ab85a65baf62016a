// Where each value of a function is defined and used.
#pragma once

#include "compiler/ir/control_flow.h"

#include <span>
#include <vector>

namespace howdah::ir {

struct Use {
    static constexpr int32_t onEdge = -1;

    Position position;
    int32_t operand = onEdge;
    bool consumes = false;
};

/// Calls `visit(value)` for each operand and edge argument. It may change a mutable instruction's.
template <typename AnyInstruction, typename Visit>
void forEachUsedValue(AnyInstruction& instruction, Visit visit) {
    for (auto& value : instruction.operands) {
        visit(value);
    }
    for (auto& edge : instruction.targets) {
        for (auto& value : edge.arguments) {
            visit(value);
        }
    }
}

template <typename Visit>
void forEachDefinedValue(const Block& block, Visit visit) {
    for (const ValueId parameter : block.parameters) {
        visit(parameter);
    }
    for (const Instruction& instruction : block.instructions) {
        if (instruction.result) {
            visit(instruction.result);
        }
    }
}

/// Covers the reachable blocks, and the values that existed when it was made.
class Uses {
public:
    Uses(const Function& function, const ControlFlow& flow);

    /// Its block is invalid for a literal and for a value that nothing defines.
    Position definition(ValueId value) const { return definitions_[value.index]; }
    /// Null unless an instruction defines the value.
    const Instruction* definer(ValueId value) const;
    /// In the order of the blocks.
    std::span<const Use> of(ValueId value) const;

    /// The value must be consumed exactly once.
    bool isOwned(ValueId value) const {
        return !function_.isTrivial(value) && !isLent_[value.index];
    }

private:
    const Function& function_;
    std::vector<Position> definitions_;
    std::vector<bool> isLent_; ///< By value: it is the result of an op that gives no count.
    std::vector<uint32_t> starts_;
    std::vector<Use> uses_;
};

} // namespace howdah::ir
