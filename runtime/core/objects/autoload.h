// The functions that `spl_autoload_register` has registered.
#pragma once

#include "runtime/core/calls/callable.h"

#include <string_view>
#include <vector>

namespace howdah::runtime {

/// In the order in which they run.
std::vector<Callable>& autoloaders();

/// Calls each in turn until the class exists.
void runAutoloaders(std::string_view name);

} // namespace howdah::runtime
