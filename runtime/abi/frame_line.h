// A flag that generated code stores with a frame's line.
#pragma once

#include <cstdint>

namespace howdah::abi {

/// Set in `Frame::line` while a function that has returned or thrown releases its variables.
constexpr uint32_t frameIsLeft = 1U << 31;

} // namespace howdah::abi
