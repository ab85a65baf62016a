// Expands int arithmetic, type tests and the plain reading and writing of variables.
#include "compiler/backend/translate/simple_ops.h"

namespace howdah::backend {
namespace {

using ir::Op;

std::optional<llvm::Instruction::BinaryOps> intOperation(Op op) {
    switch (op) {
    case Op::IntAdd:
        return llvm::Instruction::Add;
    case Op::IntSubtract:
        return llvm::Instruction::Sub;
    case Op::IntMultiply:
        return llvm::Instruction::Mul;
    case Op::IntRemainder:
        return llvm::Instruction::SRem;
    case Op::IntDivide:
        return llvm::Instruction::SDiv;
    case Op::IntAnd:
        return llvm::Instruction::And;
    case Op::IntOr:
        return llvm::Instruction::Or;
    case Op::IntXor:
        return llvm::Instruction::Xor;
    case Op::IntShiftLeft:
        return llvm::Instruction::Shl;
    case Op::IntShiftRight:
        return llvm::Instruction::AShr;
    default:
        return std::nullopt;
    }
}

Operand select(Builder& builder, llvm::Value* condition, const Operand& yes, const Operand& no) {
    const ir::Type type = yes.type | no.type;
    llvm::Value* first = builder.convert(yes.payload, builder.payloadType(type));
    llvm::Value* payload =
        builder.CreateSelect(condition, first, builder.convert(no.payload, first->getType()));
    return builder.operand(type, payload, builder.CreateSelect(condition, yes.tag, no.tag));
}

Operand exchangeVariable(Activation& activation, const ir::Instruction& instruction,
                         const Operand& value) {
    const Operand old =
        activation.variables.read(instruction.variable, activation.resultType(instruction));
    activation.variables.write(instruction.variable, value);
    return old;
}

std::optional<Operand> emitVariableAccess(Activation& activation,
                                          const ir::Instruction& instruction,
                                          OperandReader operand) {
    namespace types = ir::types;
    Builder& builder = activation.builder;
    const ir::Variable& variable = activation.function[instruction.variable];
    const bool isNeverReference = variable.isPrivate || !variable.type.mayBe(types::reference);
    switch (instruction.op) {
    case Op::Load:
        if (!isNeverReference || instruction.unwind ||
            activation.resultType(instruction).mayBe(types::null)) {
            return std::nullopt;
        }
        [[fallthrough]];
    case Op::Peek:
        return activation.variables.read(instruction.variable, activation.resultType(instruction));
    case Op::Store:
        if (!isNeverReference || activation.globals.options.trace) {
            return std::nullopt;
        }
        [[fallthrough]];
    case Op::Bind:
        return exchangeVariable(activation, instruction, operand(0));
    case Op::Take:
        return exchangeVariable(activation, instruction, builder.unit(types::undefined));
    case Op::ParameterMissing:
        return builder.operand(
            types::boolean,
            builder.hasType(activation.variables.read(instruction.variable), types::undefined));
    default:
        return std::nullopt;
    }
}

/// For an ordering of two values that are sure to be ints.
std::optional<llvm::CmpInst::Predicate> intPredicate(const ir::Function& function,
                                                     const ir::Instruction& instruction) {
    const auto isInt = [&](size_t index) {
        return function.typeOf(instruction.operands[index]) == ir::types::integer;
    };
    const Op op = instruction.op;
    if ((op != Op::NumberLess && op != Op::NumberLessEqual) || !isInt(0) || !isInt(1)) {
        return std::nullopt;
    }
    return op == Op::NumberLess ? llvm::CmpInst::ICMP_SLT : llvm::CmpInst::ICMP_SLE;
}

} // namespace

Operand loadThis(Activation& activation) {
    Builder& builder = activation.builder;
    llvm::Value* self = activation.frame.self();
    llvm::Value* isAbsent = builder.CreateOr(builder.CreateIsNull(self), builder.hasBits(self, 1));
    llvm::Value* tag = builder.CreateSelect(isAbsent, builder.unit(ir::types::null).tag,
                                            builder.unit(ir::types::object).tag);
    return {ir::types::objectOrNull, builder.CreateSelect(isAbsent, builder.getInt64(0), self),
            tag};
}

std::optional<Operand> emitSimple(Activation& activation, const ir::Instruction& instruction,
                                  OperandReader operand) {
    namespace types = ir::types;
    Builder& builder = activation.builder;
    if (ir::info(instruction.op).hasAttribute('V')) {
        return emitVariableAccess(activation, instruction, operand);
    }
    if (const auto operation = intOperation(instruction.op)) {
        llvm::Value* left = builder.word(operand(0));
        return builder.operand(types::integer,
                               builder.CreateBinOp(*operation, left, builder.word(operand(1))));
    }
    if (const auto predicate = intPredicate(activation.function, instruction)) {
        llvm::Value* left = builder.word(operand(0));
        return builder.operand(types::boolean,
                               builder.CreateICmp(*predicate, left, builder.word(operand(1))));
    }
    switch (instruction.op) {
    case Op::Keep:
        return builder.unit(types::undefined);
    case Op::Refine:
        return builder.narrow(operand(0), activation.resultType(instruction));
    case Op::Not:
        return builder.operand(types::boolean, builder.CreateNot(builder.truth(operand(0))));
    case Op::HasType:
        return builder.operand(
            types::boolean,
            builder.hasType(operand(0), {static_cast<uint16_t>(instruction.number)}));
    case Op::StringLength:
        return builder.operand(types::integer,
                               builder.load(builder.pointer(operand(0)), field::stringLength));
    case Op::ArrayCount:
        return builder.operand(types::integer,
                               builder.loadWord(builder.pointer(operand(0)), field::arraySize));
    case Op::Select:
        return select(builder, builder.truth(operand(0)), operand(1), operand(2));
    case Op::ClassToWord:
        return builder.operand(types::integer, operand(0).payload);
    case Op::ClassFromWord:
        return builder.operand(types::classType, operand(0).payload);
    case Op::CalleeToWord:
        return builder.operand(types::integer,
                               instruction.number == 0 ? operand(0).payload : operand(0).tag);
    case Op::CalleeFromWords:
        return Operand{types::callee, operand(0).payload, builder.word(operand(1))};
    case Op::ResultIsUnused:
        return builder.operand(
            types::boolean,
            builder.hasBits(builder.load(activation.frame.address(), field::argumentCountAndFlags),
                            uint64_t{abi::Frame::resultIsUnused} << frameFlagsShift));
    case Op::ThisQuiet:
        return loadThis(activation);
    case Op::This:
        if (!instruction.unwind) {
            return builder.operand(types::object, activation.frame.self());
        }
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
