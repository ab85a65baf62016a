// Links a program with the runtime, using LLD in this process.
#pragma once

#include <string>
#include <vector>

namespace howdah::backend {

/// Runs the linker with these arguments and gives its complaints, or an empty string on success.
/// Calls from several threads take turns.
std::string runLinker(const std::vector<std::string>& arguments);

} // namespace howdah::backend
