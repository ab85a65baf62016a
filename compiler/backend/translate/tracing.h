// The calls of runtime/abi/entry/tracing.h that surround each instruction in a traced build.
#pragma once

#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

void traceOperands(Activation& activation, const ir::Instruction& instruction);
void traceResult(Activation& activation, const ir::Instruction& instruction);

} // namespace howdah::backend
