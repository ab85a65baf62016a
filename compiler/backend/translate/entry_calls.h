// Calls to the runtime's entry points, by the rules of runtime/abi/entry.h.
#pragma once

#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

/// Emits the instruction as a call of the entry point of `op`, which is the instruction's own op or
/// the general form of a typed one. It follows the unwind edge and gives the result.
Operand callEntry(Activation& activation, const ir::Instruction& instruction, ir::Op op);

/// Stores the operands from `first` on in the slots of the outgoing frame, and gives the frame.
llvm::Value* storeArguments(Activation& activation, const ir::Instruction& instruction,
                            size_t first, size_t spareSlots);

/// Emits `call`, `call.direct` or `call.builtin` through the runtime, without the unwind edge.
Operand callThroughRuntime(Activation& activation, const ir::Instruction& instruction);

/// The callee of `call` or `call.direct`.
Operand calleeOf(Activation& activation, const ir::Instruction& instruction);

} // namespace howdah::backend
