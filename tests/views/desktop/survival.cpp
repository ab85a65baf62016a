// Tests that crashes, hangs, kills and other windows take no text, and that closing leaves nothing.
#include "tests/views/desktop/desktop_test.h"
#include "tests/views/desktop/puppet.h"
#include "tests/views/desktop/saboteur.h"
#include "tests/views/window/user.h"
#include "views/models/recovery.h"
#include "views/widgets/banner.h"

#include <QScopeGuard>
#include <csignal>

using namespace howdah;
using namespace howdah::views;

namespace {

constexpr auto typeEndlessLoop = "type echo 'begun'; while (true);";

QString noticeOf(const User& user) {
    const QWidget& notices = user.find("notices");
    return notices.isVisible() ? notices.findChild<Banner*>()->sentence() : QString();
}

void editSaveAndRun(User& user, const QString& path) {
    user.enter("<?php echo 'afterwards';");
    user.press("Ctrl+S");
    QFile saved(path);
    QVERIFY(saved.open(QIODevice::ReadOnly));
    QCOMPARE(saved.readAll(), "<?php echo 'afterwards';");
    user.runToEnd();
    QCOMPARE(user.output(), "afterwards\nExited with status 0.");
}

} // namespace

void DesktopTest::survivesACrash_data() {
    QTest::addColumn<QString>("cause");
    QTest::newRow("passes segfault") << "The compiler crashed: Segmentation fault.";
    QTest::newRow("passes overflow") << "The compiler crashed: Segmentation fault.";
    QTest::newRow("passes throw") << "The compiler failed: std::bad_alloc.";
    QTest::newRow("passes abort") << "The compiler crashed: Aborted.";
    QTest::newRow("passes assertion") << "The compiler crashed: Assertion failed: place.empty().";
    QTest::newRow("llvm terminate") << "The compiler crashed: Aborted.";
    QTest::newRow("llvm overflow") << "The compiler crashed: Segmentation fault.";
    QTest::newRow("llvm fatal") << "The compiler crashed: LLVM: Cannot select an instruction.";
    QTest::newRow("linker abort") << "The linker crashed: Aborted.";
}

void DesktopTest::survivesACrash() {
    QFETCH(QString, cause);
    const QStringList plot = QString(QTest::currentDataTag()).split(' ');
    const QString path = makeFile("crash.php", "<?php");
    User user;
    user.window.openFile(path);
    user.settle();
    saboteur::arm(plot[0].toStdString(), plot[1].toStdString());
    user.enter("<?php echo 'fatal text';");
    QVERIFY(plot[0] != "passes" || user.rows("problems").value(0).contains(cause));
    user.runToEnd();
    QCOMPARE(user.output(), cause);
    QCOMPARE(noticeOf(user).startsWith(cause), cause.contains("compiler crashed"));
    QVERIFY(noticeOf(user).isEmpty() || user.find("notices").height() < 50);
    QCOMPARE(user.editor().text(), "<?php echo 'fatal text';");
    saboteur::disarm();
    editSaveAndRun(user, path);
}

void DesktopTest::survivesAHang_data() {
    QTest::addColumn<bool>("awaitsNotice");
    QTest::newRow("passes") << true;
    QTest::newRow("llvm") << false;
    QTest::newRow("linker") << false;
}

void DesktopTest::survivesAHang() {
    QFETCH(bool, awaitsNotice);
    const QString path = makeFile("hang.php", "<?php");
    User user;
    const auto release = qScopeGuard(saboteur::releaseHangs);
    user.window.openFile(path);
    user.settle();
    saboteur::arm(QTest::currentDataTag(), "hang");
    user.editor().setText("<?php echo 'endless text';");
    user.press("F5");
    EVENTUALLY(saboteur::hasStruck());
    EVENTUALLY(!awaitsNotice || noticeOf(user).contains("may be stuck"));
    user.press("Shift+F5");
    QCOMPARE(user.output(), "Stopped before it began.");
    saboteur::disarm();
    editSaveAndRun(user, path);
    QCOMPARE(noticeOf(user), "");
}

void DesktopTest::holdsBackTheTextThatEndedIt() {
    Puppet crashing({"arm passes damage", "type echo 'fatal';", "await strike"});
    QVERIFY(crashing.awaitEnd());
    QCOMPARE(crashing.exitStatus(), QProcess::CrashExit);

    // It stays held back through any number of starts, until it is edited.
    saboteur::arm("passes", "hang");
    for (const bool isFirst : {true, false}) {
        User user;
        const auto release = qScopeGuard(saboteur::releaseHangs);
        user.settle();
        QCOMPARE(user.editor().text(), "<?php\necho 'fatal';");
        QCOMPARE(noticeOf(user).contains("crashed last time: Aborted."), isFirst);
        QVERIFY(noticeOf(user).contains("not compiled until you edit") && !saboteur::hasStruck());
        user.window.finish();
    }
    saboteur::disarm();
    const User user;
    user.enter("<?php echo 'mended';");
    QVERIFY(user.ir().text().contains("mended"));
}

void DesktopTest::leavesNothingBehind_data() {
    QTest::addColumn<QStringList>("steps");
    QTest::addColumn<int>("signal");
    const QStringList running{typeEndlessLoop, "run", "await start"};
    const auto stuckIn = [](const QString& place) {
        return QStringList{"arm " + place + " hang", typeEndlessLoop, "run", "await strike"};
    };
    const QStringList discard{"discard"};
    QTest::newRow("closed in a run") << running + discard << 0;
    QTest::newRow("closed in LLVM") << stuckIn("llvm") + discard << 0;
    QTest::newRow("closed in the linker") << stuckIn("linker") + discard << 0;
    QTest::newRow("terminated in a run") << running << SIGTERM;
    QTest::newRow("terminated in a pass") << stuckIn("passes") << SIGTERM;
    QTest::newRow("killed in a run") << running << SIGKILL;
    QTest::newRow("killed in the linker") << stuckIn("linker") << SIGKILL;
    QTest::newRow("killed at a keystroke") << QStringList{typeEndlessLoop, "die"} << SIGKILL;
}

void DesktopTest::leavesNothingBehind() {
    QFETCH(QStringList, steps);
    QFETCH(int, signal);
    Puppet puppet(steps);
    if (signal != 0 && puppet.awaitSteps()) {
        QVERIFY(puppet.hasLivingProcess());
        kill(static_cast<pid_t>(puppet.processId()), signal);
    }
    QVERIFY(puppet.awaitEnd());
    QCOMPARE(puppet.exitStatus(), signal == SIGKILL ? QProcess::CrashExit : QProcess::NormalExit);
    EVENTUALLY(!puppet.hasLivingProcess());
    QCOMPARE(scratchFiles().isEmpty(), signal != SIGKILL || !steps.contains("run"));
    QCOMPARE(QDir(Recovery::rootFolder()).isEmpty(), signal == 0);
    if (signal != 0) {
        const User next;
        QCOMPARE(next.editor().text(), "<?php\necho 'begun'; while (true);");
        QVERIFY(next.window.isWindowModified() && noticeOf(next).contains("restored"));
    }
    if (!scratchFiles().isEmpty()) {
        const Puppet next({});
        EVENTUALLY(scratchFiles().isEmpty());
    }
}

void DesktopTest::leavesAnotherProcessAlone() {
    Puppet first({typeEndlessLoop, "run", "await start"});
    QVERIFY(first.awaitSteps());
    const QStringList inUse = scratchFiles();
    QVERIFY(!inUse.isEmpty());
    Puppet second({"type echo 2;", "discard"});
    QVERIFY(second.awaitEnd());
    QCOMPARE(scratchFiles(), inUse);

    first.kill();
    QVERIFY(first.awaitEnd());
    const User third;
    QCOMPARE(third.workspace.documents.all().size(), 1U);
    QVERIFY(third.editor().text().contains("begun"));
}

void DesktopTest::readsStoredCopies_data() {
    QTest::addColumn<QByteArray>("copy");
    QTest::addColumn<QString>("text");
    const QByteArray second = R"({"name":"a.php","path":"","suspect":false,"version":2})"
                              "\n0 0 13\n<?php echo 1;11 1 2\n42";
    QTest::newRow("version 2") << second << "<?php echo 42;";
    QTest::newRow("an edit cut short") << second + "0 14 9\n<?p" << "<?php echo 42;";
    QTest::newRow("newer") << QByteArray(second).replace(":2}", ":3}") << "";
}

void DesktopTest::readsStoredCopies() {
    QFETCH(QByteArray, copy);
    QFETCH(QString, text);
    const QString path = makeFile("howdah/recovery/dead/0001.copy", copy);
    const User user;
    QCOMPARE(QFile::exists(path), text.isEmpty());
    QVERIFY(text.isEmpty() ? noticeOf(user).contains("newer Howdah")
                           : user.editor().text() == text);
}
