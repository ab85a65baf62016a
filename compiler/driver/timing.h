// How long each step of a build took.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace howdah::driver {

struct Timing {
    /// `parse`, `analyze`, a pass's name, `verify`, `llvm-ir`, `llvm-optimize`, `machine-code` or
    /// `link`.
    std::string step;
    std::chrono::nanoseconds time{};
};

/// Adds the time from its construction to its destruction to a step.
class Stopwatch {
public:
    Stopwatch(std::vector<Timing>& timings, std::string step);
    ~Stopwatch();
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;

private:
    std::vector<Timing>& timings;
    std::string step;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

/// A line for each step and one for the total, in milliseconds.
std::string renderTimings(std::span<const Timing> timings);

} // namespace howdah::driver
