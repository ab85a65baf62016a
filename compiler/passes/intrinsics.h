// Calls of small builtins, turned into ops.
#pragma once

#include "compiler/passes/context.h"

namespace howdah::passes {

/// Where the arguments' types are not known, a test chooses between the ops and the call.
void expandIntrinsics(Context& context, ir::Function& function);

} // namespace howdah::passes
