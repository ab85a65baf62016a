// Removals that become possible after many different edits.
#pragma once

#include "compiler/passes/context.h"

namespace howdah::passes {

/// Removes the retains, releases and keeps of values that have no count.
void removeTrivialCounting(Context& context, ir::Function& function);

/// Removes the polls that no destructor comes before, and the unwind edges of ops that cannot throw
/// with operands of their types.
void removeNeedlessUnwinding(Context& context, ir::Function& function);

/// Removes the instructions that do nothing but compute a trivial or borrowed value that is unused.
void removeDeadCode(Context& context, ir::Function& function);

/// Bypasses blocks that only jump, and joins each block to its only predecessor.
void straightenBlocks(Context& context, ir::Function& function);

} // namespace howdah::passes
