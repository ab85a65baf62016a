// Measures and prints the steps of a build.
#include "compiler/driver/timing.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::driver {

Stopwatch::Stopwatch(std::vector<Timing>& timings, std::string step)
    : timings(timings), step(std::move(step)) {}

Stopwatch::~Stopwatch() {
    const Timing timing{std::move(step), std::chrono::steady_clock::now() - start};
    addTimings(timings, {&timing, 1});
}

void addTimings(std::vector<Timing>& timings, std::span<const Timing> more) {
    for (const Timing& timing : more) {
        const auto known = std::ranges::find(timings, timing.step, &Timing::step);
        if (known == timings.end()) {
            timings.push_back(timing);
        } else {
            known->time += timing.time;
        }
    }
}

void scaleTimings(std::span<Timing> timings, std::chrono::nanoseconds elapsed) {
    std::chrono::duration<double> total{};
    for (const Timing& timing : timings) {
        total += timing.time;
    }
    const double factor = total.count() > 0 ? elapsed / total : 0;
    for (Timing& timing : timings) {
        timing.time = std::chrono::duration_cast<std::chrono::nanoseconds>(timing.time * factor);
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
