// Fibers that the runtime starts for itself.
#pragma once

#include "runtime/abi/frame.h"

namespace howdah::runtime {

bool fiberIsRunning();

/// Calls the function with no arguments in a new Fiber, until it returns or suspends. An exception
/// is left in `hw_exception`.
void runInNewFiber(abi::Callee function) noexcept;

} // namespace howdah::runtime
