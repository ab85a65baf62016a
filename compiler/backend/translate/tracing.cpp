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
            llvm::Value* number = nullptr) {
    llvm::SmallVector<llvm::Value*, 3> arguments{builder.word(value), value.tag};
    if (number != nullptr) {
        arguments.push_back(number);
    }
    if (value.mayBe(ir::types::place)) {
        entry += "_place";
    }
    builder.callRuntime(entry, builder.getVoidTy(), arguments);
}

llvm::Value* idWord(Activation& activation, const ir::Instruction& instruction) {
    return activation.builder.convert(activation.frame.idOf(instruction),
                                      activation.globals.wordType);
}

} // namespace

void traceOperands(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    activation.publish(instruction);
    builder.callRuntime("hw_trace_step", builder.getVoidTy(), {idWord(activation, instruction)});
    if (writesIntoFirstOperand(instruction.op)) {
        report(builder, "hw_trace_write", activation.operand(instruction, 0));
    }
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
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
               idWord(activation, instruction));
    }
}

} // namespace howdah::backend
