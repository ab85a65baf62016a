// PHP's `+` on arrays.
#pragma once

#include "runtime/abi/layout.h"

namespace howdah::runtime {

/// Consumes `array` and gives it with the entries of `more` whose keys it lacks. It is copied only
/// if it is shared and there is something to add.
[[nodiscard]] abi::Array* uniteArrays(abi::Array* array, const abi::Array* more);

} // namespace howdah::runtime
