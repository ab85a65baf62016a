// `soak [CYCLES]` edits and runs in one window, and exits with 1 unless what it holds stays flat.
#include "tests/views/window/user.h"

#include <QApplication>
#include <QDir>
#include <QSettings>
#include <QTemporaryDir>
#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <unistd.h>

using namespace howdah::views;

namespace {

struct Gauge {
    const char* name;
    double (*read)();
    double tolerance;
    std::vector<double> samples;

    /// The median of one fifth of the cycles, which hides a thread or a block that comes and goes.
    double inFifth(ptrdiff_t fifth) const {
        const ptrdiff_t size = std::ssize(samples) / 5;
        std::vector<double> part(samples.begin() + fifth * size,
                                 samples.begin() + (fifth + 1) * size);
        std::ranges::sort(part);
        return part[part.size() / 2];
    }
};

double countEntries(const QString& folder) {
    return static_cast<double>(
        QDir(folder).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size());
}

double residentMegabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize() / (1 << 20);
}

/// Each is new to the compiler, and every other one leaks, so that the triage panes have work.
QByteArray programOfCycle(int cycle) {
    return QString(R"(<?php
class Node { public $next; }
function build%1(int $size) {
    for ($rows = [], $index = 0; $index < $size; $index++) { $rows["row $index"] = new Node; }
    foreach ($rows as $row) { $row->next = %2; }
    return count($rows);
}
build%1(20);
echo 'cycle %1';
)")
        .arg(cycle)
        .arg(cycle % 2 == 0 ? "$row" : "null")
        .toUtf8();
}

/// The first fifth fills the history of runs and the caches, so growth counts from the second.
bool reportFlatness(const Gauge& gauge) {
    fmt::print("{:<20}", gauge.name);
    for (int fifth = 0; fifth < 5; ++fifth) {
        fmt::print("{:8.1f}", gauge.inFifth(fifth));
    }
    const bool isFlat = gauge.inFifth(4) - gauge.inFifth(1) <= gauge.tolerance;
    fmt::print("   {}\n", isFlat ? "flat" : "GROWS");
    return isFlat;
}

} // namespace

int main(int argumentCount, char** arguments) {
    const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // Offscreen windows cannot be raised.
    qputenv("XDG_DATA_HOME", QFile::encodeName(home.path()));
    qputenv("TMPDIR", QFile::encodeName(home.path()));
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.path());
    const QApplication application(argumentCount, arguments);
    QApplication::setStyle("Fusion");
    const int cycles = QCoreApplication::arguments().value(1, "1000").toInt();
    if (cycles < 50) {
        fmt::print(stderr, "Usage: soak [CYCLES], with at least 50 cycles.\n");
        return 2;
    }

    std::vector<Gauge> gauges{
        {"resident memory, MB", residentMegabytes, 5},
        {"open files", [] { return countEntries("/proc/self/fd"); }, 0},
        {"threads", [] { return countEntries("/proc/self/task"); }, 2},
        {"scratch folders", [] { return countEntries(QDir::tempPath()); }, 0}};
    const User user;
    user.trigger("triageLayout");
    for (int cycle = 0; cycle < cycles; ++cycle) {
        user.enter(programOfCycle(cycle));
        user.trigger("run");
        if (!user.output().startsWith(QString("cycle %1\n").arg(cycle))) {
            fmt::print(stderr, "Cycle {} printed: {}\n", cycle, user.output().toStdString());
            return 1;
        }
        for (Gauge& gauge : gauges) {
            gauge.samples.push_back(gauge.read());
        }
    }
    fmt::print("The median in each fifth of {} cycles:\n", cycles);
    return std::ranges::count_if(gauges, reportFlatness) == std::ssize(gauges) ? 0 : 1;
}
