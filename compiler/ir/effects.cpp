// The operand types for which an op neither warns, throws nor calls user code.
#include "compiler/ir/effects.h"

#include "runtime/abi/modes.h"

#include <algorithm>

namespace howdah::ir {

namespace {

constexpr Type silentInteger = types::null | types::boolean | types::integer;
constexpr Type silentNumber = silentInteger | types::real;
/// A float is missing because NAN warns when it becomes a string or a bool.
constexpr Type silentText = silentInteger | types::string;

bool operandsAre(const Function& function, const Instruction& instruction, Type type) {
    return std::ranges::all_of(instruction.operands, [&](ValueId operand) {
        return function.typeOf(operand).isWithin(type);
    });
}

bool isNonZeroLiteral(const Function& function, ValueId value) {
    const abi::Constant* literal = function.literalOf(value);
    return literal != nullptr && (literal->integer != 0 || literal->real != 0);
}

uint16_t operatorEffects(const Function& function, const Instruction& instruction) {
    const uint16_t widest = info(instruction.op).effects;
    const auto given = [&](Type type, uint16_t effects) {
        return operandsAre(function, instruction, type) ? effects : widest;
    };
    switch (instruction.op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
        return given(silentNumber, Pure);
    case Op::Divide:
    case Op::NumberDivide:
        return given(silentNumber,
                     isNonZeroLiteral(function, instruction.operands[1]) ? Pure : Throws);
    case Op::Modulo:
    case Op::ShiftLeft:
    case Op::ShiftRight:
        return given(silentInteger, Throws);
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::ToInt:
        return given(silentInteger, Pure);
    case Op::BitNot:
        return given(types::integer, Pure);
    case Op::Increment:
    case Op::Decrement:
        return given(types::number, Pure);
    case Op::Equal:
    case Op::Less:
    case Op::LessEqual:
    case Op::Compare:
        return given(types::number, Pure) & given(silentText, Pure);
    case Op::ToBool:
        return given(types::mixed.without(types::real), Pure);
    case Op::ToFloat:
        return given(silentNumber | types::string, Pure);
    case Op::ToString:
        return given(silentText, Allocates);
    default:
        return widest;
    }
}

bool isSilentLookup(const Function& function, const Instruction& instruction) {
    return instruction.number == 0 &&
           function.typeOf(instruction.operands[0]).isWithin(types::array | types::null) &&
           function.typeOf(instruction.operands[1]).isWithin(types::integerOrString);
}

} // namespace

uint16_t effectsOf(const Module& module, const Function& function, const Instruction& instruction) {
    const uint16_t widest = info(instruction.op).effects;
    switch (instruction.op) {
    case Op::Release: {
        const ValueId value = instruction.operands[0];
        const bool mayDestruct = module.hasDestructors && !function.isTrivial(value) &&
                                 function.typeOf(value).mayBe(types::destructible);
        return mayDestruct ? widest : uint16_t{Counts};
    }
    case Op::PlaceVariable:
        return (instruction.number & (abi::access::reads | abi::access::unsets)) != 0
                   ? widest
                   : uint16_t{Writes | WritesVariable};
    case Op::ElementGetQuiet:
    case Op::ElementIsset:
        return isSilentLookup(function, instruction) ? uint16_t{Reads} : widest;
    case Op::ClassSelf:
    case Op::ClassStatic:
        return declarationOf(module, function).kind == abi::FunctionDeclaration::Kind::Method
                   ? uint16_t{Pure}
                   : widest;
    default:
        return operatorEffects(function, instruction);
    }
}

uint32_t indexOf(const Module& module, const Function& function) {
    return static_cast<uint32_t>(&function - module.functions.data());
}

const abi::FunctionDeclaration& declarationOf(const Module& module, const Function& function) {
    return module.program.functions[indexOf(module, function)];
}

bool ownsVariable(const Module& module, const Function& function, const Variable& variable) {
    return variable.isHidden() ||
           declarationOf(module, function).kind != abi::FunctionDeclaration::Kind::Script;
}

} // namespace howdah::ir
