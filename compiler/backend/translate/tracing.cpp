// Tells the recorder what each instruction borrows, consumes, writes into and produces.
#include "compiler/backend/translate/tracing.h"

namespace howdah::backend {
namespace {

using ir::Op;

bool writesIntoFirstOperand(Op op) {
    switch (op) {
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
    case Op::ElementUpdate:
    case Op::ElementUnset:
    case Op::PlaceElement:
    case Op::PropertySet:
    case Op::PropertyAssign:
    case Op::PropertyUpdate:
    case Op::PropertyUnset:
    case Op::PropertyReference:
    case Op::PropertyBind:
    case Op::PlaceProperty:
        return true;
    default:
        return false;
    }
}

/// A place goes to the entry point of the same name with `_place` after it.
void report(Builder& builder, std::string entry, const Operand& value,
            llvm::Value* extra = nullptr) {
    llvm::SmallVector<llvm::Value*, 3> arguments{builder.word(value), value.tag};
    if (extra != nullptr) {
        arguments.push_back(extra);
    }
    if (value.mayBe(ir::types::place)) {
        entry += "_place";
    }
    builder.callRuntime(entry, builder.getVoidTy(), arguments);
}

/// Gives the number of operands that the same call has reported.
size_t traceStep(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    llvm::Value* id = activation.frame.idCellOf(instruction);
    const auto isPlain = [&](ir::ValueId value) {
        return !activation.function.isTrivial(value) &&
               !activation.function.typeOf(value).mayBe(ir::types::place);
    };
    if (instruction.operands.empty() || !isPlain(instruction.operands[0]) ||
        writesIntoFirstOperand(instruction.op)) {
        builder.callRuntime("hw_trace_step", builder.getVoidTy(), {id});
        return 0;
    }
    report(builder,
           ir::info(instruction.op).consumes(0) ? "hw_trace_step_consume" : "hw_trace_step_borrow",
           activation.operand(instruction, 0), id);
    return 1;
}

} // namespace

void traceOperands(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    activation.publish(instruction);
    const size_t reported = traceStep(activation, instruction);
    if (writesIntoFirstOperand(instruction.op)) {
        report(builder, "hw_trace_write", activation.operand(instruction, 0));
    }
    for (size_t index = reported; index < instruction.operands.size(); ++index) {
        if (activation.function.isTrivial(instruction.operands[index])) {
            continue;
        }
        const Operand operand = activation.operand(instruction, index);
        if (ir::info(instruction.op).consumes(index)) {
            report(builder, "hw_trace_consume", operand, builder.getInt64(index));
        } else if (!operand.mayBe(ir::types::place)) {
            report(builder, "hw_trace_borrow", operand);
        }
    }
}

void traceResult(Activation& activation, const ir::Instruction& instruction) {
    const bool isOwned = ir::info(instruction.op).result == ir::ResultKind::Owned;
    if (isOwned && instruction.result && !activation.function.isTrivial(instruction.result)) {
        report(activation.builder, "hw_trace_produce", activation.get(instruction.result),
               activation.frame.idCellOf(instruction));
    }
}

} // namespace howdah::backend
