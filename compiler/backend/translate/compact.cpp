// Expands the few ops that need no runtime, and sends the rest to their entry points.
#include "compiler/backend/translate/compact.h"

#include "compiler/backend/translate/entry_calls.h"
#include "compiler/backend/translate/generator_slots.h"
#include "compiler/backend/translate/simple_ops.h"
#include "compiler/backend/translate/tracing.h"

namespace howdah::backend {
namespace {

using ir::Op;

/// The op with an entry point that does the work of a typed one.
Op generalForm(Op op) {
    switch (op) {
    case Op::NumberAdd:
        return Op::Add;
    case Op::NumberSubtract:
        return Op::Subtract;
    case Op::NumberMultiply:
        return Op::Multiply;
    case Op::NumberDivide:
        return Op::Divide;
    case Op::NumberEqual:
        return Op::Equal;
    case Op::NumberLess:
        return Op::Less;
    case Op::NumberLessEqual:
        return Op::LessEqual;
    case Op::NumberToFloat:
        return Op::ToFloat;
    case Op::Truthy:
        return Op::ToBool;
    case Op::Same:
        return Op::Identical;
    case Op::ArrayNext:
        return Op::IterateNext;
    case Op::ArrayValueAt:
        return Op::IterateValue;
    case Op::ArrayKeyAt:
        return Op::IterateKey;
    default:
        return op;
    }
}

void emitBranch(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    std::array<llvm::BasicBlock*, 2> sides{};
    for (size_t side = 0; side < sides.size(); ++side) {
        const ir::Edge& edge = instruction.targets[side];
        sides[side] =
            edge.arguments.empty() ? activation.target(edge.block) : builder.newBlock("edge");
    }
    builder.CreateCondBr(builder.truth(activation.operand(instruction, 0)), sides[0], sides[1]);
    for (size_t side = 0; side < sides.size(); ++side) {
        if (!instruction.targets[side].arguments.empty()) {
            builder.enter(sides[side]);
            activation.jump(instruction.targets[side]);
        }
    }
}

void emitTerminator(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    switch (instruction.op) {
    case Op::Jump:
        return activation.jump(instruction.targets[0]);
    case Op::Branch:
        return emitBranch(activation, instruction);
    case Op::Return:
        return activation.leave(activation.operand(instruction, 0));
    case Op::Unwind:
        return activation.leave(builder.unit(ir::types::undefined));
    case Op::Suspend:
        builder.store(builder.load(activation.frame.address(), field::frameGenerator),
                      field::resumePoint, builder.getInt64(instruction.number));
        activation.leave(builder.unit(ir::types::undefined));
        return activation.addResumePoint(instruction.number, instruction.targets[0]);
    case Op::Throw:
        callEntry(activation, instruction, Op::Throw);
        break;
    default:
        break;
    }
    builder.CreateUnreachable();
}

Operand emitGeneratorNew(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    Globals& globals = activation.globals;
    llvm::Function* body = globals.entry(instruction.function);
    if (body == nullptr) {
        globals.error = "The generator of " + activation.function.symbol + " has no body.";
        return builder.unit(ir::types::object);
    }
    const GeneratorSlots slots(globals.source.functions[instruction.function]);
    activation.publish(instruction);
    llvm::Value* generator = builder.callRuntime("hw_generator_new", builder.getInt64Ty(),
                                                 {body, builder.getInt64(slots.count),
                                                  builder.getInt64(slots.waitingCount),
                                                  builder.getInt64(slots.namedCount)});
    for (ir::VariableId variable{0}; variable.index < activation.function.variables.size();
         ++variable.index) {
        if (activation.function[variable].parameter >= 0) {
            activation.variables.copyIn(variable);
        }
    }
    return builder.operand(ir::types::object, generator);
}

Operand emitCall(Activation& activation, const ir::Instruction& instruction) {
    if (instruction.op == Op::StringFirstByte) {
        // The op borrows its operand, but ord() consumes it.
        callRetain(activation, instruction, activation.operand(instruction, 0));
    }
    const Operand result = callThroughRuntime(activation, instruction);
    activation.unwindIfThrown(instruction);
    return result;
}

/// Gives the result, which is Undefined for an op that has none.
Operand emitOperation(Activation& activation, const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    const auto first = [&] {
        return activation.operand(instruction, 0);
    };
    switch (instruction.op) {
    case Op::Retain:
        if (!activation.function.isTrivial(instruction.operands[0])) {
            callRetain(activation, instruction, first());
        }
        return first();
    case Op::Release:
        if (!activation.function.isTrivial(instruction.operands[0])) {
            callRelease(activation, instruction, first());
        }
        break;
    case Op::Poll:
        activation.unwindIfThrown(instruction);
        break;
    case Op::ScopeAttach:
        activation.variables.attach();
        break;
    case Op::Pause:
        activation.globals.error =
            "A pause in " + activation.function.symbol + " was not made a suspend.";
        break;
    case Op::GeneratorNew:
        return emitGeneratorNew(activation, instruction);
    case Op::Call:
    case Op::CallDirect:
    case Op::CallBuiltin:
    case Op::StringFirstByte:
        return emitCall(activation, instruction);
    case Op::NumberSquareRoot: {
        llvm::Value* real = builder.real(callEntry(activation, instruction, Op::ToFloat));
        return builder.operand(ir::types::real,
                               builder.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, real));
    }
    default:
        return callEntry(activation, instruction, generalForm(instruction.op));
    }
    return builder.unit(ir::types::undefined);
}

void callCounting(Activation& activation, const ir::Instruction& instruction, const char* entry,
                  const Operand& value) {
    Builder& builder = activation.builder;
    if (value.mayBe(ir::types::counted)) {
        activation.publish(instruction);
        builder.callRuntime(entry, builder.getVoidTy(), {builder.word(value), value.tag});
    }
}

} // namespace

void callRetain(Activation& activation, const ir::Instruction& instruction, const Operand& value) {
    callCounting(activation, instruction,
                 activation.globals.options.heapDebug ? "hw_debug_retain" : "hw_retain", value);
}

void callRelease(Activation& activation, const ir::Instruction& instruction, const Operand& value) {
    const char* entry = activation.globals.options.heapDebug ? "hw_debug_release" : "hw_release";
    callCounting(activation, instruction,
                 value.mayBe(ir::types::place) ? "hw_release_place" : entry, value);
}

void emitCompact(Activation& activation, const ir::Instruction& instruction) {
    activation.begin(instruction);
    const bool isTraced = activation.globals.options.trace;
    if (isTraced) {
        traceOperands(activation, instruction);
    }
    if (ir::info(instruction.op).has(ir::Terminator)) {
        emitTerminator(activation, instruction);
        return;
    }
    const auto operand = [&](size_t index) {
        return activation.operand(instruction, index);
    };
    const std::optional<Operand> simple = emitSimple(activation, instruction, operand);
    activation.define(instruction, simple ? *simple : emitOperation(activation, instruction));
    if (isTraced) {
        traceResult(activation, instruction);
    }
}

} // namespace howdah::backend
