// Indexes the definitions and uses of values in two flat arrays.
#include "compiler/ir/uses.h"
#include "compiler/ir/prefetch.h"

#include <numeric>

namespace howdah::ir {

namespace {

struct UseOfValue {
    ValueId value;
    Use use;
};

void collectUses(const Instruction& instruction, Position position, std::vector<UseOfValue>& uses) {
    const OpInfo& row = info(instruction.op);
    int32_t operand = 0;
    for (const ValueId value : instruction.operands) {
        uses.push_back({value, {position, operand, row.consumes(operand)}});
        ++operand;
    }
    for (const Edge& edge : instruction.targets) {
        for (const ValueId value : edge.arguments) {
            uses.push_back({value, {position, Use::onEdge, true}});
        }
    }
}

} // namespace

// One scan of the instructions, which are far larger than what is noted of them.
Uses::Uses(const Function& function, const ControlFlow& flow)
    : function_(function), definitions_(function.values.size()), isLent_(function.values.size()),
      starts_(function.values.size() + 1) {
    std::vector<UseOfValue> found;
    found.reserve(2 * function.values.size());
    for (const BlockId block : flow.order()) {
        prefetchAfter(function, function[block]);
        Position position{block};
        for (const ValueId parameter : function[block].parameters) {
            definitions_[parameter.index] = position;
        }
        for (const Instruction& instruction : function[block].instructions) {
            ++position.index;
            if (instruction.result) {
                definitions_[instruction.result.index] = position;
                isLent_[instruction.result.index] =
                    info(instruction.op).result != ResultKind::Owned;
            }
            collectUses(instruction, position, found);
        }
    }
    for (const UseOfValue& entry : found) {
        ++starts_[entry.value.index + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    uses_.resize(found.size());
    std::vector<uint32_t> next = starts_;
    for (const UseOfValue& entry : found) {
        uses_[next[entry.value.index]++] = entry.use;
    }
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

} // namespace howdah::ir
