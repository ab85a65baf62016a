// What type inference notes on an instruction about the elements of the array that it accesses.
#pragma once

#include "compiler/ir/module.h"

namespace howdah::ir {

/// The op's number holds the types of the array's elements, or zero if they are not known. Unlike
/// the other numbers, it is not passed to the runtime.
inline bool notesElementTypes(Op op) {
    return op == Op::ElementGet || op == Op::ElementDestructure || op == Op::ElementSet ||
           op == Op::ElementAssign;
}

/// What each element that exists may be, before the instruction runs.
inline Type elementTypesAt(const Instruction& instruction) {
    const Type noted = Type{static_cast<uint16_t>(instruction.number)} & types::passed;
    return notesElementTypes(instruction.op) && !noted.isEmpty() ? noted : types::passed;
}

inline bool hasNumber(Op op) {
    return info(op).hasAttribute('M') || notesElementTypes(op);
}

} // namespace howdah::ir
