// Tests editing and running: output, leaks, errors, and IR edited by hand.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/models/resources.h"
#include "views/models/wording.h"
#include "views/widgets/sentence_list.h"

#include <QLabel>
#include <QPushButton>

using namespace howdah;
using namespace howdah::views;

namespace {

constexpr auto cycleProgram = R"(<?php
class Node { public $next; }
function tie() {
    $first = new Node;
    $first->next = new Node;
    $first->next->next = $first;
}
for ($i = 0; $i < 3; $i++) { tie(); }
)";

} // namespace

void WindowTest::runsATypedProgram() {
    User user;
    user.press("Ctrl+N");
    QTest::keyClicks(&user.editor(),
                     R"($n = 6; echo "<b>" . $n * 7 . "\n"; fwrite(STDERR, "oops"); exit(3);)");
    user.runToEnd();
    QVERIFY2(user.output() == "<b>42\noops\nExited with status 3.", qPrintable(user.output()));
    QVERIFY2(user.banner("leaks").contains("No leaks"), qPrintable(user.banner("leaks")));
}

void WindowTest::runsEveryExample() {
    User user;
    for (const Example& example : examples()) {
        user.trigger(example.fileName);
        QVERIFY2(user.rows("problems").isEmpty(), qPrintable(example.fileName));
        user.runToEnd();
        QVERIFY2(user.output().endsWith("Exited with status 0."), qPrintable(user.output()));
        QCOMPARE(user.banner("leaks").contains("No leaks"),
                 example.fileName != "leaking_cycle.php");
    }
}

void WindowTest::leadsFromALeakToItsSource() {
    User user;
    user.enter(cycleProgram);
    user.runToEnd();
    QVERIFY2(user.banner("leaks").contains("6 blocks"), qPrintable(user.banner("leaks")));
    const int row = static_cast<int>(
        user.rows("leaks").indexOf(QRegularExpression(".*cycle . 3 .*Node.*line 5.*")));
    QVERIFY2(row >= 0, qPrintable(user.rows("leaks").join('\n')));

    user.clickRow("leaks", row);
    QCOMPARE(user.editor().lineOf(user.editor().caret()) + 1, 5);
    QVERIFY(user.editor().hasIndicator(SourceView::Selected, user.editor().caret()));
    QVERIFY(User::selectedLines(user.ir()).value(0).contains("object.new"));
    QVERIFY(!User::selectedLines(user.assembly()).isEmpty());

    user.enter(QByteArray(user.editor().document().text()).replace("<?php", "<?php\n\n"));
    user.clickRow("leaks", row);
    QCOMPARE(user.editor().lineOf(user.editor().caret()) + 1, 7);
}

void WindowTest::stopsAnEndlessProgram() {
    User user;
    user.enter("<?php echo 'begun'; while (true) {}");
    user.press("F5");
    EVENTUALLY(user.output() == "begun");
    QVERIFY(!user.find<QAction>("run").isEnabled());
    user.press("Shift+F5");
    EVENTUALLY(user.output() == "begun\nStopped.");
    QVERIFY(user.find<QAction>("run").isEnabled());
}

void WindowTest::keepsEarlierRuns() {
    User user;
    user.enter("<?php echo 'first';");
    user.runToEnd();
    user.enter("<?php echo 'second';");
    user.runToEnd();
    QCOMPARE(user.rows("runs").size(), 2);
    QVERIFY(user.output().startsWith("second"));
    user.clickRow("runs", 1);
    QVERIFY(user.output().startsWith("first"));
    QVERIFY(user.banner("leaks").startsWith("Run 1"));
}

void WindowTest::keepsTheLastGoodIrWhileThereIsAnError() {
    const User user;
    user.enter("<?php\necho 'good';\n");
    user.enter("<?php\necho 'good';\necho );\n");
    QVERIFY(user.ir().text().contains("\"good\""));
    QVERIFY2(user.banner("stage").startsWith("Stale: line 3"), qPrintable(user.banner("stage")));
    QVERIFY(user.rows("problems").value(0).contains("3:6 | Unmatched"));
    const int bracket = static_cast<int>(user.editor().bytes().find(')'));
    QVERIFY(user.editor().hasIndicator(SourceView::ErrorLine, bracket));
    QVERIFY(user.editor().helpAt(bracket).contains("Unmatched"));

    user.enter("<?php\necho 'better';\n");
    QVERIFY(user.ir().text().contains("\"better\""));
    QCOMPARE(user.banner("stage"), "");
    QVERIFY(user.rows("problems").isEmpty());
}

void WindowTest::saysWhyAForeignTargetCannotRun() {
    const User user;
    user.enter("<?php echo 'a';");
    user.choose("target", toQString(backend::info(backend::Target::LinuxX64).label));
    QVERIFY(!user.assembly().text().contains("%r"));
    user.choose("assemblySyntax", "AT&T");
    QVERIFY(user.assembly().text().contains("%r"));

    user.choose("target", toQString(backend::info(backend::Target::MacArm64).label));
    QVERIFY(user.assembly().text().contains("adrp"));
    QVERIFY(!user.find<QAction>("run").isEnabled());
    QVERIFY(user.find<QLabel>("runObstacle").text().contains("macOS"));
}

void WindowTest::runsEditedIrAnyway() {
    User user;
    user.enter("<?php\nfor ($i = 0; $i < 4; $i++) {\n    echo \"row $i\\n\";\n}\n");
    User::click(user.ir(), "concat");
    const std::string value = "%" + std::to_string(user.workspace.selection.value().index);
    user.trigger("editCopy");
    QVERIFY(user.editor().document().isIr());
    QVERIFY2(user.banner("source").contains("accepts"), qPrintable(user.banner("source")));
    const int definition = user.editor().lineOf(user.editor().caret());
    QVERIFY(user.editor().text(definition).contains("concat"));

    User::click(user.editor(), "release " + value + " ");
    user.press("Ctrl+Shift+L"); // Deletes the line.
    user.settle();
    QVERIFY2(user.banner("source").contains(toQString(value)), qPrintable(user.banner("source")));
    const auto underlined = user.editor().bytes().find(value, user.editor().startOf(definition));
    QVERIFY(user.editor().hasIndicator(SourceView::ErrorLine, static_cast<int>(underlined)));
    QVERIFY(user.editor().isOnFaultPath(definition + 1));
    QVERIFY(!user.editor().isOnFaultPath(definition - 1));

    user.runToEnd();
    QVERIFY(!user.output().contains("row 0"));
    QTest::mouseClick(user.find("source").findChild<QPushButton*>(), Qt::LeftButton);
    user.settle();
    QVERIFY2(user.output().startsWith("row 0\n"), qPrintable(user.output()));
    QVERIFY2(user.rows("leaks").value(0).contains("lost | 4 |"), qPrintable(user.banner("leaks")));
    user.clickRow("leaks", 0);
    QCOMPARE(user.editor().lineOf(user.editor().caret()), definition);
    const QString finding =
        user.window.findChild<SentenceList*>()->model()->index(0, 0).data().toString();
    QVERIFY2(finding.contains("line 3") &&
                 finding.endsWith(QString("IR it is line %1.").arg(definition + 1)),
             qPrintable(finding));
}

void WindowTest::locatesMalformedIr() {
    const User user;
    user.enter("<?php echo 'a';");
    user.trigger("editCopy");
    user.enter(QByteArray(user.editor().document().text()).replace("echo ", "ehco "));
    QVERIFY2(user.rows("problems").value(0).contains("ehco"),
             qPrintable(user.rows("problems").join('\n')));
    QVERIFY(user.editor().hasIndicator(SourceView::ErrorLine,
                                       static_cast<int>(user.editor().bytes().find("ehco"))));
}
