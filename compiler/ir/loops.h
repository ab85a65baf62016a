// The loops of a function that have one way in.
#pragma once

#include "compiler/ir/control_flow.h"

#include <vector>

namespace howdah::ir {

struct Loop {
    BlockId header;
    /// Ends in the only jump into the loop.
    BlockId entry;
    /// In the order of the control flow, so the header is first.
    std::vector<BlockId> blocks;
};

/// Inner loops come before the loops around them. One that `goto` enters sideways is left out.
std::vector<Loop> findLoops(const Function& function, const ControlFlow& flow);

} // namespace howdah::ir
