// Tests the habits of an editor: replacing, completing, dropped and changed files, and recovery.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/models/files.h"
#include "views/models/recovery.h"
#include "views/panes/pane.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTextBlock>
#include <QTextBrowser>

using namespace howdah::views;

void WindowTest::replacesText() {
    User user;
    user.enter("<?php $a = 1; $A = $a + $a;");
    user.press("Ctrl+H");
    QTest::keyClicks(user.window.focusWidget(), "$a");
    auto* replacement = user.find("source").findChild<QLineEdit*>("replacement");
    QTest::keyClicks(replacement, "$aa");
    user.find("source").findChild<QAction*>("replaceAll")->trigger();
    QCOMPARE(user.editor().document().text(), "<?php $aa = 1; $A = $aa + $aa;");
    user.editor().undo();
    QCOMPARE(user.editor().document().text(), "<?php $a = 1; $A = $a + $a;");

    user.editor().setSelection(0, 11, 0, 12);
    user.press("Ctrl+F");
    QCOMPARE(user.window.focusWidget()->property("text"), "1");
}

void WindowTest::completesNames() {
    User user;
    user.press("Ctrl+N");
    QTest::keyClicks(&user.editor(), "$total = 1; echo str_rep");
    QTest::keyClick(&user.editor(), Qt::Key_Tab);
    QTest::keyClicks(&user.editor(), "(");
    QVERIFY(user.editor().isCallTipActive());
    QTest::keyClicks(&user.editor(), "$to");
    QTest::keyClick(&user.editor(), Qt::Key_Tab);
    QTest::keyClicks(&user.editor(), ", $t");
    QTest::keyClick(&user.editor(), Qt::Key_Return);
    QCOMPARE(user.editor().document().text(), "<?php\n$total = 1; echo str_repeat($total, $t\n");
    const int name = static_cast<int>(user.editor().bytes().find("repeat"));
    QVERIFY2(user.editor().helpAt(name).contains("str_repeat(string $string, int $times): string"),
             qPrintable(user.editor().helpAt(name)));
}

void WindowTest::opensADroppedFileAndFollowsItsChanges() {
    const QString path = folder.filePath("dropped.php");
    QCOMPARE(writeFile(path, "<?php echo 1;"), "");
    User user;
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(path)});
    const QPoint overEditor = user.editor().mapTo(&user.window, QPoint(150, 50));
    QDragEnterEvent enter(overEditor, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent drop(overEditor, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QCoreApplication::sendEvent(user.window.windowHandle(), &enter);
    QCoreApplication::sendEvent(user.window.windowHandle(), &drop);
    EVENTUALLY(user.editor().document().path() == path);

    user.willAnswer(QMessageBox::Yes);
    QCOMPARE(writeFile(path, "<?php echo 2;"), "");
    EVENTUALLY(user.editor().text() == "<?php echo 2;");
    QVERIFY(user.lastMessage.contains("changed on disk") && !user.window.isWindowModified());

    user.willAnswer(QMessageBox::No);
    QCOMPARE(writeFile(path, "<?php echo 3;"), "");
    EVENTUALLY(user.window.isWindowModified());
    user.settle();
    QCOMPARE(user.editor().text(), "<?php echo 2;");
}

void WindowTest::restoresTheEditsOfAWindowThatDied() {
    const QDir root(Recovery::rootFolder());
    const QString dead = root.filePath("dead");
    {
        const User first;
        first.enter("<?php echo 'unsaved';");
        const QString own =
            root.filePath(root.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0));
        const User second;
        QCOMPARE(second.workspace.documents.all().size(), 1U); // The first window is alive.
        // What a kill would leave: the copy, and no living holder of the lock.
        QVERIFY(root.mkdir("dead") && QFile::copy(own + "/0001.copy", dead + "/0001.copy"));
    }
    {
        const User user;
        QCOMPARE(user.editor().text(), "<?php echo 'unsaved';");
        QVERIFY(user.window.isWindowModified() && !QFileInfo::exists(dead));
    }
    QVERIFY(root.isEmpty());

    QVERIFY(root.mkdir("dead"));
    QCOMPARE(writeFile(dead + "/0001.copy", R"({"name":"a.php","path":"","version":1})"
                                            "\n<?php echo 1;"),
             "");
    QCOMPARE(writeFile(dead + "/compiling", ""), "");
    const User user;
    user.settle();
    QVERIFY(user.find<Pane>("stage").placeholder().contains("ended while compiling"));
    user.enter("<?php echo 2;");
    QCOMPARE(user.find<Pane>("stage").placeholder(), "");
}

void WindowTest::showsTheManualOffline() {
    const User user;
    user.trigger("manual");
    const QWidget& manual = user.find("manualWindow");
    auto& page = *manual.findChild<QTextBrowser*>();
    const auto& pages = *manual.findChild<QListWidget*>();
    QVERIFY(page.toPlainText().startsWith("The workbench"));

    page.setSource(QUrl("workbench.md#keys"));
    QCOMPARE(page.cursorForPosition({20, 30}).block().text(), "Keys");
    page.setSource(QUrl("limits.md"));
    QCOMPARE(pages.currentItem()->text(), "Limits");

    manual.findChild<QLineEdit*>()->setText("POWER CUT");
    QVERIFY(pages.item(0)->isHidden() && pages.currentItem()->text().startsWith("Files, saving"));
    QCOMPARE(page.textCursor().selectedText(), "power cut");
}
