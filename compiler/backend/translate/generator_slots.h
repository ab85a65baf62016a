// Where the variables of a generator's body lie in `GeneratorState::slots`.
#pragma once

#include "compiler/ir/module.h"

#include <vector>

namespace howdah::backend {

/// The slots come in the order in which PHP empties an abandoned generator: what waits for a
/// running finally block, innermost first; the named variables; the temporaries.
struct GeneratorSlots {
    explicit GeneratorSlots(const ir::Function& body);

    std::vector<size_t> ofVariable; ///< Meaningless for a parameter.
    size_t waitingCount = 0;
    size_t namedCount = 0;
    size_t count = 0;
};

} // namespace howdah::backend
