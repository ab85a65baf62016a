// Measures how quickly the window answers. Exits with 1 if it is too slow.
//
//     responsiveness [--cpu] [latency] [exploring] [parsedown] [scaling]
#include "tests/views/responsiveness/measuring.h"
#include "tests/views/window/user.h"
#include "views/models/stages.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <fmt/core.h>

using namespace howdah::views;

namespace {

constexpr double instantMilliseconds = 50;

/// From the input until the panes have their new text and are painted.
Cost timeAnswer(const std::function<void()>& input) {
    letTimePass(250); // A user looks before acting again.
    CostClock clock;
    input();
    waitUntil([] { return LatestTask::pendingCount() == 0; });
    return clock.lap();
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
    for (int line = 4; line < editor.lines(); line += 97) {
        editor.revealLine(line);
        const QPoint point = editor.pointOf(editor.startOf(line) + 14) + QPoint(1, 6);
        samples.push_back(
            timeAnswer([&] { QTest::mouseClick(editor.viewport(), Qt::LeftButton, {}, point); }));
    }
    return samples;
}

void typeStatements(User& user, int line, int count) {
    user.editor().moveCaret(user.editor().startOf(line));
    for (int statement = 0; statement < count; ++statement) {
        for (const char key : std::string_view("$total += 1; ")) {
            QTest::keyClick(&user.editor(), key);
            letTimePass(key == ' ' ? 300 : 80);
        }
        waitUntilIdle(user);
    }
}

bool measureExploring() {
    constexpr int lines = 2000;
    bool isQuick = true;
    for (const int linesPerFunction : {40, 400, lines}) {
        User user;
        user.enter(makeProgram(lines, linesPerFunction));
        user.choose("functionPicker", "work0");
        waitUntilIdle(user);
        fmt::print("{} lines in functions of {}; {} lines of IR shown\n", lines, linesPerFunction,
                   user.ir().lines());
        isQuick &= report("step to another pass", timeStepping(user), instantMilliseconds);
        isQuick &= report("move the selection", timeSelecting(user), instantMilliseconds);
        const StallWatch stalls;
        typeStatements(user, 2, 4);
        isQuick &= report("GUI-thread stall on typing", stalls.gaps, instantMilliseconds);
    }
    return isQuick;
}

/// From the end of the typing pause until the new IR is painted.
Cost timeEdit(User& user, int number) {
    Build& build = user.workspace.build;
    const auto before = build.snapshot();
    user.editor().insertAt(QString("$total += %1; ").arg(number), 2, 0);
    letTimePass(100);
    CostClock clock;
    build.compile();
    waitUntil([&] { return user.ir().listing()->snapshot != before; });
    return clock.lap();
}

bool measureLatency() {
    constexpr int lines = 200;
    constexpr double runMilliseconds = 300;
    bool isQuick = true;
    for (const int linesPerFunction : {20, lines}) {
        User user;
        user.enter(makeProgram(lines, linesPerFunction));
        user.choose("functionPicker", "work0");
        Samples edits;
        Samples runs;
        for (int round = 1; round <= 7; ++round) {
            waitUntilIdle(user);
            edits.push_back(timeEdit(user, round));
            waitUntilIdle(user);
            CostClock clock;
            user.press("F5");
            waitUntil([&] { return !user.workspace.runs.isRunning(); });
            runs.push_back(clock.lap());
            isQuick &= user.banner("leaks").contains("No leaks");
        }
        fmt::print("{} lines in functions of {}\n", lines, linesPerFunction);
        isQuick &= report("from an edit to its IR", edits, instantMilliseconds);
        isQuick &= report("from Run to the summary", runs, runMilliseconds);
    }
    return isQuick;
}

bool measureParsedown() {
    User user;
    Workspace& workspace = user.workspace;
    waitUntilIdle(user);
    StallWatch stalls;
    const auto reportStalls = [&](const char* name) {
        waitUntilIdle(user);
        return report(name, std::exchange(stalls.gaps, {}), instantMilliseconds);
    };
    user.window.openFile(PROGRAMS "/libraries/parsedown.php");
    waitUntilIdle(user);
    const auto snapshot = workspace.build.snapshot();
    const auto parsing = snapshot ? snapshot->findFunction("Parsedown::text") : std::nullopt;
    if (!parsing) {
        fmt::print("Parsedown is missing: install php-parsedown\n");
        return false;
    }
    fmt::print("Parsedown: {} files, {} functions\n", snapshot->fileCount(),
               snapshot->functions().size());
    bool isQuick = reportStalls("stall on opening");
    user.press("F5");
    isQuick &= reportStalls("stall on running");
    isQuick &= user.output().endsWith("Exited with status 0.");
    for (uint32_t function = 0; function < snapshot->functions().size(); ++function) {
        workspace.selection.showFunction(function);
        waitUntilIdle(user);
        letTimePass(5);
    }
    isQuick &= reportStalls("stall on each function");
    workspace.selection.showFunction(*parsing);
    isQuick &= report("step to another pass", timeStepping(user), instantMilliseconds);
    isQuick &= report("move the selection", timeSelecting(user), instantMilliseconds);
    stalls.gaps.clear();
    const uint32_t header =
        snapshot->compilation().sources.line(*snapshot->spanOfFunction(*parsing));
    typeStatements(user, static_cast<int>(header) + 1, 1);
    return reportStalls("stall on typing") && isQuick;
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

    QStringList words = QApplication::arguments().mid(1);
    judgesProcessorTime = words.removeOne("--cpu");
    if (words.size() == 3 && words[0] == "cost") {
        printCostOfProgram(words[1].toInt(), words[2].toInt());
        return 0;
    }
    const QMap<QString, bool (*)()> parts{{"latency", measureLatency},
                                          {"exploring", measureExploring},
                                          {"parsedown", measureParsedown},
                                          {"scaling", measureScaling}};
    bool isQuick = true;
    for (const QString& part : words.isEmpty() ? parts.keys() : words) {
        if (!parts.contains(part)) {
            fmt::print(stderr, "The parts are: {}.\n", parts.keys().join(", ").toStdString());
            return 2;
        }
        isQuick &= parts[part]();
    }
    return isQuick ? 0 : 1;
}
