// Fast paths for the ops that make strings, array literals and closures. None of them runs user
// code, so the run and its postponed retains go on past them.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/translate/entry_calls.h"
#include "runtime/abi/entry/library.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// A text that is only copied into longer ones needs no block of its own.
Operand convertOnStack(Run& run, ir::Type likely) {
    Builder& builder = run.builder;
    const Operand value = run.expect(0, likely);
    const auto format = [&] {
        llvm::Value* text =
            builder.callRuntime("hw_scratch_text", builder.getPtrTy(),
                                {builder.word(value), value.tag,
                                 builder.allocateBytes(sizeof(abi::ScratchString), "text")});
        if (value.mayBe(types::real)) {
            run.require(builder.CreateIsNotNull(text));
        }
        return builder.operand(types::string, text);
    };
    return run.share(builder.choose(
        builder.hasType(value, types::string), Odds::Even,
        [&] { return builder.narrow(value, types::string); }, format));
}

Fast convertToString(Run& run) {
    Builder& builder = run.builder;
    constexpr ir::Type printable = types::null | types::boolean | types::number | types::string;
    const ir::Type likely = run.likely(0);
    if (likely.without(types::null) == types::string) {
        return run.share(run.expect(0, types::string));
    }
    // Heap debugging counts the text as a block, as at -O0.
    if (likely.mayBe(printable) && run.facts.isOnlyCopied(run.instruction().result) &&
        !run.activation.globals.options.heapDebug) {
        return convertOnStack(run, likely == types::integer ? likely : printable);
    }
    if (likely != types::integer) {
        return std::nullopt;
    }
    llvm::Value* number = builder.word(run.expect(0, types::integer));
    run.activation.publish(run.instruction());
    return builder.operand(types::string,
                           builder.callRuntime("hw_int_to_string", builder.getPtrTy(), {number}));
}

} // namespace

Fast emitMakingOp(Run& run) {
    const ir::Instruction& instruction = run.instruction();
    switch (instruction.op) {
    case Op::ToString:
        return convertToString(run);
    case Op::ArrayList:
    case Op::ArrayRecord:
    case Op::ClosureNew:
        for (size_t index = ir::info(instruction.op).fixedOperandCount();
             index < instruction.operands.size(); ++index) {
            run.take(index);
        }
        [[fallthrough]];
    case Op::Concat:
        return callEntry(run.activation, instruction, instruction.op);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
