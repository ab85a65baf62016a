// What an instruction can do, given the types of its operands. The passes and the verifier share
// this one answer.
#pragma once

#include "compiler/ir/module.h"

namespace howdah::ir {

/// A subset of the effects in the op's row.
uint16_t effectsOf(const Module& module, const Function& function, const Instruction& instruction);

/// The function must be one of the module's.
uint32_t indexOf(const Module& module, const Function& function);
const abi::FunctionDeclaration& declarationOf(const Module& module, const Function& function);

/// The function must empty the variable on every way out.
bool ownsVariable(const Module& module, const Function& function, const Variable& variable);

} // namespace howdah::ir
