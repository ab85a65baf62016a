// Reads the clocks, and sums samples up.
#include "tests/views/responsiveness/measuring.h"

#include "tests/views/window/user.h"

#include <QEventLoop>
#include <algorithm>
#include <ctime>
#include <fmt/core.h>
#include <sys/resource.h>

namespace howdah::views {
namespace {

std::pair<double, double> medianAndWorst(const Samples& samples, double Cost::* kind) {
    std::vector<double> values;
    std::ranges::transform(samples, std::back_inserter(values), kind);
    std::ranges::sort(values);
    return {values[values.size() / 2], values.back()};
}

double millisecondsOf(timeval time) {
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

} // namespace

CostClock::CostClock(Scope scope) : scope(scope), processorAtStart(processorTime()) {
    clock.start();
}

double CostClock::processorTime() const {
    timespec own{};
    rusage children{};
    clock_gettime(scope == Scope::ThisThread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID,
                  &own);
    if (scope == Scope::ProcessAndChildren) {
        getrusage(RUSAGE_CHILDREN, &children);
    }
    return static_cast<double>(own.tv_sec) * 1e3 + static_cast<double>(own.tv_nsec) / 1e6 +
           millisecondsOf(children.ru_utime) + millisecondsOf(children.ru_stime);
}

Cost CostClock::lap() {
    const double now = processorTime();
    const Cost cost{static_cast<double>(clock.nsecsElapsed()) / 1e6,
                    now - std::exchange(processorAtStart, now)};
    clock.start();
    return cost;
}

StallWatch::StallWatch() {
    ticker.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticker, &QTimer::timeout, [this] { gaps.push_back(clock.lap()); });
    ticker.start(1);
}

bool report(const char* name, const Samples& samples, double budget) {
    const auto [median, worst] = medianAndWorst(samples, &Cost::elapsed);
    const auto [processorMedian, processorWorst] = medianAndWorst(samples, &Cost::processor);
    const bool isWithinBudget = (judgesProcessorTime ? processorWorst : worst) <= budget;
    fmt::print("  {:<28} median {:6.1f}, worst {:6.1f} ms; CPU {:6.1f}, {:6.1f} ms{}\n", name,
               median, worst, processorMedian, processorWorst, isWithinBudget ? "" : "  TOO SLOW");
    return isWithinBudget;
}

QByteArray makeProgram(int lines, int linesPerFunction) {
    const QString group = R"(    $rows%1 = [];
    foreach ($input as $key => $value) {
        if (is_array($value) && count($value) > %1) {
            $rows%1[$key] = $value[0] . '-' . $key;
        } else {
            $total += strlen((string) $value);
        }
    }
    echo implode(',', $rows%1), "\n";
)";
    QString program = "<?php\n";
    for (int function = 0; function < lines / linesPerFunction; ++function) {
        program += QString("function work%1(array $input, int $total) {\n").arg(function);
        for (int index = 0; index < linesPerFunction / 10; ++index) {
            program += (index == 0 ? "" : "\n") + group.arg(index);
        }
        program += QString("} work%1($argv, 0);\n").arg(function);
    }
    return program.toUtf8();
}

void letTimePass(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCoreApplication::processEvents();
}

void waitUntilIdle(const User& user) {
    const Workspace& workspace = user.workspace;
    waitUntil([&] {
        return !workspace.build.isBusy() && !workspace.build.isCompiling() &&
               !workspace.savings.isMeasuring() && LatestTask::pendingCount() == 0;
    });
}

} // namespace howdah::views
