// Compares a module before and after a pass, instruction by instruction.
#pragma once

#include "compiler/passes/context.h"
#include "compiler/passes/pipeline.h"

#include <vector>

namespace howdah::passes {

/// The module after the pass is the context's, which also supplies the explanations.
std::vector<Change> findChanges(const ir::Module& before, const Context& context);

} // namespace howdah::passes
