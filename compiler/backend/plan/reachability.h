// Proves that some functions can never run.
#pragma once

#include "compiler/ir/module.h"

#include <vector>

namespace howdah::backend {

/// By function. It is false only for a named function that nothing calls, in a program that cannot
/// look a function up by a computed name, and for the closures and generator bodies within one.
std::vector<bool> findReachableFunctions(const ir::Module& module);

} // namespace howdah::backend
