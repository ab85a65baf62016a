// Checks the types of operands, results and edge arguments. A result's type may be narrower than
// its op's: that is a pass's claim about the program, and is taken on trust.
#include "compiler/ir/prefetch.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/verification.h"

#include <fmt/core.h>

namespace howdah::ir {

namespace {

/// What a value operand of the op may be, where that is narrower than any value.
Type valueOperandType(const Function& function, const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Release:
    case Op::Keep:
        return types::raw | types::place;
    case Op::Echo:
    case Op::Append:
    case Op::Concat:
    case Op::StringLength:
    case Op::StringFirstByte:
        return types::string;
    case Op::NumberAdd:
    case Op::NumberSubtract:
    case Op::NumberMultiply:
    case Op::NumberDivide:
    case Op::NumberEqual:
    case Op::NumberLess:
    case Op::NumberLessEqual:
    case Op::NumberToFloat:
    case Op::NumberSquareRoot:
        return types::number;
    case Op::Select:
        return function.typeOf(instruction.result);
    case Op::Truthy:
        return types::mixed.without(types::real);
    case Op::ArrayCount:
    case Op::ArrayNext:
    case Op::ArrayValueAt:
    case Op::ArrayKeyAt:
        return types::array;
    case Op::Bind:
        return function[instruction.variable].type;
    case Op::Retain:
        return function.typeOf(instruction.result) & types::raw;
    case Op::Return:
        return function.resultType & types::raw;
    default:
        return types::raw;
    }
}

Type operandType(const Function& function, const Instruction& instruction, size_t index) {
    switch (info(instruction.op).operand(index)) {
    case 'p':
        return types::place;
    case 'k':
        return types::classType;
    case 'f':
        return types::callee;
    case 'i':
        return types::integer;
    case 't':
        return types::boolean;
    default:
        return valueOperandType(function, instruction);
    }
}

bool isRepresentable(Type type) {
    return !type.isEmpty() && (type.isWithin(types::raw) || type == types::place ||
                               type == types::classType || type == types::callee);
}

void requireType(const Verification& verification, const Instruction& instruction, ValueId value,
                 Type allowed, std::string_view role) {
    const Function& function = verification.function;
    const Type type = function.typeOf(value);
    if (isRepresentable(type) && type.isWithin(allowed)) {
        return;
    }
    const std::string message =
        fmt::format("{} has type {}, but {} of `{}` must be {}", printValue(function, value),
                    printType(type), role, info(instruction.op).spelling, printType(allowed));
    verification.fail(Failure::Kind::Type, &instruction, message).value = value;
}

void verifyInstructionTypes(const Verification& verification, const Instruction& instruction) {
    const Function& function = verification.function;
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
        requireType(verification, instruction, instruction.operands[index],
                    operandType(function, instruction, index), "this operand");
    }
    if (instruction.result) {
        requireType(verification, instruction, instruction.result, info(instruction.op).type,
                    "the result");
    }
    for (const Edge& edge : instruction.targets) {
        for (size_t index = 0; index < edge.arguments.size(); ++index) {
            const ValueId parameter = function[edge.block].parameters[index];
            requireType(verification, instruction, parameter, function.typeOf(parameter),
                        "the target's parameter");
            requireType(verification, instruction, edge.arguments[index],
                        function.typeOf(parameter), "this edge argument");
        }
    }
}

} // namespace

void verifyTypes(const Verification& verification) {
    for (const Variable& variable : verification.function.variables) {
        if (variable.type.isEmpty() || !variable.type.isWithin(types::raw) ||
            (!variable.isPrivate && variable.type != types::raw)) {
            verification.fail(
                Failure::Kind::Type, nullptr,
                fmt::format("${} cannot have type {}", variable.name, printType(variable.type)));
        }
    }
    for (const Block& block : verification.function.blocks) {
        prefetchAfter(verification.function, block);
        for (const Instruction& instruction : block.instructions) {
            verifyInstructionTypes(verification, instruction);
        }
    }
}

} // namespace howdah::ir
