// Entry points for generators; entry.h gives the rules.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::abi {

extern "C" {

/// The body needs `slotCount` Undefined values in `GeneratorState::slots`. It returns Undefined
/// when it suspends, and the generator's result when it ends. The first slots hold what waits for a
/// finally block, the next ones the named variables, and the rest temporaries.
Object* hw_generator_new(Entry body, uint64_t slotCount, uint64_t waitingCount,
                         uint64_t namedCount);
void hw_yield(Value key, Value value);
void hw_yield_from(Value iterable);
Value hw_yield_receive();
}

} // namespace howdah::abi
