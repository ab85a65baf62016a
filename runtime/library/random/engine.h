// What a Randomizer needs of an engine.
#pragma once

#include "runtime/library/random/random.h"

namespace howdah::runtime {

struct RandomBytes {
    uint64_t bits = 0; ///< The first byte is the lowest.
    size_t count = 0;  ///< From 1 to 8.
};

/// One step of a built-in engine, or of one that is written in PHP.
RandomBytes drawFromEngine(Object* engine);

/// Null for any other engine than Mt19937.
Twister* twisterOfEngine(Object* engine);

} // namespace howdah::runtime
