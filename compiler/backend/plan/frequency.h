// Guesses which functions run often, by following calls and names from the scripts.
//
// A call by name counts for every function or method of that name. A wrong guess costs only speed.
#pragma once

#include "compiler/backend/analysis/function_facts.h"

#include <deque>
#include <vector>

namespace howdah::backend {

/// By function: whether a loop, recursion or a callback leads to it.
std::vector<bool> guessWhichRunOften(const ir::Module& module,
                                     const std::deque<FunctionFacts>& facts);

} // namespace howdah::backend
