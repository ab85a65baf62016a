// Measures how the window's time and memory grow with the program.
#include "tests/views/responsiveness/measuring.h"
#include "tests/views/window/user.h"

#include <QFile>
#include <QProcess>
#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace howdah::views {
namespace {

constexpr std::array figureNames{"ms until the IR is shown", "ms until the window is idle",
                                 "ms from Run to the summary", "MB above an empty window"};

/// Not from `getrusage`, whose peak starts at that of the parent process.
double peakMegabytes() {
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    const QByteArrayList words = status.readAll().simplified().split(' ');
    return words.value(words.indexOf("VmHWM:") + 1).toDouble() / 1024;
}

/// One for each of `figureNames`, or fewer if the process failed.
std::vector<double> costOfProgram(int lines, int linesPerFunction) {
    QStringList arguments{"cost", QString::number(lines), QString::number(linesPerFunction)};
    if (judgesProcessorTime) {
        arguments << "--cpu";
    }
    QProcess child;
    child.start(QCoreApplication::applicationFilePath(), arguments);
    child.waitForFinished(-1);
    std::vector<double> figures;
    for (const QByteArray& word : child.readAllStandardOutput().simplified().split(' ')) {
        figures.push_back(word.toDouble());
    }
    return figures;
}

/// One run's figures vary by a third, mostly with what the system's page faults cost just then.
std::vector<double> medianCostOfProgram(int lines, int linesPerFunction) {
    std::array<std::vector<double>, 3> runs;
    for (std::vector<double>& run : runs) {
        run = costOfProgram(lines, linesPerFunction);
        if (run.size() != figureNames.size()) {
            return {};
        }
    }
    std::vector<double> medians;
    for (size_t figure = 0; figure < figureNames.size(); ++figure) {
        const auto [least, most] = std::minmax(runs[0][figure], runs[1][figure]);
        medians.push_back(std::clamp(runs[2][figure], least, most));
    }
    return medians;
}

} // namespace

void printCostOfProgram(int lines, int linesPerFunction) {
    const auto judged = judgesProcessorTime ? &Cost::processor : &Cost::elapsed;
    User user;
    waitUntilIdle(user);
    const double emptyWindow = peakMegabytes();
    const QByteArray program = makeProgram(lines, linesPerFunction);
    Workspace& workspace = user.workspace;

    CostClock clock;
    workspace.documents.add(std::make_unique<Document>("large.php", program));
    waitUntil([&] { return workspace.build.snapshot() != nullptr; });
    workspace.selection.showFunction(*workspace.build.snapshot()->findFunction("work0"));
    waitUntil([&] { return user.ir().listing()->snapshot == workspace.build.snapshot(); });
    const double untilIr = clock.lap().*judged;
    waitUntilIdle(user);
    const double untilIdle = untilIr + clock.lap().*judged;
    workspace.runs.start();
    waitUntil([&] { return !workspace.runs.isRunning(); });
    if (workspace.runs.evidence() != nullptr && workspace.runs.evidence()->heap() != nullptr) {
        fmt::print("{} {} {} {}\n", untilIr, untilIdle, clock.lap().*judged,
                   peakMegabytes() - emptyWindow);
    }
}

bool measureScaling() {
    constexpr double largestRatio = 12;
    bool isLinear = true;
    for (const bool isOneFunction : {false, true}) {
        fmt::print("2,000 and 20,000 lines in {}\n",
                   isOneFunction ? "one function" : "functions of 40");
        const std::vector<double> small = medianCostOfProgram(2000, isOneFunction ? 2000 : 40);
        const std::vector<double> large = medianCostOfProgram(20'000, isOneFunction ? 20'000 : 40);
        if (small.size() != figureNames.size() || large.size() != figureNames.size()) {
            fmt::print("  the program did not run to its end\n");
            return false;
        }
        for (size_t index = 0; index < figureNames.size(); ++index) {
            const double ratio = large[index] / small[index];
            fmt::print("  {:<28} {:6.0f} and {:6.0f}: {:4.1f} times{}\n", figureNames[index],
                       small[index], large[index], ratio,
                       ratio <= largestRatio ? "" : "  TOO STEEP");
            isLinear &= ratio <= largestRatio;
        }
    }
    return isLinear;
}

} // namespace howdah::views
