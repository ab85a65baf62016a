// The `optimize-ownership` pass: removes the retains and releases that no program can observe.
//
// It never moves a release that could free something. A pair goes only while another count is known
// to keep the value alive, so destructors, weak references and object ids behave as before.
#include "compiler/ir/borrows.h"
#include "compiler/ir/printer.h"
#include "compiler/passes/cleanups.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/ownership/reasons.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

/// How far a retain is from the release that it is paired with as a move.
constexpr ptrdiff_t longestMove = 8;

bool usesValue(const Instruction& instruction, ValueId value) {
    bool isUsed = false;
    forEachUsedValue(instruction, [&](ValueId used) { isUsed = isUsed || used == value; });
    return isUsed;
}

/// `%2 = retain %1` and then `release %1`: %2 takes over the count of %1.
void moveCounts(Context& context, Function& function) {
    Replacements replacements;
    const ControlFlow flow(function);
    for (const BlockId block : flow.order()) {
        auto& instructions = function[block].instructions;
        for (auto retain = instructions.begin(); retain != instructions.end(); ++retain) {
            if (retain->op != Op::Retain) {
                continue;
            }
            const ValueId source = replacements.resolve(retain->operands[0]);
            const auto releasesSource = [&](const Instruction& next) {
                return next.op == Op::Release && !isRemoved(next) &&
                       replacements.resolve(next.operands[0]) == source;
            };
            const auto end = retain + std::min(longestMove, instructions.end() - retain);
            const auto stop = std::find_if(retain + 1, end, [&](const Instruction& next) {
                return releasesSource(next) || next.unwind || next.op == Op::Pause ||
                       usesValue(next, retain->result);
            });
            if (stop != end && releasesSource(*stop)) {
                replacements.add(retain->result, source);
                context.remove(*stop,
                               "its count moves to the value that was about to get a new one");
                context.remove(*retain,
                               "it takes over the count that its operand was about to give up");
            }
        }
        sweep(function[block]);
    }
    replacements.applyTo(function);
}

/// Replaces retained copies by the values that they copy, wherever those last long enough.
class PairCanceller {
public:
    PairCanceller(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_),
          borrows_(context.module(), function, flow_, uses_), isCancelled_(function.values.size()) {
    }

    /// True if a retain was put off, because what lends to it has just been changed.
    bool run() {
        for (const BlockId block : flow_.order()) {
            for (Position at{block, 0}; at.index < std::ssize(function_[block].instructions);
                 ++at.index) {
                if (instructionAt(function_, at).op == Op::Retain) {
                    consider(at);
                }
            }
        }
        for (const auto& [operand, retained] : consumers_) {
            *operand = retained;
        }
        insertions_.applyTo(function_);
        sweep(function_);
        replacements_.applyTo(function_);
        return didPutOff_;
    }

private:
    const Instruction& userOf(const Use& use) const {
        return instructionAt(function_, use.position);
    }

    /// The uses for which the value must be alive. Those of a refined value count too.
    void collectNeeds(ValueId value, std::vector<Use>& needs) const {
        for (const Use& use : uses_.of(value)) {
            const Instruction& user = userOf(use);
            if (user.op != Op::Release) {
                needs.push_back(use);
            }
            if (user.op == Op::Refine) {
                collectNeeds(user.result, needs);
            }
        }
    }

    void consider(Position position) {
        Instruction& retain = instructionAt(function_, position);
        const auto uses = uses_.of(retain.result);
        const auto isRelease = [this](const Use& use) {
            return userOf(use).op == Op::Release;
        };
        const auto isOnBranch = [this](const Use& use) {
            return userOf(use).op == Op::Branch;
        };
        if (function_.isTrivial(retain.operands[0]) || std::ranges::none_of(uses, isRelease) ||
            std::ranges::any_of(uses, isOnBranch)) {
            return;
        }
        const Lender lender = borrows_.lenderOf(retain.operands[0]);
        if (lender.owner && isCancelled_[lender.owner.index]) {
            didPutOff_ = true;
            return;
        }
        std::vector<Use> needs;
        collectNeeds(retain.result, needs);
        if (!borrows_.findConflict(lender, position, needs)) {
            cancel(retain, explain(lender));
        }
    }

    std::string explain(const Lender& lender) const {
        if (!context_.isRecording()) {
            return {};
        }
        if (lender.variable) {
            return "$" + function_[lender.variable].name +
                   (lender.isFragile
                        ? " keeps the value alive: nothing that could change it runs before the last use"
                        : " keeps the value alive: it is private, and not written before the last use");
        }
        return lender.owner ? printValue(function_, lender.owner) +
                                  " keeps the value alive until the last use"
                            : "the caller keeps the value alive";
    }

    /// A use that consumes the value still needs a count, which it now gets at the last moment.
    void cancel(Instruction& retain, const std::string& why) {
        for (const Use& use : uses_.of(retain.result)) {
            Instruction& user = instructionAt(function_, use.position);
            if (user.op == Op::Release) {
                context_.remove(user, why);
            } else if (use.consumes) {
                Instruction late = context_.make(function_, function_.typeOf(retain.result),
                                                 Op::Retain, retain, retain.operands);
                late.reason = describeUse(context_.module(), function_, user, use.operand);
                ValueId& slot = use.operand == Use::onEdge
                                    ? *std::ranges::find(user.targets[0].arguments, retain.result)
                                    : user.operands[use.operand];
                consumers_.emplace_back(&slot, late.result);
                insertions_.addBefore(use.position, std::move(late));
            }
        }
        isCancelled_[retain.result.index] = true;
        replacements_.add(retain.result, retain.operands[0]);
        context_.remove(retain, why);
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
    Borrows borrows_;
    std::vector<bool> isCancelled_;
    /// The operands that will take a late retain. They stay as they are while lifetimes are judged.
    std::vector<std::pair<ValueId*, ValueId>> consumers_;
    Replacements replacements_;
    Insertions insertions_;
    bool didPutOff_ = false;
};

/// `return $x` retains the value, and then the frame's end releases it from $x. Taking it does
/// both.
class ReturnMover {
public:
    ReturnMover(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_) {}

    void run() {
        for (const BlockId block : flow_.order()) {
            for (Position at{block, 0}; at.index < std::ssize(function_[block].instructions);
                 ++at.index) {
                if (const VariableId variable = findSource(at)) {
                    consider(at, variable);
                }
            }
        }
        sweep(function_);
    }

private:
    /// The private variable that a retain copies from, if nothing else needs what was read.
    VariableId findSource(Position position) const {
        const Instruction& retain = instructionAt(function_, position);
        const Instruction* read =
            retain.op == Op::Retain ? uses_.definer(retain.operands[0]) : nullptr;
        const bool fits = read != nullptr && read->op == Op::Peek &&
                          function_[read->variable].isPrivate &&
                          uses_.of(read->result).size() == 1 && uses_.of(retain.result).size() == 1;
        return fits ? read->variable : VariableId();
    }

    /// The variable's `take`, followed by its release, in a run of such pairs that starts here.
    Instruction* findTake(Position from, VariableId variable) {
        Instruction* take = &instructionAt(function_, from);
        while ((take->op == Op::Take && take->variable != variable) || take->op == Op::Release) {
            ++take;
        }
        const bool isReleased = take->op == Op::Take && !isRemoved(*take) &&
                                take[1].op == Op::Release && take[1].operands[0] == take->result;
        return isReleased && function_[from.block].instructions.back().op == Op::Return ? take
                                                                                        : nullptr;
    }

    void consider(Position position, VariableId variable) {
        Instruction& retain = instructionAt(function_, position);
        const Instruction& user = instructionAt(function_, uses_.of(retain.result)[0].position);
        const bool jumps = user.op == Op::Jump && &user == &retain + 1;
        ++position.index;
        Instruction* take =
            findTake(jumps ? Position{user.targets[0].block, 0} : position, variable);
        if (take == nullptr || (!jumps && user.op != Op::Return)) {
            return;
        }
        constexpr std::string_view why = "the value moves out of a variable that is about to end";
        if (jumps) {
            function_.values[take->result.index].type =
                function_.typeOf(take->result) | types::undefined;
        } else {
            context_.remove(take[0], why);
            context_.remove(take[1], why);
        }
        retain.op = Op::Take;
        retain.variable = variable;
        retain.operands.clear();
        retain.reason = {};
        context_.explain(retain, why);
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
};

void removeKeeps(Context& context, Function& function) {
    for (Block& block : function.blocks) {
        for (Instruction& instruction : block.instructions) {
            if (instruction.op == Op::Keep) {
                context.remove(instruction, "the lifetime that it marked is settled");
            }
        }
        sweep(block);
    }
}

constexpr int cancellingRounds = 4;

} // namespace

void optimizeOwnership(Context& context, Function& function) {
    removeTrivialCounting(context, function);
    moveCounts(context, function);
    for (int round = 0; round < cancellingRounds && PairCanceller(context, function).run();) {
        ++round;
    }
    removeKeeps(context, function);
    ReturnMover(context, function).run();
    removeNeedlessUnwinding(context, function);
    removeDeadCode(context, function);
    straightenBlocks(context, function);
}

} // namespace howdah::passes
