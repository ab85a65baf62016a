// Finds the blocks that only cycles keep alive, by trial deletion.
#pragma once

#include "runtime/core/values/handles.h"

#include <vector>

namespace howdah::runtime {

/// The bit of `Header::info` that marks garbage.
constexpr uint32_t condemned = 1U << 14;

struct Garbage {
    /// Objects whose destructors must run before anything that they reach can be freed.
    std::vector<Object*> awaitingDestructor;
    /// The other arrays and objects, `condemned`, in the order in which PHP frees them.
    std::vector<Header*> blocks;
    /// How PHP counts `blocks`: without objects' tables of properties.
    int64_t count = 0;
};

/// Empties the buffer of possible roots. No code runs. The result lasts until the next call.
const Garbage& findGarbage();

} // namespace howdah::runtime
