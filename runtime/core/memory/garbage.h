// Finds the blocks that only cycles keep alive, by trial deletion.
#pragma once

#include "runtime/core/values/handles.h"

#include <vector>

namespace howdah::runtime {

struct Garbage {
    /// Objects whose destructors must run before anything that they reach can be freed.
    std::vector<Object*> awaitingDestructor;
    /// The other arrays, objects and cells, in the order in which PHP frees them.
    std::vector<Header*> blocks;
};

/// No code runs, and every count ends as it was.
Garbage findGarbage(std::vector<Header*> roots);

} // namespace howdah::runtime
