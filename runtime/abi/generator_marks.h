// What the compiler tells the runtime about a generator.
#pragma once

#include <string_view>

namespace howdah::abi {

/// The attribute of a generator whose body has to run when it is abandoned, for a `finally` block
/// or for variables made by name. Any other is simply emptied, variables first, as PHP does.
constexpr std::string_view unwindsWhenAbandoned = "UnwindsWhenAbandoned";

} // namespace howdah::abi
