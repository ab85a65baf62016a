// Emits a block that runs often, with fast paths.
#pragma once

#include "compiler/backend/analysis/guesses.h"
#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

void emitHotBlock(Activation& activation, const FunctionFacts& facts, const Guesses& guesses,
                  const ir::Block& block);

} // namespace howdah::backend
