// Runs work on a thread whose stack can hold the deepest tree that the parser accepts.
#pragma once

#include <functional>

namespace howdah::driver {

/// Blocks until the work is done, and passes on what it throws.
void runOnLargeStack(const std::function<void()>& work);

} // namespace howdah::driver
