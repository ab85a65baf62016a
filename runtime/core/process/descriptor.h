// Writing to the system's file descriptors.
#pragma once

#include <string_view>

namespace howdah::runtime {

/// False if the system refuses.
bool writeAll(int descriptor, std::string_view bytes) noexcept;

/// From now on, stdout is written as it is produced.
void streamStandardOutput() noexcept;

} // namespace howdah::runtime
