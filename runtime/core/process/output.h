// The program's standard output.
#pragma once

#include <string_view>

namespace howdah::runtime {

/// Prints as `echo` does. An output handler may run, and may throw.
void writeOutput(std::string_view bytes);

/// Writes past the `ob_start` buffers, as the STDOUT stream does.
void writeStandardOutput(std::string_view bytes) noexcept;

/// Writes to stderr, after whatever stdout has waiting.
void writeStandardError(std::string_view bytes) noexcept;

/// Hands what stdout has waiting to the system. Call it before sleeping or reading input.
void flushStandardOutput() noexcept;

} // namespace howdah::runtime
