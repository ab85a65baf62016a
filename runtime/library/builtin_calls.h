// Calls one builtin from another. Naming its record links it into the program.
#pragma once

#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/values/handles.h"

#include <vector>

namespace howdah::runtime {

/// Declare the record as `extern "C" abi::BuiltinFunction hw_builtin_name`.
inline ValueHandle callBuiltin(abi::BuiltinFunction& builtin, const std::vector<Value>& arguments) {
    return adopt(call({functionOf(builtin), 0}, arguments));
}

} // namespace howdah::runtime
