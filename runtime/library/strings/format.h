// The engines of the printf and scanf families.
#pragma once

#include "runtime/core/values/handles.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// `sprintf`; the result is owned. `precedingCount` is how many arguments the function takes before
/// the values (1 for printf, 2 for fprintf), for the message about a missing one.
String* formatValues(std::string_view format, std::span<const Value> values, size_t precedingCount);

/// `vsprintf`; the result is owned.
String* formatArray(std::string_view format, const Array* values);

/// A finite float's magnitude with this many decimals, correctly rounded.
std::string formatFixed(double real, int decimals);

/// `sscanf`, whose owned result it gives. `variables` are References.
Value scanValues(std::string_view input, std::string_view format, std::span<const Value> variables);

} // namespace howdah::runtime
