// The program's random numbers, in PHP's sequence for a given seed.
#pragma once

#include <cstdint>

namespace howdah::runtime {

/// A number from `least` to `most`, both included, from the generator that `mt_srand` seeds. It is
/// what `shuffle` and `array_rand` draw.
int64_t randomInRange(int64_t least, int64_t most);

/// A float from 0 to below 1 from the system, which leaves the seeded sequence alone.
double secureFraction();

} // namespace howdah::runtime
