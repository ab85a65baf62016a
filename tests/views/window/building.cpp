// Tests what surrounds a build and a run: their input, their progress, reuse, and the savings.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/widgets/banner.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

using namespace howdah;
using namespace howdah::views;

void WindowTest::givesARunItsArgumentsAndInput() {
    User user;
    user.enter("<?php echo implode('|', array_slice($argv, 1)), '|', strrev(fgets(STDIN));");
    QTimer::singleShot(0, &user.window, [] {
        QDialog& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), R"(-x "two words")");
        QTest::keyClicks(dialog.findChild<QPlainTextEdit*>(), "stressed");
        dialog.accept();
    });
    user.trigger("runSettings");
    user.runToEnd();
    QVERIFY2(user.output().startsWith("-x|two words|desserts"), qPrintable(user.output()));
}

void WindowTest::countsWhatThePassesRemoved() {
    User user;
    const Banner& savings = user.find<Banner>("savings");
    const auto countsAfterRun = [&] {
        const QRegularExpression figures(R"(removed (\d+)% .*: (\d+) ran, instead of (\d+)\.$)");
        static_cast<void>(
            QTest::qWaitFor([&] { return !user.workspace.savings.isMeasuring(); }, 60'000));
        const QStringList found = figures.match(savings.sentence()).capturedTexts();
        return std::array{found.value(1).toInt(), found.value(2).toInt(), found.value(3).toInt()};
    };
    user.enter(
        "<?php function f($s) { for ($i = 0; $i < 20; $i++) { echo strlen($s); } } f(\"a$argc\");");
    user.runToEnd();
    const auto [percent, after, before] = countsAfterRun();
    QVERIFY2(before >= 40 && after < before, qPrintable(savings.sentence()));
    QCOMPARE(percent, 100 * (before - after) / before);

    // An unconfined program may have effects, so it runs a second time only when asked to.
    user.workspace.runs.settings.limits.isConfined = false;
    user.workspace.build.setPassEnabled("optimize-ownership", false);
    user.runToEnd();
    QVERIFY(!user.workspace.savings.isMeasuring());
    savings.findChild<QPushButton*>()->click();
    const auto weaker = countsAfterRun();
    QVERIFY2(weaker[1] > after && weaker[2] == before, qPrintable(savings.sentence()));
}

void WindowTest::listsTheVisibleFunctionFirst() {
    QByteArray program = "<?php\n";
    for (int index = 0; index < 60; ++index) {
        program +=
            QString("function f%1($a) { echo $a, %1; } f%1($argv[0]);\n").arg(index).toUtf8();
    }
    User user;
    user.enter(program);
    user.choose("functionPicker", "f59");
    const MachineCode& code = user.workspace.build.machineCode;
    bool wasAheadOfTheRest = false;
    connect(&code, &MachineCode::visibleChanged, &user.window,
            [&] { wasAheadOfTheRest = code.visible() && code.timings().empty(); });
    EVENTUALLY(!code.isGenerating());
    user.workspace.program.entry()->setText(program.replace("echo $a, 59;", "echo $a, 987654;"));
    user.settle();
    QVERIFY(wasAheadOfTheRest);
    QVERIFY2(user.assembly().text().contains("987654"), qPrintable(user.assembly().text()));

    EVENTUALLY(!code.isGenerating());
    QVERIFY(code.reuse().reused > 0 && code.reuse().reused < code.reuse().functions);
    QVERIFY(user.find<QLabel>("buildState").text().contains("reused"));
}

void WindowTest::showsTheProgressOfALongBuild() {
    User user;
    user.settle();
    const QProgressBar& bar = *user.window.findChild<QProgressBar*>();
    const driver::ProgressCallback report = user.workspace.runs.meter.begin();
    report({driver::Progress::Phase::MachineCode, 40, 812});
    EVENTUALLY(bar.isVisible() && bar.value() == 40 && bar.maximum() == 812);
    QCOMPARE(user.find<QLabel>("buildState").text(),
             "Generating machine code: 40 of 812 functions…");

    // Once the program is built, its running is no progress of the build.
    user.enter("<?php echo 'begun'; while (true) {}");
    user.press("F5");
    EVENTUALLY(user.output() == "begun" && !bar.isVisible());
    QTest::qWait(450);
    QVERIFY(!user.workspace.runs.meter.progress());
}
