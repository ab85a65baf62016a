// How long each step of a build took.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace howdah::driver {

struct Timing {
    /// `parse and analyze`, a pass's name, `verify`, `plan`, `llvm-ir`, `llvm-optimize`,
    /// `machine-code`, `cache` or `link`.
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

/// Adds each time to the step of the same name.
void addTimings(std::vector<Timing>& timings, std::span<const Timing> more);
/// For steps that ran side by side on several threads: shares out the time that they took together.
void scaleTimings(std::span<Timing> timings, std::chrono::nanoseconds elapsed);

/// A line for each step and one for the total, in milliseconds.
std::string renderTimings(std::span<const Timing> timings);

} // namespace howdah::driver
