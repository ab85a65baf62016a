// How long each step of a build took.
#pragma once

#include <chrono>
#include <span>
#include <string>

namespace howdah::driver {

struct Timing {
    /// `parse`, `analyze`, a pass's name, `verify`, `llvm-ir`, `llvm-optimize`, `machine-code` or
    /// `link`.
    std::string step;
    std::chrono::nanoseconds time{};
};

/// A line for each step and one for the total, in milliseconds.
std::string renderTimings(std::span<const Timing> timings);

} // namespace howdah::driver
