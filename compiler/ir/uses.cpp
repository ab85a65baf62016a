// Indexes the definitions and uses of values in two flat arrays.
#include "compiler/ir/uses.h"

#include <numeric>

namespace howdah::ir {

namespace {

template <typename Visit>
void forEachUse(const Function& function, const ControlFlow& flow, Visit visit) {
    for (const BlockId block : flow.order()) {
        Position position{block};
        for (const Instruction& instruction : function[block].instructions) {
            ++position.index;
            const OpInfo& row = info(instruction.op);
            int32_t operand = 0;
            for (const ValueId value : instruction.operands) {
                visit(value, Use{position, operand, row.consumes(operand)});
                ++operand;
            }
            for (const Edge& edge : instruction.targets) {
                for (const ValueId value : edge.arguments) {
                    visit(value, Use{position, Use::onEdge, true});
                }
            }
        }
    }
}

} // namespace

Uses::Uses(const Function& function, const ControlFlow& flow)
    : function_(function), definitions_(function.values.size()),
      starts_(function.values.size() + 1) {
    for (const BlockId block : flow.order()) {
        Position position{block};
        for (const ValueId parameter : function[block].parameters) {
            definitions_[parameter.index] = position;
        }
        for (const Instruction& instruction : function[block].instructions) {
            ++position.index;
            if (instruction.result) {
                definitions_[instruction.result.index] = position;
            }
        }
    }
    forEachUse(function, flow, [&](ValueId value, const Use&) { ++starts_[value.index + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    uses_.resize(starts_.back());
    std::vector<uint32_t> next = starts_;
    forEachUse(function, flow,
               [&](ValueId value, const Use& use) { uses_[next[value.index]++] = use; });
}

const Instruction* Uses::definer(ValueId value) const {
    if (value.index >= definitions_.size() || definition(value).index == Position::parameters) {
        return nullptr;
    }
    return &instructionAt(function_, definition(value));
}

std::span<const Use> Uses::of(ValueId value) const {
    const uint32_t start = starts_[value.index];
    return std::span(uses_).subspan(start, starts_[value.index + 1] - start);
}

bool Uses::isOwned(ValueId value) const {
    if (function_.isTrivial(value)) {
        return false;
    }
    const Instruction* instruction = definer(value);
    return instruction == nullptr || info(instruction->op).result == ResultKind::Owned;
}

} // namespace howdah::ir
