// Proves that each owned value is consumed exactly once on every path.
//
// One pass over the blocks carries the set of values that are owned at each point. Every edge into
// a block must bring the same set, so no block is visited twice.
#include "compiler/ir/live_range.h"
#include "compiler/ir/prefetch.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/verification.h"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>
#include <optional>

namespace howdah::ir {

namespace {

using Kind = Failure::Kind;

class BalanceCheck {
public:
    BalanceCheck(const Verification& verification, const ControlFlow& flow, const Uses& uses)
        : verification_(verification), function_(verification.function), flow_(flow), uses_(uses),
          range_(flow), entries_(flow.blockCount()), reported_(function_.values.size()) {}

    void run() {
        entries_[entryBlock.index].emplace();
        for (const BlockId block : flow_.order()) {
            prefetchAfter(function_, function_[block]);
            owned_ = entries_[block.index].value_or(Entry()).owned;
            for (const ValueId parameter : function_[block].parameters) {
                acquire(parameter);
            }
            here_ = {block};
            for (const Instruction& instruction : function_[block].instructions) {
                ++here_.index;
                step(instruction);
            }
        }
    }

private:
    struct Entry {
        std::vector<ValueId> owned; ///< Sorted.
        Position firstEdge;
    };

    /// Each value is reported once: what follows from its first failure says nothing new.
    Failure* report(Kind kind, ValueId value, Position at, const std::string& predicate) {
        if (reported_[value.index]) {
            return nullptr;
        }
        reported_[value.index] = true;
        return &verification_.fail(kind, flow_, uses_, value, at, predicate);
    }

    void acquire(ValueId value) {
        const auto slot = std::ranges::lower_bound(owned_, value);
        if (uses_.isOwned(value) && (slot == owned_.end() || *slot != value)) {
            owned_.insert(slot, value);
        }
    }

    void borrow(ValueId value) {
        if (uses_.isOwned(value) && !std::ranges::binary_search(owned_, value)) {
            report(Kind::UseAfterRelease, value, here_,
                   "is used after it was released or consumed");
        }
    }

    void consume(ValueId value, Op op, std::vector<ValueId>& owned) {
        if (function_.isTrivial(value)) {
            return;
        }
        if (!uses_.isOwned(value)) {
            report(Kind::BorrowConsumed, value, here_,
                   fmt::format("is only borrowed, so it needs a retain before `{}` consumes it",
                               info(op).spelling));
        } else if (std::erase(owned, value) == 0) {
            reportLateUse(value, here_, op);
        }
    }

    Failure* reportLateUse(ValueId value, Position at, Op op) {
        return op == Op::Release ? report(Kind::DoubleRelease, value, at, "is released twice")
                                 : report(Kind::UseAfterRelease, value, at,
                                          "is used after it was released or consumed");
    }

    void step(const Instruction& instruction) {
        const OpInfo& row = info(instruction.op);
        // Consuming comes first: the op may free a consumed operand while it still reads the
        // others.
        for (size_t index = 0; index < instruction.operands.size(); ++index) {
            if (row.consumes(index)) {
                consume(instruction.operands[index], instruction.op, owned_);
            }
        }
        for (size_t index = 0; index < instruction.operands.size(); ++index) {
            if (!row.consumes(index)) {
                borrow(instruction.operands[index]);
            }
        }
        if (instruction.unwind) {
            arrive(instruction.unwind, owned_);
        }
        if (instruction.result) {
            acquire(instruction.result);
        }
        for (const Edge& edge : instruction.targets) {
            std::vector<ValueId> remaining = owned_;
            for (const ValueId argument : edge.arguments) {
                consume(argument, instruction.op, remaining);
            }
            arrive(edge.block, remaining);
        }
        if (instruction.op == Op::Return || instruction.op == Op::Unwind) {
            for (const ValueId value : owned_) {
                report(Kind::Leak, value, here_,
                       instruction.op == Op::Return
                           ? "is never released before the function returns"
                           : "is never released when an exception leaves the function");
            }
        }
    }

    void arrive(BlockId block, const std::vector<ValueId>& owned) {
        std::optional<Entry>& entry = entries_[block.index];
        if (!entry) {
            entry = {owned, here_};
            return;
        }
        if (entry->owned == owned) {
            return;
        }
        std::vector<ValueId> disputed;
        std::ranges::set_symmetric_difference(owned, entry->owned, std::back_inserter(disputed));
        for (const ValueId value : disputed) {
            const bool isOwnedHere = std::ranges::binary_search(owned, value);
            if (!reported_[value.index]) {
                reportDispute(value, block, isOwnedHere ? here_ : entry->firstEdge,
                              isOwnedHere ? entry->firstEdge : here_);
            }
        }
    }

    /// A use that follows the start of the block with no new definition in between.
    const Use* findUseAfter(ValueId value, BlockId block) {
        for (const Use& use : uses_.of(value)) {
            range_.start(uses_.definition(value));
            range_.extendTo(use.position);
            for (const LiveRange::Stretch& stretch : range_.stretches()) {
                if (stretch.block == block && stretch.isLiveIn) {
                    return &use;
                }
            }
        }
        return nullptr;
    }

    /// One edge into the block brings the value and another does not. If the value is used from
    /// there on, the second edge is at fault; otherwise the first.
    void reportDispute(ValueId value, BlockId block, Position owning, Position lacking) {
        if (const Use* use = findUseAfter(value, block)) {
            Failure* failure =
                reportLateUse(value, use->position, instructionAt(function_, use->position).op);
            failure->path = flow_.findPath(uses_.definition(value).block, lacking.block);
            const std::vector<BlockId> rest = flow_.findPath(block, use->position.block);
            failure->path.insert(failure->path.end(), rest.begin(), rest.end());
            return;
        }
        const Instruction& edge = instructionAt(function_, owning);
        const std::string target = printBlockName(function_, block);
        const std::string predicate =
            edge.unwind == block ? fmt::format("is never released when `{}` unwinds to {}",
                                               info(edge.op).spelling, target)
                                 : fmt::format("is never released on the path to {}", target);
        report(Kind::Leak, value, owning, predicate)->path.push_back(block);
    }

    const Verification& verification_;
    const Function& function_;
    const ControlFlow& flow_;
    const Uses& uses_;
    LiveRange range_;
    std::vector<std::optional<Entry>> entries_;
    std::vector<bool> reported_;
    std::vector<ValueId> owned_; ///< Sorted.
    Position here_;
};

} // namespace

void verifyBalance(const Verification& verification, const ControlFlow& flow, const Uses& uses) {
    BalanceCheck(verification, flow, uses).run();
}

} // namespace howdah::ir
