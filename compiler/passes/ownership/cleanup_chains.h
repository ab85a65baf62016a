// The blocks that release a function's temporaries while an exception is in flight. Edges that have
// the same values left to release, and the same handler, share them.
#pragma once

#include "compiler/passes/context.h"

#include <functional>
#include <map>
#include <span>
#include <vector>

namespace howdah::passes {

class CleanupChains {
public:
    /// Gives the block that releases the values in order and then goes to the handler. The block
    /// comes into being in `build`, and nothing else may add blocks until then.
    ir::BlockId chain(const ir::Function& function, std::span<const ir::ValueId> values,
                      ir::BlockId handler);

    /// `makeRelease` gives the instruction for a value.
    void build(const Context& context, ir::Function& function,
               const std::function<ir::Instruction(ir::ValueId)>& makeRelease);

private:
    struct Link {
        ir::ValueId value;
        ir::BlockId next;
        uint32_t entries = 0; ///< Links and unwind edges that lead here.
        bool isUnwoundTo = false;
    };

    std::vector<Link> links_;
    std::map<std::pair<ir::ValueId, ir::BlockId>, ir::BlockId> blocks_;
};

} // namespace howdah::passes
