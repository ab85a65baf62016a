// Writing to the system's file descriptors.
#pragma once

#include <cstdint>
#include <string_view>

namespace howdah::runtime {

/// The bytes that the program has written to stdout so far.
uint64_t standardOutputSize() noexcept;

/// False if the system refuses.
bool writeAll(int descriptor, std::string_view bytes) noexcept;

/// From now on, stdout is written as it is produced.
void streamStandardOutput() noexcept;

} // namespace howdah::runtime
