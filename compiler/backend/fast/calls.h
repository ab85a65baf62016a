// Calls from compiled code to compiled code that do not pass through the runtime.
#pragma once

#include "compiler/backend/analysis/function_facts.h"
#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

/// Emits `call` or `call.direct`, with its unwind edge.
void emitInlineCall(Activation& activation, const FunctionFacts& facts,
                    const ir::Instruction& instruction);

} // namespace howdah::backend
