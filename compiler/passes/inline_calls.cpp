// The `inline` pass: copies small functions into their callers.
//
// It takes only functions in which nothing can warn, throw or run other code. No trace can be made
// while one of those runs, so none can show that its frame is missing.
#include "compiler/ir/effects.h"
#include "compiler/ir/frame_end.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

constexpr size_t largestInlined = 100;
/// A caller whose calls were all inlined may be inlined in the next round.
constexpr int inliningRounds = 3;

bool needsNoFrame(const Module& module, const Function& function, const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Peek:
    case Op::LoadQuiet:
    case Op::Bind:
    case Op::Take:
    case Op::Keep:
    case Op::Jump:
    case Op::Branch:
    case Op::Return:
        return true;
    default:
        // An op without operands reads the frame, or something else outside the function.
        return !instruction.operands.empty() && !instruction.unwind &&
               (effectsOf(module, function, instruction) & ~(Reads | Allocates | ir::Counts)) == 0;
    }
}

bool isInlinable(const Module& module, const Function& function) {
    size_t size = 0;
    bool isFit = declarationOf(module, function).kind == abi::FunctionDeclaration::Kind::Function &&
                 std::ranges::all_of(function.variables, &Variable::isPrivate);
    forEachInstruction(function, [&](const Instruction& instruction) {
        isFit = isFit && ++size <= largestInlined && needsNoFrame(module, function, instruction);
    });
    return isFit && size != 0;
}

/// One copy of a callee in a caller.
class Copy {
public:
    Copy(Context& context, Function& caller, const Instruction& call)
        : context_(context), caller_(caller), call_(call),
          callee_(context.module().functions[call.function]),
          firstVariable_(caller.variables.size()), values_(callee_.values.size()),
          blocks_(callee_.blocks.size()) {}

    /// Ends the block with a jump into the copy, and gives the block that the copy returns to.
    BlockId insertAfter(BlockId block) {
        for (BlockId original{0}; original.index < blocks_.size(); ++original.index) {
            if (!callee_[original].instructions.empty()) {
                blocks_[original.index] = addBlockLike(caller_, block, callee_[original].label);
            }
        }
        done_ = addBlockLike(caller_, block, "inline.done");
        caller_[done_].parameters = {call_.result};
        copyVariables(block);
        caller_[block].instructions.push_back(context_.makeJump(call_, {blocks_[0]}));
        for (size_t index = 0; index < blocks_.size(); ++index) {
            if (blocks_[index]) {
                fill(callee_.blocks[index], caller_[blocks_[index]]);
            }
        }
        context_.explain(call_, "the function's body was copied in");
        return done_;
    }

private:
    void copyVariables(BlockId block) {
        for (const Variable& original : callee_.variables) {
            const VariableId copy =
                caller_.addVariable(fmt::format(".{}{}", original.name, caller_.variables.size()));
            caller_[copy].isPrivate = true;
            caller_[copy].type = original.type;
            if (original.parameter >= 0 && original.parameter + 1 < std::ssize(call_.operands)) {
                Instruction bind = context_.make(caller_, types::undefined, Op::Bind, call_,
                                                 {call_.operands[original.parameter + 1]});
                bind.variable = copy;
                caller_[block].instructions.push_back(std::move(bind));
            }
        }
    }

    ValueId rename(ValueId value) {
        ValueId& copy = values_[value.index];
        if (!copy) {
            const abi::Constant* literal = callee_.literalOf(value);
            copy = literal != nullptr ? caller_.addLiteral(*literal)
                                      : caller_.addValue(callee_.typeOf(value));
        }
        return copy;
    }

    void fill(const Block& original, Block& copy) {
        const Renaming renaming{[this](ValueId value) { return rename(value); },
                                [this](BlockId block) {
                                    return blocks_[block.index];
                                }};
        copyBlock(context_, original, copy, renaming, "copied from " + callee_.symbol + "()");
        for (Instruction& instruction : copy.instructions) {
            if (instruction.variable) {
                instruction.variable.index += firstVariable_;
            } else if (instruction.op == Op::Return) {
                instruction.op = Op::Jump;
                instruction.targets = {{done_, std::exchange(instruction.operands, {})}};
            } else if (releasesAfterLeaving(instruction)) {
                instruction.reason = "the inlined " + callee_.symbol + "() ends";
            }
        }
    }

    Context& context_;
    Function& caller_;
    const Instruction& call_;
    const Function& callee_;
    uint32_t firstVariable_;
    std::vector<ValueId> values_;
    std::vector<BlockId> blocks_;
    BlockId done_;
};

/// The types that were inferred for the callee must hold for this call, which they need not where
/// the call is never reached.
bool typesAgree(const Function& caller, const Instruction& call, const Function& callee) {
    size_t received = 0;
    for (const Variable& variable : callee.variables) {
        const auto operand = static_cast<size_t>(variable.parameter + 1);
        if (operand != 0 && operand < call.operands.size() &&
            caller.typeOf(call.operands[operand]).isWithin(variable.type)) {
            ++received;
        }
    }
    return received + 1 == call.operands.size() &&
           callee.resultType.isWithin(caller.typeOf(call.result));
}

bool inlineInto(Context& context, Function& caller, const std::vector<bool>& inlinable) {
    const auto isWanted = [&](const Instruction& call) {
        return call.op == Op::CallDirect && inlinable[call.function] &&
               typesAgree(caller, call, context.module().functions[call.function]);
    };
    const auto count = static_cast<uint32_t>(caller.blocks.size());
    for (BlockId block{0}; block.index < count; ++block.index) {
        if (std::ranges::none_of(caller[block].instructions, isWanted)) {
            continue;
        }
        BlockId current = block;
        for (Instruction& instruction : std::exchange(caller[block].instructions, {})) {
            if (isWanted(instruction)) {
                current = Copy(context, caller, instruction).insertAfter(current);
            } else {
                caller[current].instructions.push_back(std::move(instruction));
            }
        }
    }
    if (caller.blocks.size() == count) {
        return false;
    }
    removeUnreachableBlocks(context, caller);
    return true;
}

} // namespace

void inlineCalls(Context& context) {
    Module& module = context.module();
    bool didInline = true;
    for (int round = 0; round < inliningRounds && std::exchange(didInline, false); ++round) {
        std::vector<bool> inlinable;
        inlinable.reserve(module.functions.size());
        for (const Function& function : module.functions) {
            inlinable.push_back(isInlinable(module, function));
        }
        for (Function& function : module.functions) {
            didInline = inlineInto(context, function, inlinable) || didInline;
        }
    }
}

} // namespace howdah::passes
