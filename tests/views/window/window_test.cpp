// Sets the tests up, and tests the window's frame and its handling of files.
#include "tests/views/window/window_test.h"

#include "tests/views/window/user.h"
#include "views/widgets/workbench_style.h"

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QTreeView>

using namespace howdah::views;

namespace {

QString makeFile(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes) {
    QFile file(folder.filePath(name));
    file.open(QIODevice::WriteOnly);
    file.write(bytes);
    return file.fileName();
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

void WindowTest::initTestCase() {
    QApplication::setStyle(new WorkbenchStyle);
    qputenv("XDG_DATA_HOME", QFile::encodeName(folder.path()));
    QCoreApplication::setOrganizationName("howdah-test");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
}

void WindowTest::init() {
    QSettings().clear();
}

void WindowTest::fitsASmallScreen() {
    const User user;
    user.settle();
    QCOMPARE(user.window.size(), QSize(1366, 738));
    for (const CodeView* view :
         std::initializer_list<CodeView*>{&user.editor(), &user.ir(), &user.assembly()}) {
        QVERIFY(view->isVisible());
        QVERIFY(view->width() > 250 && view->height() > 350);
    }
    QVERIFY(user.workspace.runs.all().empty()); // Opening runs nothing.
}

void WindowTest::namesEveryControl() {
    const User user;
    for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
        if (widget->inherits("QComboBox") || widget->inherits("QTreeView") ||
            widget->inherits("QsciScintilla")) {
            QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
        }
    }
}

void WindowTest::remembersTheThemeAndLayout() {
    {
        User user;
        user.trigger("darkTheme");
        user.find<QDockWidget>("assemblyDock").close();
        QVERIFY(user.window.close());
    }
    const User user;
    QVERIFY(user.workspace.theme.isDark());
    QVERIFY(user.find("assemblyDock").isHidden());
    user.trigger("exploreLayout");
    QVERIFY(user.assembly().isVisible());
}

void WindowTest::savesOnlyTheBytesThatWereEdited() {
    const QByteArray bytes =
        QByteArray("\xEF\xBB\xBF<?php\r\n\t$\xC3\xA9 = '\xE9\xFF") + '\0' + "';\n\techo 1 + $x;";
    const QString path = makeFile(folder, "ödd bytes.php", bytes);
    User user;
    QVERIFY(user.window.openFile(path));
    user.settle();

    User::click(user.editor(), "$x");
    const int variable = static_cast<int>(bytes.indexOf("$x"));
    QVERIFY(user.editor().hasIndicator(SourceView::Selected, variable));
    QVERIFY(!user.editor().hasIndicator(SourceView::Selected, variable - 1));

    QTest::keyClicks(&user.editor(), "y");
    QVERIFY(user.window.isWindowModified());
    user.press("Ctrl+S");
    QCOMPARE(contentsOf(path), QByteArray(bytes).replace("$x", "$yx"));
    QVERIFY(!user.window.isWindowModified());

    auto& recent = user.find<QMenu>("recentFiles");
    Q_EMIT static_cast<QMenu*>(recent.parent())->aboutToShow();
    QCOMPARE(recent.actions().value(0)->text(), path);
}

void WindowTest::asksBeforeLosingEdits() {
    const QString path = makeFile(folder, "edited.php", "<?php");
    User user;
    user.window.openFile(path);
    user.enter("<?php echo 1;");

    user.willAnswer(QMessageBox::Cancel);
    QVERIFY(!user.window.close());
    QCOMPARE(user.lastMessage, "Save the changes to edited.php?");
    QCOMPARE(contentsOf(path), "<?php");

    user.willAnswer(QMessageBox::Save);
    user.trigger("close");
    QCOMPARE(contentsOf(path), "<?php echo 1;");
    QCOMPARE(user.editor().document().name(), "untitled.php");
}

void WindowTest::saysWhyAFileCannotOpen() {
    User user;
    user.willAnswer(QMessageBox::Ok);
    QVERIFY(!user.window.openFile(folder.path()));
    QVERIFY2(user.lastMessage.contains("it is a folder"), qPrintable(user.lastMessage));
}

QTEST_MAIN(WindowTest)
