// The blocks that an analysis has yet to visit, in an order that settles each loop before what
// follows it. Any other order would visit the rest of the function again for each loop.
#pragma once

#include "compiler/ir/control_flow.h"

#include <queue>
#include <utility>
#include <vector>

namespace howdah::passes {

class Worklist {
public:
    Worklist(const ir::Function& function, const ir::ControlFlow& flow);

    void add(ir::BlockId block);
    /// The earliest of the most deeply nested blocks. It is invalid when none is left.
    ir::BlockId take();

private:
    const ir::ControlFlow& flow_;
    std::vector<uint32_t> loopDepths_;
    std::vector<bool> isWaiting_;
    /// Each entry is a depth, and a rank counted from the end.
    std::priority_queue<std::pair<uint32_t, size_t>> waiting_;
};

} // namespace howdah::passes
