// Measures how quickly the window answers on 2,000-line programs. Exits with 1 if it is too slow.
#include "tests/views/window/user.h"
#include "views/models/stages.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>
#include <algorithm>
#include <fmt/core.h>
#include <vector>

using namespace howdah::views;

namespace {

constexpr int programLines = 2000;
constexpr double budgetMilliseconds = 50;

using Samples = std::vector<double>;

/// Functions of the given length, each made of ten-line loops over arrays and strings.
QByteArray makeProgram(int linesPerFunction) {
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
    for (int function = 0; function < programLines / linesPerFunction; ++function) {
        program += QString("function work%1(array $input, int $total) {\n").arg(function);
        for (int index = 0; index < linesPerFunction / 10; ++index) {
            program += (index == 0 ? "" : "\n") + group.arg(index);
        }
        program += QString("} work%1($argv, 0);\n").arg(function);
    }
    return program.toUtf8();
}

/// Unlike QTest::qWait, this does not sleep through events.
void letTimePass(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// From the input until the panes have their new text and are painted.
template <typename Input>
double timeAnswer(Input input) {
    letTimePass(250); // A user looks before acting again.
    QElapsedTimer clock;
    clock.start();
    input();
    while (LatestTask::pendingCount() > 0) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCoreApplication::processEvents();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

Samples timeStepping(User& user) {
    Samples samples;
    user.chooseStage("lower");
    for (const char* keys : {"Shift+F8", "Shift+F7"}) {
        for (int step = findStage("lower"); step < stageCount() - 1; ++step) {
            samples.push_back(timeAnswer([&] { user.press(keys); }));
        }
    }
    user.chooseStage("place-ownership");
    return samples;
}

Samples timeSelecting(User& user) {
    Samples samples;
    SourceView& editor = user.editor();
    for (int line = 4; line < programLines; line += 97) {
        editor.revealLine(line);
        const QPoint point = editor.pointOf(editor.startOf(line) + 14) + QPoint(1, 6);
        samples.push_back(
            timeAnswer([&] { QTest::mouseClick(editor.viewport(), Qt::LeftButton, {}, point); }));
    }
    return samples;
}

/// The gaps between the ticks of a 1 ms timer, while statements are typed and their results arrive.
Samples timeStalls(User& user) {
    Samples samples;
    QElapsedTimer sinceTick;
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        samples.push_back(static_cast<double>(sinceTick.nsecsElapsed()) / 1e6);
        sinceTick.start();
    });
    user.editor().moveCaret(user.editor().startOf(2));
    sinceTick.start();
    ticker.start(1);
    for (int statement = 0; statement < 4; ++statement) {
        for (const char key : std::string_view("$total += 1; ")) {
            QTest::keyClick(&user.editor(), key);
            letTimePass(key == ' ' ? 300 : 80);
        }
        while (user.workspace.build.isBusy() || LatestTask::pendingCount() > 0) {
            letTimePass(50);
        }
    }
    return samples;
}

bool report(const char* name, Samples samples) {
    std::ranges::sort(samples);
    fmt::print("  {:<28} median {:6.1f} ms   worst {:6.1f} ms\n", name, samples[samples.size() / 2],
               samples.back());
    return samples.back() <= budgetMilliseconds;
}

} // namespace

int main(int argumentCount, char** arguments) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argumentCount, arguments);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", QFile::encodeName(settings.path()));
    QApplication::setStyle("Fusion");

    bool isWithinBudget = true;
    for (const int linesPerFunction : {40, 400, programLines}) {
        User user;
        user.enter(makeProgram(linesPerFunction));
        user.choose("functionPicker", "work0");
        fmt::print("{} lines in functions of {}; {} lines of IR shown\n", user.editor().lines(),
                   linesPerFunction, user.ir().lines());
        isWithinBudget &= report("step to another pass", timeStepping(user));
        isWithinBudget &= report("move the selection", timeSelecting(user));
        isWithinBudget &= report("GUI-thread stall on typing", timeStalls(user));
    }
    return isWithinBudget ? 0 : 1;
}
