// The compact form of each instruction: a few machine instructions, or a call to the runtime.
//
// It is all that -O0 uses. At -O2 it serves code that runs once and whatever a fast path gives up
// on.
#pragma once

#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

void emitCompact(Activation& activation, const ir::Instruction& instruction);

/// Emits `hw_retain` or `hw_release`, or its heap-debugging form, unless the value is never
/// counted.
void callRetain(Activation& activation, const ir::Instruction& instruction, const Operand& value);
void callRelease(Activation& activation, const ir::Instruction& instruction, const Operand& value);

} // namespace howdah::backend
