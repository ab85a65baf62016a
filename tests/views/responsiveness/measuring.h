// Clocks, generated programs and the printing of figures, for the benchmark of the window.
#pragma once

#include <QByteArray>
#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <vector>

namespace howdah::views {

class User;

/// In milliseconds. On a busy machine only the second means anything.
struct Cost {
    double elapsed = 0;
    double processor = 0;
};

using Samples = std::vector<Cost>;

class CostClock {
public:
    enum class Scope : uint8_t { ThisThread, ProcessAndChildren };

    explicit CostClock(Scope scope = Scope::ProcessAndChildren);
    /// Since it was made or last asked.
    Cost lap();

private:
    double processorTime() const;

    Scope scope;
    QElapsedTimer clock;
    double processorAtStart;
};

/// While it lives, notes the gaps between the ticks of a 1 ms timer on the GUI thread.
class StallWatch {
public:
    StallWatch();

    Samples gaps;

private:
    CostClock clock{CostClock::Scope::ThisThread};
    QTimer ticker;
};

/// Whether budgets apply to processor time, and not to elapsed time.
inline bool judgesProcessorTime = false;

/// Prints the median and the worst, and says whether the worst is within the budget.
bool report(const char* name, const Samples& samples, double budget);

/// Functions of the given length, each made of ten-line loops over arrays and strings.
QByteArray makeProgram(int lines, int linesPerFunction);

// Unlike those of QTest, these do not sleep through events.
void letTimePass(int milliseconds);
/// Returns once the condition holds and the window is painted.
void waitUntil(const std::function<bool()>& condition);
/// Until even the work that the user does not wait for is done.
void waitUntilIdle(const User& user);

/// Compares programs of 2,000 and 20,000 lines, each in a process of its own.
bool measureScaling();
/// The part of that which those processes do.
void printCostOfProgram(int lines, int linesPerFunction);

} // namespace howdah::views
