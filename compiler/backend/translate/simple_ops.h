// The instructions that are a few machine instructions with no branch, at every level.
#pragma once

#include "compiler/backend/translate/activation.h"

#include <optional>

namespace howdah::backend {

/// Where the flags lie in `field::argumentCountAndFlags`.
constexpr unsigned frameFlagsShift = 32;

using OperandReader = llvm::function_ref<Operand(size_t index)>;

/// Gives the result, or emits nothing and gives nothing if the instruction is not simple.
std::optional<Operand> emitSimple(Activation& activation, const ir::Instruction& instruction,
                                  OperandReader operand);

/// `$this` as an object or null.
Operand loadThis(Activation& activation);

} // namespace howdah::backend
