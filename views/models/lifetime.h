// The stretch of a function in which one value is live.
#pragma once

#include "compiler/ir/module.h"

#include <unordered_set>

namespace howdah::views {

struct Lifetime {
    /// From the definition to the last use on each path, both included.
    std::unordered_set<ir::InstructionId> instructions;
    /// The indexes of the blocks at whose label the value is live.
    std::unordered_set<uint32_t> labels;
};

Lifetime findLifetime(const ir::Function& function, ir::ValueId value);

} // namespace howdah::views
