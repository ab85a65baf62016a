// Finds the blocks that only cycles keep alive, by trial deletion.
#pragma once

#include "runtime/core/values/handles.h"

#include <vector>

namespace howdah::runtime {

struct Garbage {
    /// Objects whose destructors must run before anything that they reach can be freed.
    std::vector<Object*> awaitingDestructor;
    /// The other arrays, objects and cells, in the order in which PHP frees them. Each is pinned:
    /// it has one count too many, and is no root candidate.
    std::vector<Header*> blocks;
    /// How PHP counts `blocks`: without cells and objects' tables of properties.
    int64_t count = 0;
};

/// Empties the buffer of possible roots. No code runs. The result lasts until the next call.
const Garbage& findGarbage();

} // namespace howdah::runtime
