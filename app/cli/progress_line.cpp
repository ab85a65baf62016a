// Redraws one line of stderr, at most ten times a second.
#include "app/cli/progress_line.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fmt/core.h>
#include <unistd.h>
#include <utility>

namespace howdah::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Phase = driver::Progress::Phase;
using namespace std::chrono_literals;

struct ProgressLine {
    Clock::time_point nextDrawing = Clock::now() + 500ms;
    bool isShown = false;
};

ProgressLine& progressLine() {
    static ProgressLine line;
    return line;
}

std::string describe(const driver::Progress& progress) {
    switch (progress.phase) {
    case Phase::Reading:
        return fmt::format("reading file {}", progress.done + 1);
    case Phase::Passes:
        return fmt::format("running pass {} of {}", progress.done, progress.total);
    default:
        return fmt::format("compiled {} of {} functions", progress.done, progress.total);
    }
}

void draw(const driver::Progress& progress) {
    ProgressLine& line = progressLine();
    if (progress.phase == Phase::Linking) {
        clearProgress(); // It is short, and the program's own output may follow at once.
    } else if (Clock::now() >= line.nextDrawing) {
        fmt::print(stderr, "\rhowdahc: {}\x1b[K", describe(progress));
        line = {Clock::now() + 100ms, true};
    }
}

} // namespace

driver::ProgressCallback terminalProgress() {
    progressLine(); // Starts the clock.
    const char* terminal = std::getenv("TERM");
    const bool canRedraw =
        isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
    return canRedraw ? draw : driver::ProgressCallback();
}

void clearProgress() {
    if (std::exchange(progressLine().isShown, false)) {
        fmt::print(stderr, "\r\x1b[K");
    }
}

} // namespace howdah::cli
