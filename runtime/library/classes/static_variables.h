// A function's captured and static variables, as var_dump and Reflection show them.
#pragma once

#include "runtime/abi/frame.h"

#include <cstddef>

namespace howdah::runtime {

/// An owned array of the first `count`, by name. The captured ones come first.
abi::Array* describeVariables(const abi::Function* function, size_t count);

} // namespace howdah::runtime
