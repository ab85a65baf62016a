// The files of the program that have run.
#pragma once

#include <cstdint>
#include <vector>

namespace howdah::runtime {

/// File indexes in order of first inclusion, starting with the main script.
const std::vector<uint32_t>& includedFiles();

} // namespace howdah::runtime
