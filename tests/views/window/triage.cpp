// Tests a triage: from a report or a fault to the cause, the comparison and the saved case.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/models/cases.h"
#include "views/models/files.h"
#include "views/models/wording.h"
#include "views/panes/pane.h"
#include "views/widgets/holder_view.h"
#include "views/widgets/plot.h"
#include "views/widgets/sentence_list.h"

#include <QClipboard>
#include <QPushButton>

using namespace howdah;
using namespace howdah::views;

namespace {

constexpr auto selfProgram = R"(<?php
class Box { public $inner; }
function wrap() {
    $box = new Box;
    $box->inner = $box;
}
echo "noise\n";
for ($i = 0; $i < 5; $i++) { wrap(); }
)";

constexpr auto rowsProgram = R"(<?php
for ($i = 0; $i < 4; $i++) {
    $rows = [["name-$i"]];
    echo $rows[0][0], "\n";
}
)";

void pressBannerButton(const User& user, const QString& pane) {
    QTest::mouseClick(user.find(pane).findChild<QPushButton*>(), Qt::LeftButton);
    QCoreApplication::processEvents();
    user.settle();
}

int caretLine(const User& user) {
    return user.editor().lineOf(user.editor().caret()) + 1;
}

} // namespace

void WindowTest::explainsACycle() {
    User user;
    user.enter(selfProgram);
    user.runToEnd();
    const auto& findings = *user.window.findChild<SentenceList*>();
    QCOMPARE(findings.model()->rowCount(), 1);
    QTest::mouseClick(findings.viewport(), Qt::LeftButton, {}, QPoint(40, 8));
    user.settle();
    QCOMPARE(caretLine(user), 5);
    QVERIFY(user.workspace.marks.blameOfLine(0, 5) && !user.workspace.marks.blameOfLine(0, 7));
    QCOMPARE(user.workspace.marks.executionsOf(user.workspace.selection.instruction()), 5U);

    pressBannerButton(user, "leaks");
    QVERIFY2(user.rows("cause").value(0).contains("closes the cycle | line 5"),
             qPrintable(user.rows("cause").join('\n')));
    QVERIFY(user.rows("block").value(0).contains("allocate | 1"));
    QVERIFY(user.find("usage").findChild<Plot*>()->points().boundingRect().bottom() >= 5);

    const auto& holders = *user.window.findChild<HolderView*>();
    QVERIFY(holders.isVisible());
    QCOMPARE(holders.diagram().edges.size(), 1U);
    QTest::mouseClick(holders.viewport(), Qt::LeftButton, {},
                      holders.mapFromScene(holders.diagram().boxes[0].center()));
    QCOMPARE(caretLine(user), 4);

    user.enter(QByteArray(selfProgram).replace("= $box;", "= null;"));
    QVERIFY(!user.workspace.marks.blameOfLine(0, 5));
    user.runToEnd();
    QVERIFY2(user.rows("compare").value(0).startsWith("✓ fixed"),
             qPrintable(user.banner("compare")));
}

void WindowTest::blamesAFault() {
    User user;
    user.enter(rowsProgram);
    user.trigger("chained-read-temp");
    QVERIFY2(user.banner("source").contains("first objects after place-ownership"),
             qPrintable(user.banner("source")));
    QVERIFY(user.banner("source").contains("“") && !user.rows("problems").join("").contains('`'));
    user.runToEnd();
    QVERIFY2(user.rows("cause").value(0).contains("never released | line 4"),
             qPrintable(user.banner("leaks")));
    QCOMPARE(user.rows("block").filter("unmatched").size(), 1);

    pressBannerButton(user, "source");
    QVERIFY(!user.find<QAction>("chained-read-temp").isChecked());
    user.runToEnd();
    QVERIFY(user.banner("leaks").contains("No leaks"));
}

void WindowTest::switchesARetainOff() {
    User user;
    user.enter("<?php\n$a = [$argc];\n$b = $a;\nunset($a);\necho count($b);\n");
    User::click(user.editor(), "$b = ");
    const auto listing = user.ir().listing();
    const auto retain = std::ranges::find_if(listing->lines, [](const Line& line) {
        return line.op == ir::Op::Retain && line.line == 3;
    });
    QVERIFY(retain != listing->lines.end());
    User::click(user.ir(), retain->text);
    user.trigger("switchOff");
    QVERIFY(user.banner("source").contains("1 op switched off"));
    user.runToEnd();
    QVERIFY2(user.banner("leaks").contains("had been freed"), qPrintable(user.banner("leaks")));
    QVERIFY(user.rows("block").back().contains("free"));
}

void WindowTest::importsAReportWithoutRunningIt() {
    User user;
    QGuiApplication::clipboard()->setText(
        QString(
            "It leaks:\n```php\n%1```\n```\nHEAP DEBUG: leak summary: live_blocks=5 live_bytes=1\n```\n")
            .arg(selfProgram));
    user.trigger("pasteReport");
    QCOMPARE(user.editor().document().text(), selfProgram);
    QVERIFY(user.workspace.runs.all().empty());
    QVERIFY(user.rows("report").contains("live_blocks |  | 5 | "));
    user.runToEnd();
    QVERIFY(user.rows("report").contains("live_blocks | = | 5 | 5"));
    QCOMPARE(user.rows("report").filter("live_bytes | ≠").size(), 1);

    QGuiApplication::clipboard()->setText(QString("It leaks:\n```php\n%1```\n").arg(selfProgram));
    user.trigger("pasteReport");
    QVERIFY(user.find<Pane>("report").placeholder().contains("no heap figures or output"));
}

void WindowTest::reopensACase() {
    const QString path = folder.filePath("saved.howdah");
    {
        QCOMPARE(writeFile(folder.filePath("rows.php"), rowsProgram), "");
        QCOMPARE(writeFile(folder.filePath("main.php"),
                           "<?php echo $argv[1]; require __DIR__ . '/rows.php';"),
                 "");
        User user;
        user.window.openFile(folder.filePath("main.php"));
        user.workspace.runs.settings.arguments = {"given "};
        user.trigger("chained-read-temp");
        user.runToEnd();
        QCOMPARE(writeFile(path, triage::printCase(makeCase(user.workspace))), "");
        QVERIFY(QFile::remove(folder.filePath("rows.php")));
    }
    User user;
    QVERIFY(user.window.openFile(path));
    user.settle();
    QVERIFY(user.output().startsWith("given name-0\n"));
    user.runToEnd();
    QVERIFY2(user.output().startsWith("given name-0\n"), qPrintable(user.output()));
    QVERIFY2(user.rows("compare").value(0).startsWith("= unchanged"),
             qPrintable(user.banner("compare")));

    user.clickRow("cause", 0);
    QCOMPARE(user.editor().document().name(), "rows.php");
    QCOMPARE(caretLine(user), 4);
}

void WindowTest::reducesAProgram() {
    User user;
    user.enter(selfProgram);
    user.runToEnd();
    user.trigger("reduce");
    const Document& reduced = user.editor().document();
    QVERIFY(reduced.name().endsWith(".reduced.php"));
    QVERIFY2(reduced.text().contains("->inner") && !reduced.text().contains("noise"),
             reduced.text());
    QVERIFY2(user.banner("leaks").startsWith("Run 1 of "), qPrintable(user.banner("leaks")));
}

void WindowTest::comparesOutputWithPhp() {
    // A stand-in, so that the test needs no PHP.
    const QString php = folder.filePath("php");
    QCOMPARE(writeFile(php, "#!/bin/sh\necho same; echo theirs\n"), "");
    QVERIFY(QFile::setPermissions(php, QFile::ReadOwner | QFile::ExeOwner));
    User user;
    user.workspace.runs.settings.phpPath = php;
    user.enter(R"(<?php echo "same\nours\n";)");
    user.runToEnd();
    user.trigger("compareWithPhp");
    QCOMPARE(user.rows("compare"), QStringList({"− output | theirs", "+ output | ours"}));
}

void WindowTest::endsEndlessOutputAtTheLimit() {
    User user;
    user.workspace.runs.settings.limits.outputBytes = 1 << 20;
    user.enter("<?php while (true) { echo 'no newline ever'; }");
    user.runToEnd();
    EVENTUALLY(user.output().endsWith(toQString(user.workspace.runs.shown()->record->ending)));
    QVERIFY(user.workspace.runs.evidence()->investigation.run.ending ==
            driver::RunResult::Ending::OutputLimit);
}
