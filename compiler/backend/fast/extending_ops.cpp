// Fast paths for `$text = $text . $more` and `$array += $more`, which would otherwise copy all that
// a loop has gathered at each pass.
//
// The result is the old block itself, with one more count, if nothing but the variable holds it.
// The store that follows then releases that count as it would have released the old value.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/translate/entry_calls.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// What follows an op whose result takes the place of its first operand.
struct Replacement {
    ir::VariableId variable;
    bool ownsOperand = false; ///< The operand has a count of its own, which is released next.
    bool storesThroughReference = false;
};

ir::VariableId sourceVariable(const FunctionFacts& facts, ir::ValueId value) {
    const ir::Instruction* origin = facts.originOf(value);
    if (origin != nullptr && origin->op == Op::ToString) {
        origin = facts.originOf(origin->operands[0]);
    }
    const bool isRead = origin != nullptr && (origin->op == Op::Load || origin->op == Op::Peek);
    return isRead ? origin->variable : ir::VariableId{};
}

/// Only the releases of its operands may come before the store, and the old value must be released
/// at once.
std::optional<Replacement> findReplacement(const Run& run) {
    const ir::Instruction& instruction = run.instruction();
    Replacement replacement{sourceVariable(run.facts, instruction.operands[0])};
    const auto releasesOperand = [&](const ir::Instruction& step) {
        return step.op == Op::Release && llvm::is_contained(instruction.operands, step.operands[0]);
    };
    // A block's instructions lie side by side, and its terminator ends each of these steps.
    const ir::Instruction* store = &instruction + 1;
    for (; store->op == Op::Poll || releasesOperand(*store); ++store) {
        replacement.ownsOperand |=
            store->op == Op::Release && store->operands[0] == instruction.operands[0];
    }
    replacement.storesThroughReference = store->op == Op::Store;
    if (!replacement.variable || (store->op != Op::Store && store->op != Op::Bind) ||
        store->variable != replacement.variable || store->operands[0] != instruction.result) {
        return std::nullopt;
    }
    const ir::Instruction& next = *(store + 1);
    const bool releasesOld = next.op == Op::Release && next.operands[0] == store->result;
    return releasesOld ? std::optional(replacement) : std::nullopt;
}

/// The count at which the operand is about to die, or zero if the variable has changed meanwhile.
llvm::Value* countOfDying(Run& run, const Operand& operand, const Replacement& replacement) {
    Builder& builder = run.builder;
    const Operand raw = run.read(replacement.variable);
    const Operand held = replacement.storesThroughReference ? lookThrough(run, raw) : raw;
    run.settle(operand.type);
    llvm::Value* isStillHeld =
        builder.both(builder.hasType(held, operand.type),
                     builder.CreateICmpEQ(builder.word(held), builder.word(operand)));
    return builder.CreateSelect(isStillHeld, builder.getInt64(replacement.ownsOperand ? 2 : 1),
                                builder.getInt64(0));
}

Operand extendString(Run& run, const Replacement& replacement) {
    Builder& builder = run.builder;
    const ir::Instruction& concat = run.instruction();
    llvm::Value* dyingCount = countOfDying(run, run.expect(0, types::string), replacement);
    llvm::Value* frame = storeArguments(run.activation, concat, 0, 0);
    run.activation.publish(concat);
    return builder.operand(
        types::string, builder.callRuntime("hw_extend_string", builder.getPtrTy(),
                                           {builder.argumentSlot(frame, 0).address,
                                            builder.getInt64(concat.operands.size()), dyingCount}));
}

Operand extendArray(Run& run, const Replacement& replacement) {
    Builder& builder = run.builder;
    const Operand left = run.expect(0, types::array);
    const Operand right = run.expect(1, types::array);
    llvm::Value* dyingCount = countOfDying(run, left, replacement);
    run.activation.publish(run.instruction());
    return builder.operand(types::array, builder.callRuntime("hw_extend_array", builder.getPtrTy(),
                                                             {builder.pointer(left),
                                                              builder.pointer(right), dyingCount}));
}

} // namespace

Fast emitExtendingOp(Run& run) {
    const Op op = run.instruction().op;
    const bool addsArrays = op == Op::Add &&
                            (run.likely(0) == types::array || run.likely(1) == types::array) &&
                            (run.likely(0) & run.likely(1)).mayBe(types::array);
    if (op != Op::Concat && !addsArrays) {
        return std::nullopt;
    }
    const std::optional<Replacement> replacement = findReplacement(run);
    if (!replacement) {
        return std::nullopt;
    }
    return op == Op::Concat ? extendString(run, *replacement) : extendArray(run, *replacement);
}

} // namespace howdah::backend
