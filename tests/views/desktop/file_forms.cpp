// Tests opening and saving with files as people have them, and with disks that refuse.
#include "tests/views/desktop/desktop_test.h"
#include "tests/views/window/user.h"
#include "views/models/files.h"

#include <QScopeGuard>
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace howdah::views;

namespace {

/// Root may read and write anything, so it becomes another user until the result is destroyed.
auto becomeOrdinaryUser(const QString& home) {
    constexpr uid_t nobody = 65534;
    const bool isRoot = getuid() == 0 && chmod(QFile::encodeName(home), 0755) == 0 &&
                        setresuid(nobody, nobody, 0) == 0;
    return qScopeGuard([isRoot] { std::ignore = isRoot && setresuid(0, 0, 0) == 0; });
}

/// As on a full disk, a write fails part of the way through.
auto limitFileSize(rlim_t bytes) {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit limited{std::min(bytes, before.rlim_cur), before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limited);
    return qScopeGuard([before] { setrlimit(RLIMIT_FSIZE, &before); });
}

QByteArray caseWithSource(const QByteArray& name) {
    return R"({"format":"howdah-case","version":1,"options":{},"sources":[{"name":"a.php","text":""},)"
           R"({"name":")" +
           name + R"(","text":"<?php"}]})";
}

} // namespace

void DesktopTest::keepsTheFormOfAFile_data() {
    QTest::addColumn<QByteArray>("before");
    QTest::addColumn<QByteArray>("after");
    QTest::addColumn<QByteArray>("newline");
    QTest::addColumn<int>("line");
    const auto row = [](const char* name, const QByteArray& before, const QByteArray& after,
                        const QByteArray& newline, int line) {
        QTest::newRow(name) << before << after << newline << line;
    };
    row("CRLF", "<?php\r\n\r\n", "\r\n", "\r\n", 3);
    row("CR", "<?php\r\r", "\r", "\r", 3);
    row("mixed endings", "<?php\n\r\n\r", "\r\n\n\r", "\n", 4);
    row("byte-order mark", "\xEF\xBB\xBF<?php ", "\n", "\n", 1);
    row("shebang and closing tag", "#!/usr/bin/env php\n<?PHP\n", " ?>\ntext  ", "\n", 3);
    row("Latin-1", "<?php\n$caf\xE9 = '\xFC\xDF\xA0\x85'; ", " // \xE9", "\n", 2);
    row("binary", QByteArray("<?php $b = '\0\xFF\x1A\xC3\0\xE2\x80'; ", 22), {" #\0", 3}, "\n", 1);
    row("tabs and wide characters", "<?php\n$名 =\t'😀\u2028';\t", "\t\n\t", "\n", 2);
}

void DesktopTest::keepsTheFormOfAFile() {
    QFETCH(QByteArray, before);
    QFETCH(QByteArray, after);
    QFETCH(QByteArray, newline);
    QFETCH(int, line);
    const QString path = makeFile("dös sier/名 100%.php", before + "ECHO $argv;" + after);
    User user;
    QVERIFY(user.window.openFile(path));
    user.settle();
    SourceView& editor = user.editor();
    User::click(editor, "$argv");
    const int begin = static_cast<int>(before.size()) + 5;
    for (int position = 0; position < editor.length(); ++position) {
        QCOMPARE(editor.hasIndicator(SourceView::Selected, position),
                 position >= begin && position < begin + 5);
    }
    QCOMPARE(editor.lineOf(begin) + 1, line);
    QCOMPARE(user.workspace.build.snapshot()->source().line(begin), line);

    editor.moveCaret(begin + 5);
    QTest::keyClick(&editor, Qt::Key_Return);
    QTest::keyClicks(&editor, "]");
    user.settle();
    const int bracket = static_cast<int>(editor.bytes().find(']'));
    QVERIFY(editor.hasIndicator(SourceView::ErrorLine, bracket));
    QVERIFY(!editor.hasIndicator(SourceView::ErrorLine, bracket + 1));
    QCOMPARE(editor.replaceAll("ECHO", "PRINT"), 1);
    user.press("Ctrl+S");
    QCOMPARE(contentsOf(path), before + "PRINT $argv" + newline + "];" + after);
    QCOMPARE(editor.document().text(), contentsOf(path));

    if (!before.contains('\r') && !before.contains('\0')) { // Pasting makes line endings alike.
        for (const char* command : {"selectAll", "cut", "paste"}) {
            user.find<QAction>(command).trigger();
        }
        QCOMPARE(editor.document().text(), contentsOf(path));
    }
}

void DesktopTest::readsIrInAnyForm_data() {
    QTest::addColumn<QByteArray>("mark");
    QTest::addColumn<QByteArray>("newline");
    QTest::newRow("UPPER.HIR") << QByteArray() << QByteArray("\n");
    QTest::newRow("cr.hir") << QByteArray() << QByteArray("\r");
    QTest::newRow("notepad.hir") << QByteArray("\xEF\xBB\xBF") << QByteArray("\r\n");
}

void DesktopTest::readsIrInAnyForm() {
    QFETCH(QByteArray, mark);
    QFETCH(QByteArray, newline);
    User user;
    user.enter("<?php echo 'from IR';");
    user.trigger("editCopy");
    QByteArray text = mark + QByteArray(user.editor().document().text()).replace('\n', newline);
    QVERIFY(user.window.openFile(makeFile(QTest::currentDataTag(), text)));
    user.runToEnd();
    QCOMPARE(user.output(), "from IR\nExited with status 0.");

    user.editor().document().setText(text.replace("echo ", "ehco "));
    user.settle();
    const int mistake = static_cast<int>(text.indexOf("ehco"));
    QVERIFY(user.editor().hasIndicator(SourceView::ErrorLine, mistake));
    QVERIFY(user.rows("problems")
                .value(0)
                .contains(QString("| %1:3 |").arg(user.editor().lineOf(mistake) + 1)));
}

void DesktopTest::namesTheCauseOfABadFile_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("cause");
    QTest::newRow("marked.php") << QByteArray("\xFF\xFE<\0?\0", 6) << "saved as UTF-16";
    QTest::newRow("unmarked.php") << QByteArray("\0<\0?\0p", 6) << "saved as UTF-16";
    QTest::newRow("widest.php") << QByteArray("\xFF\xFE\0\0<\0\0\0", 8) << "saved as UTF-32";
    QTest::newRow("missing.php") << QByteArray() << "no such file";
    QTest::newRow("caf\uFFFD.php") << QByteArray() << "name is not UTF-8";
    QTest::newRow("scratch") << QByteArray() << "it is a folder";
    QTest::newRow("unreadable.php") << QByteArray("<?php") << "Permission denied";
    QTest::newRow("huge.php") << QByteArray("<?php") << "limit of 32 MB";
    QTest::newRow("huge.howdah") << QByteArray("{") << "limit of 256 MB";
    QTest::newRow("untagged.php") << QByteArray("echo 1;") << "no <?php tag";
    QTest::newRow("cut.howdah") << QByteArray(R"({"format":"how)") << "damaged";
    QTest::newRow("newer.howdah") << QByteArray(R"({"format":"howdah-case","version":99})")
                                  << "newer Howdah";
    QTest::newRow("parent.howdah") << caseWithSource("../../outside.php") << "outside the case";
    QTest::newRow("absolute.howdah") << caseWithSource("/outside.php") << "outside the case";
}

void DesktopTest::namesTheCauseOfABadFile() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, cause);
    const QString name = QTest::currentDataTag();
    QFile file(bytes.isEmpty() ? folder->filePath(name) : makeFile(name, bytes));
    QVERIFY(!name.startsWith("huge") || file.resize(257 << 20));
    QVERIFY(name != "unreadable.php" || file.setPermissions({}));
    User user;
    user.willAnswer(QMessageBox::Ok);
    bool isOpened = false;
    {
        const auto ordinary = becomeOrdinaryUser(folder->path());
        isOpened = user.window.openFile(file.fileName());
    }
    user.settle();
    const QString message = isOpened ? user.rows("problems").value(0) : user.lastMessage;
    QVERIFY2(message.contains(cause), qPrintable(message));
    QVERIFY(!isOpened || user.find("buildState").property("text").toString().contains(cause));
    QVERIFY(!QFile::exists(folder->filePath("outside.php")));
}

void DesktopTest::savesThroughALinkWithItsPermissions() {
    const QString target = makeFile("real/tool.php", "<?php");
    const QString link = folder->filePath("link.php");
    QVERIFY(chmod(QFile::encodeName(target), 0750) == 0 && QFile::link("real/tool.php", link));
    std::ignore = chown(QFile::encodeName(target), 1234, 1234); // Only root can.
    const QFileInfo original(target);
    const auto facts = std::tuple(original.permissions(), original.ownerId(), original.groupId());
    QFile reader(target);
    QVERIFY(reader.open(QIODevice::ReadOnly));

    User user;
    user.window.openFile(link);
    user.editor().setText("<?php echo 1;");
    user.trigger("saveAll");
    const QFileInfo saved(target);
    QCOMPARE(contentsOf(target), "<?php echo 1;");
    QVERIFY(QFileInfo(link).isSymLink());
    QVERIFY(facts == std::tuple(saved.permissions(), saved.ownerId(), saved.groupId()));
    QCOMPARE(reader.readAll(), "<?php"); // The old file was replaced, not written over.
}

void DesktopTest::keepsTheTextWhenASaveFails_data() {
    QTest::addColumn<int>("folderMode");
    QTest::addColumn<int>("fileMode");
    QTest::addColumn<int>("room");
    QTest::newRow("File too large") << 0777 << 0666 << 8;
    QTest::newRow("its folder is read-only") << 0555 << 0666 << INT_MAX;
    QTest::newRow("it is read-only") << 0777 << 0444 << INT_MAX;
}

void DesktopTest::keepsTheTextWhenASaveFails() {
    QFETCH(int, folderMode);
    QFETCH(int, fileMode);
    QFETCH(int, room);
    const QString path = makeFile("work/kept.php", "<?php");
    const QDir work = QFileInfo(path).dir();
    User user;
    user.window.openFile(path);
    user.enter("<?php echo 'more than fits';");
    chmod(QFile::encodeName(path), fileMode);
    chmod(QFile::encodeName(work.path()), folderMode);
    user.willAnswer(QMessageBox::Ok);
    {
        const auto ordinary = becomeOrdinaryUser(folder->path());
        const auto limited = limitFileSize(room);
        user.find<QAction>("save").trigger();
    }
    chmod(QFile::encodeName(work.path()), 0700);
    QVERIFY2(user.lastMessage.contains(QTest::currentDataTag()), qPrintable(user.lastMessage));
    QCOMPARE(contentsOf(path), "<?php");
    QCOMPARE(work.entryList(QDir::Files | QDir::Hidden), QStringList{"kept.php"});
    QVERIFY(user.window.isWindowModified() && user.editor().text().contains("more than fits"));
}

void DesktopTest::followsAFileThatReturns() {
    const QString path = makeFile("work/branch.php", "<?php echo 1;");
    User user;
    user.window.openFile(path);
    QVERIFY(QFile::remove(path));
    EVENTUALLY(user.window.isWindowModified()); // The editor now has the only copy.
    user.willAnswer(QMessageBox::Yes);
    QCOMPARE(writeFile(path, "<?php\r\necho 2;"), "");
    EVENTUALLY(user.editor().text() == "<?php\r\necho 2;");
    QTest::keyClick(&user.editor(), Qt::Key_Return); // It has come back with other line endings.
    QCOMPARE(user.editor().document().text().count("\r\n"), 2);
}
