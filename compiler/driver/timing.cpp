// Measures and prints the steps of a build.
#include "compiler/driver/timing.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::driver {

Stopwatch::Stopwatch(std::vector<Timing>& timings, std::string step)
    : timings(timings), step(std::move(step)) {}

Stopwatch::~Stopwatch() {
    const auto elapsed = std::chrono::steady_clock::now() - start;
    const auto known = std::ranges::find(timings, step, &Timing::step);
    if (known == timings.end()) {
        timings.push_back({std::move(step), elapsed});
    } else {
        known->time += elapsed;
    }
}

std::string renderTimings(std::span<const Timing> timings) {
    const auto line = [](std::string_view step, std::chrono::duration<double, std::milli> time) {
        return fmt::format("{:<22}{:>9.2f} ms\n", step, time.count());
    };
    std::string text;
    std::chrono::nanoseconds total{};
    for (const Timing& timing : timings) {
        text += line(timing.step, timing.time);
        total += timing.time;
    }
    return text + line("total", total);
}

} // namespace howdah::driver
