// What the compiler tells the runtime about a generator.
#pragma once

#include <string_view>

namespace howdah::abi {

/// The attribute of a generator whose body has to run wherever it is abandoned, to release the
/// variables made by name. Any other runs only from a negative resume point, where a `finally`
/// block waits. Elsewhere it is simply emptied, variables first, as PHP does.
constexpr std::string_view unwindsWhenAbandoned = "UnwindsWhenAbandoned";

} // namespace howdah::abi
