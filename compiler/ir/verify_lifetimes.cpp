// Proves that each borrow stays inside its lender's lifetime, and that variables end up empty.
#include "compiler/ir/borrows.h"
#include "compiler/ir/effects.h"
#include "compiler/ir/prefetch.h"
#include "compiler/ir/verification.h"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>

namespace howdah::ir {

namespace {

/// Finds, for one variable at a time, a way from something that fills it to an exit.
class EmptyingCheck {
public:
    EmptyingCheck(const Verification& verification, const ControlFlow& flow)
        : verification_(verification), function_(verification.function), flow_(flow),
          writes_(function_.variables.size()), visitedFor_(flow.blockCount()) {
        for (BlockId block{0}; block.index < flow.blockCount(); ++block.index) {
            prefetchAfter(function_, function_[block]);
            Position position{block};
            for (const Instruction& instruction : function_[block].instructions) {
                ++position.index;
                survey(instruction, position);
            }
        }
    }

    void check(VariableId variable) {
        for (const Position exit : exits_) {
            if (mayBeFilledAt(variable, exit)) {
                const Instruction& instruction = instructionAt(function_, exit);
                const std::string message = fmt::format(
                    "${} may still hold a value at `{}`; it needs a `take` on every way out",
                    function_[variable].name, info(instruction.op).spelling);
                verification_.fail(Failure::Kind::VariableNotEmptied, &instruction, message).path =
                    flow_.findPath(entryBlock, exit.block);
                return;
            }
        }
    }

private:
    void survey(const Instruction& instruction, Position position) {
        const OpInfo& row = info(instruction.op);
        if (row.has(WritesVariable)) {
            writes_[instruction.variable.index].push_back(position);
        } else if (row.has(MovesParameters)) {
            for (size_t index = 0; index < writes_.size(); ++index) {
                if (function_.variables[index].parameter >= 0) {
                    writes_[index].push_back(position);
                }
            }
        } else if ((row.op == Op::Return || row.op == Op::Unwind) &&
                   flow_.isReachable(position.block)) {
            exits_.push_back(position);
        }
    }

    bool fills(const Instruction& write) const {
        return write.op != Op::Take && !info(write.op).has(MovesParameters) &&
               (write.op != Op::Bind || !function_.isTrivial(write.operands[0]));
    }

    bool mayBeFilledAt(VariableId variable, Position exit) {
        const std::vector<Position>& writes = writes_[variable.index];
        std::vector<Position> pending{exit};
        while (!pending.empty()) {
            const Position position = pending.back();
            pending.pop_back();
            const auto later = std::ranges::upper_bound(writes, position);
            if (later != writes.begin() && std::prev(later)->block == position.block) {
                if (fills(instructionAt(function_, *std::prev(later)))) {
                    return true;
                }
            } else if (position.block == entryBlock && function_[variable].parameter >= 0) {
                return true;
            } else if (visitedFor_[position.block.index] != variable) {
                visitedFor_[position.block.index] = variable;
                std::ranges::copy(flow_.predecessors(position.block), std::back_inserter(pending));
            }
        }
        return false;
    }

    const Verification& verification_;
    const Function& function_;
    const ControlFlow& flow_;
    std::vector<std::vector<Position>> writes_; ///< By variable, sorted.
    std::vector<VariableId> visitedFor_;
    std::vector<Position> exits_;
};

} // namespace

void verifyBorrows(const Verification& verification, const ControlFlow& flow, const Uses& uses) {
    const Function& function = verification.function;
    Borrows borrows(verification.module, function, flow, uses);
    for (ValueId value{0}; value.index < function.values.size(); ++value.index) {
        if (function.isTrivial(value) || uses.isOwned(value)) {
            continue;
        }
        const auto conflict =
            borrows.findConflict(borrows.lenderOf(value), uses.definition(value), uses.of(value));
        if (conflict) {
            const Op ending = instructionAt(function, conflict->ending).op;
            verification.fail(
                Failure::Kind::BorrowOutlivesOwner, flow, uses, value, conflict->use,
                fmt::format("is only borrowed, and `{}` may free it before this use ends",
                            info(ending).spelling));
        }
    }
}

void verifyVariablesEmptied(const Verification& verification, const ControlFlow& flow) {
    const Function& function = verification.function;
    EmptyingCheck emptying(verification, flow);
    for (VariableId id{0}; id.index < function.variables.size(); ++id.index) {
        if (function[id].type.mayBe(types::counted) &&
            ownsVariable(verification.module, function, function[id])) {
            emptying.check(id);
        }
    }
}

} // namespace howdah::ir
