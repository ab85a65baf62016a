// The `hoist-invariants` pass: computes before a loop what is the same in every iteration.
//
// Only ops that cannot fail are moved, so it does no harm when the loop would not have reached
// them.
#include "compiler/ir/effects.h"
#include "compiler/ir/loops.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>

namespace howdah::passes {

using namespace ir;

namespace {

class Hoister {
public:
    Hoister(Context& context, Function& function)
        : context_(context), function_(function), definedIn_(function.values.size()),
          writtenIn_(function.variables.size()) {}

    /// Inner loops come first, so that what leaves one may leave the next as well.
    void run() {
        for (const Loop& loop : findLoops(function_, ControlFlow(function_))) {
            header_ = loop.header;
            if (survey(loop)) {
                hoist(loop);
            }
        }
        sweep(function_);
    }

private:
    /// False for a loop that yields: a hoisted value would have to be saved across the pause.
    bool survey(const Loop& loop) {
        bool pauses = false;
        for (const BlockId block : loop.blocks) {
            for (const ValueId parameter : function_[block].parameters) {
                definedIn_[parameter.index] = header_;
            }
            for (const Instruction& instruction : function_[block].instructions) {
                if (isRemoved(instruction)) {
                    continue;
                }
                if (instruction.result) {
                    definedIn_[instruction.result.index] = header_;
                }
                if (info(instruction.op).has(WritesVariable)) {
                    writtenIn_[instruction.variable.index] = header_;
                }
                pauses = pauses || instruction.op == Op::Pause;
            }
        }
        return !pauses;
    }

    // A narrowed type may rest on a test in the loop, as in `if (is_array($a)) { count($a); }`.
    // Only the header runs before any such test, so only it gives up reads of variables and of the
    // heap.
    bool isMovable(const Instruction& instruction, bool isInHeader) const {
        if (isRemoved(instruction) || !instruction.result || instruction.op == Op::Refine) {
            return false;
        }
        if (instruction.op == Op::Peek) {
            return isInHeader && function_[instruction.variable].isPrivate &&
                   writtenIn_[instruction.variable.index] != header_;
        }
        const auto isInvariant = [&](ValueId value) {
            return definedIn_[value.index] != header_ && (isInHeader || function_.isTrivial(value));
        };
        return !instruction.unwind &&
               effectsOf(context_.module(), function_, instruction) == Pure &&
               function_.isTrivial(instruction.result) && !instruction.operands.empty() &&
               std::ranges::all_of(instruction.operands, isInvariant);
    }

    void hoist(const Loop& loop) {
        std::vector<Instruction>& before = function_[loop.entry].instructions;
        for (const BlockId block : loop.blocks) {
            for (Instruction& instruction : function_[block].instructions) {
                if (isMovable(instruction, block == header_)) {
                    definedIn_[instruction.result.index] = {};
                    before.insert(before.end() - 1, instruction);
                    context_.remove(
                        instruction,
                        "it is the same in every iteration, so it moved before the loop");
                }
            }
        }
    }

    Context& context_;
    Function& function_;
    BlockId header_;
    // Each holds the header of the last loop for which it was true.
    std::vector<BlockId> definedIn_;
    std::vector<BlockId> writtenIn_;
};

} // namespace

void hoistInvariants(Context& context, Function& function) {
    Hoister(context, function).run();
}

} // namespace howdah::passes
