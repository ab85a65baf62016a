// Tests programs of several files: their list, their tabs, and all that leads from one to another.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/models/cases.h"
#include "views/models/files.h"
#include "views/models/wording.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QTreeView>

using namespace howdah;
using namespace howdah::views;

namespace {

/// Laid out as Composer would, with a plugin that only the run names, and a library elsewhere.
class Shop {
public:
    Shop() {
        write("main.php", R"(<?php
require __DIR__ . '/vendor/autoload.php';
require ')" + path("library/tax.php").toStdString() +
                              R"(';
use Shop\Cart;
for ($i = 0; $i < 3; $i++) {
    $cart = new Cart;
    $cart->add("item $i");
}
echo taxed(Acme\Money::CENTS), "\n";
foreach (glob(__DIR__ . '/extras/*') as $extra) { include $extra; }
)");
        write("composer.json", R"({"autoload": {"psr-4": {"Shop\\": "src/"}}})");
        write("src/Cart.php", R"(<?php
namespace Shop;
class Cart {
    public $items = [];
    function add($name) {
        $this->items[] = [$name, $this];
    }
}
)");
        write("vendor/autoload.php", R"(<?php
spl_autoload_register(function ($class) {
    $file = strtr($class, ['Shop\\' => __DIR__ . '/../src/', 'Acme\\' => __DIR__ . '/acme/money/']);
    if (file_exists("$file.php")) { require "$file.php"; }
});
)");
        write("vendor/composer/installed.json",
              R"([{"name": "acme/money", "autoload": {"psr-4": {"Acme\\": ""}}}])");
        write("vendor/acme/money/Money.php",
              "<?php namespace Acme; class Money { const CENTS = 100; }");
        write("library/tax.php", "<?php\n\nfunction taxed($net) { return $net + 20; }\n");
        write("extras/gift.php", "<?php echo 'gift';");
    }

    QString path(const QString& name) const {
        return QDir(folder.path()).canonicalPath() + '/' + name;
    }

    void write(const QString& name, std::string_view text) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        QCOMPARE(writeFile(path(name), text), "");
    }

    void openIn(User& user) const {
        QVERIFY(user.window.openFile(path("main.php")));
        user.settle();
    }

    QTemporaryDir folder;
};

void showFile(const User& user, const QString& name) {
    const QRegularExpression row(QRegularExpression::escape(name) + " .*");
    user.clickRow("files", static_cast<int>(user.rows("files").indexOf(row)));
}

/// "Cart.php:6: $this", from the shown tab, its caret, and what it marks as selected from there.
QString placeShown(const User& user) {
    const SourceView& editor = user.editor();
    int end = editor.caret();
    while (end < editor.length() && editor.hasIndicator(SourceView::Selected, end)) {
        ++end;
    }
    return QString("%1:%2: %3")
        .arg(editor.document().name())
        .arg(editor.lineOf(editor.caret()) + 1)
        .arg(toQString(editor.bytes().substr(editor.caret(), end - editor.caret())));
}

QString functionShown(const User& user) {
    return user.find<QComboBox>("functionPicker").currentText();
}

void enterFolders(User& user, const QString& text) {
    QTimer::singleShot(0, &user.window, [&] {
        QDialog& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog.findChild<QPlainTextEdit*>()->setPlainText(text);
        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        if (dialog.isVisible()) {
            dialog.reject();
        }
    });
    user.trigger("includeFolders");
}

} // namespace

void WindowTest::listsTheFilesOfAProgram() {
    const Shop shop;
    shop.write("src/Broken.php", "<?php class {");
    User user;
    shop.openIn(user);
    QVERIFY(user.table("files").isVisible());
    QCOMPARE(user.rows("files"),
             QStringList({"main.php |  |  | 11 | The entry file",
                          "src/Broken.php | ✖ 1 |  | 1 | Composer's autoload rules",
                          "vendor/autoload.php |  |  | 6 | Included by main.php",
                          "library/tax.php |  |  | 4 | Included by main.php",
                          "src/Cart.php |  |  | 9 | Composer's autoload rules",
                          "vendor/acme/money/Money.php |  |  | 1 | Composer, for Acme\\"}));
    QVERIFY(
        user.ir().text().contains("taxed")); // A broken file that is never loaded hides nothing.

    user.press("Ctrl+Shift+O");
    QTest::keyClicks(user.window.focusWidget(), "MONEY vendor");
    QCOMPARE(user.rows("files").size(), 1);
    QTest::keyClick(user.window.focusWidget(), Qt::Key_Return);
    QCOMPARE(user.editor().document().name(), "Money.php");

    user.clickRow("problems", 0);
    QVERIFY(placeShown(user).startsWith("Broken.php:1"));
    QVERIFY(user.editor().hasIndicator(SourceView::ErrorLine, user.editor().caret()));
    QCOMPARE(user.workspace.program.entry()->name(), "main.php");
}

void WindowTest::followsTheSelectionAcrossFiles() {
    const Shop shop;
    User user;
    shop.openIn(user);
    const auto snapshot = user.workspace.build.snapshot();
    user.press("Ctrl+P");
    auto& picker = user.find<QComboBox>("functionPicker");
    QTest::keyClicks(&picker, "::ad");
    QTest::keyClick(picker.lineEdit(), Qt::Key_Return);
    user.settle();
    QCOMPARE(functionShown(user), "Shop\\Cart::add");
    QCOMPARE(placeShown(user), "Cart.php:5: ");

    User::click(user.editor(), "[$name, $this]");
    User::click(user.ir(), "array.list");
    QVERIFY(!User::selectedLines(user.assembly()).isEmpty());
    const ir::InstructionId list = user.workspace.selection.instruction();
    user.press("F8");
    QCOMPARE(user.editor().document().name(), "Cart.php");

    user.chooseStage("tokens");
    QVERIFY(user.ir().text().contains("$items"));
    user.press("Ctrl+PgUp");
    user.settle();
    QCOMPARE(functionShown(user), "main");
    QVERIFY(user.ir().text().contains("$extra") && !user.ir().text().contains("$items"));

    user.workspace.selection.selectInstruction(list);
    QCOMPARE(placeShown(user), "Cart.php:6: [$name, $this]");
    QCOMPARE(user.workspace.build.snapshot(), snapshot); // Changing tabs compiles nothing.
}

void WindowTest::goesToDeclarations_data() {
    QTest::addColumn<QByteArray>("use");
    QTest::addColumn<QString>("declaration");
    QTest::newRow("function") << QByteArray("taxed(") << "tax.php:3: taxed";
    QTest::newRow("class") << QByteArray("Cart;\n    $cart->") << "Cart.php:3: Cart";
    QTest::newRow("method") << QByteArray("add(") << "Cart.php:5: add";
    QTest::newRow("constant") << QByteArray("CENTS") << "Money.php:1: CENTS";
    QTest::newRow("include") << QByteArray("tax.php") << "tax.php:1: ";
}

void WindowTest::goesToDeclarations() {
    QFETCH(const QByteArray, use);
    QFETCH(const QString, declaration);
    const Shop shop;
    User user;
    shop.openIn(user);
    User::click(user.editor(), viewOf(use));
    user.trigger("goToDefinition");
    QCOMPARE(placeShown(user), declaration);
}

void WindowTest::runsTheUnsavedTextOfEachTab() {
    const Shop shop;
    User user;
    shop.openIn(user);
    showFile(user, "library/tax.php");
    user.enter("<?php\nfunction taxed($net) { return 'edited'; }");
    user.choose("functionPicker", "taxed");
    QVERIFY(user.ir().text().contains("edited"));
    user.runToEnd();
    QVERIFY2(user.output().startsWith("edited\n"), qPrintable(user.output()));

    user.enter("<?php\nfunction taxed(");
    QVERIFY2(user.banner("stage").startsWith("Stale: line 2 of tax.php"),
             qPrintable(user.banner("stage")));
    user.willAnswer(QMessageBox::Discard);
    user.trigger("close");
    QCOMPARE(user.banner("stage"), "");

    shop.write("library/tax.php",
               "<?php function taxed($net) { return 'on disk'; } function added() {}");
    EVENTUALLY(user.workspace.build.snapshot()->findFunction("added"));
    shop.write("library/tax.php", "<?php function taxed($net) { return 'just now'; }");
    user.runToEnd();
    QVERIFY2(user.output().startsWith("just now\n"), qPrintable(user.output()));
}

void WindowTest::leadsFromAFindingToAnotherFile() {
    const Shop shop;
    User user;
    shop.openIn(user);
    user.runToEnd();
    QVERIFY2(user.rows("files").value(1).startsWith("src/Cart.php |  | ● 1"),
             qPrintable(user.rows("files").join('\n')));
    QVERIFY2(user.rows("cause").value(0).contains("line 6 of Cart.php"),
             qPrintable(user.rows("cause").join('\n')));

    user.press("Ctrl+N"); // The run's program comes back when one of its places is chosen.
    user.clickRow("cause", 0);
    QVERIFY2(placeShown(user).startsWith("Cart.php:6: "), qPrintable(placeShown(user)));
    QCOMPARE(user.workspace.program.entry()->name(), "main.php");
    QCOMPARE(User::selectedLines(user.ir()).size(), 1);
    QVERIFY(user.workspace.marks.blameOfLine(user.workspace.build.shownFile(), 6));
    QVERIFY(!user.workspace.marks.blameOfLine(0, 6));

    const QRegularExpression inEntry(".*line 6 [|].*");
    user.clickRow("block", static_cast<int>(user.rows("block").indexOf(inEntry)));
    QVERIFY2(placeShown(user).startsWith("main.php:6: "), qPrintable(placeShown(user)));
}

void WindowTest::stepsThroughTheHeapAcrossFiles() {
    const Shop shop;
    User user;
    shop.openIn(user);
    showFile(user, "src/Cart.php");
    User::click(user.editor(), "[$name, $this]");
    user.trigger("runToCursor");
    QVERIFY2(user.workspace.tour.narration().contains("items"),
             qPrintable(user.workspace.tour.narration()));
    for (int step = 0; step < 3 && user.editor().document().name() == "Cart.php"; ++step) {
        user.trigger("statementForward");
    }
    QCOMPARE(user.editor().document().name(), "main.php");
    QVERIFY(user.workspace.tour.timeline() != nullptr);

    showFile(user, "src/Cart.php");
    QTest::keyClicks(&user.editor(), " ");
    QVERIFY(user.workspace.tour.timeline() == nullptr);
}

void WindowTest::choosesTheEntryAndItsFolders() {
    const Shop shop;
    {
        User user;
        shop.openIn(user);
        enterFolders(user, "missing");
        QVERIFY(user.workspace.program.includeFolders().isEmpty());
        enterFolders(user, "extras");
    }
    User user;
    shop.openIn(user);
    QVERIFY(user.rows("files").contains("extras/gift.php |  |  | 1 | Below the folder extras"));
    showFile(user, "extras/gift.php");
    user.runToEnd();
    QVERIFY2(user.output().startsWith("120\ngift"), qPrintable(user.output()));

    user.trigger("makeEntry");
    QCOMPARE(user.rows("files"), QStringList("gift.php |  |  | 1 | The entry file"));
    user.runToEnd();
    QVERIFY2(user.output().startsWith("gift"), qPrintable(user.output()));
}

void WindowTest::reopensAProjectFromACase() {
    std::string saved;
    {
        const Shop shop;
        User user;
        shop.openIn(user);
        enterFolders(user, "extras");
        showFile(user, "extras/gift.php");
        user.editor().setText("<?php echo 'unsaved';");
        saved = triage::printCase(makeCase(user.workspace));
    }
    User user;
    QCOMPARE(openCase(user.workspace, saved), "");
    user.settle();
    QCOMPARE(triage::printCase(makeCase(user.workspace)), saved);
    user.choose("functionPicker", "taxed");
    QCOMPARE(user.editor().document().path(), ""); // Saving must not write where the case says.
    user.enter("<?php function taxed($net) { return $net + 7; }");
    user.runToEnd();
    QVERIFY2(user.output().startsWith("107\nunsaved"), qPrintable(user.output()));
}

void WindowTest::readsAStoredProjectCase() {
    User user;
    QCOMPARE(openCase(user.workspace, R"({"format": "howdah-case", "version": 1,
        "sources": [{"name": "app/main.php", "text": "<?php require '/nowhere/lib/a.php'; require __DIR__ . '/' . $argv[1];"},
                    {"name": "lib/a.php", "text": "a"}, {"name": "app/late/b.php", "text": "b"}],
        "project": {"root": "/nowhere/", "manifests": [], "include_folders": ["app/late/."]},
        "options": {"optimization": 0, "optional_passes": true, "disabled_passes": [], "faults": [], "switched_off": []},
        "arguments": ["late/b.php"], "input": "", "reported_output": "", "reported_heap": "", "runs": []})"),
             "");
    user.runToEnd();
    QCOMPARE(user.output(), "ab\nExited with status 0.");
}

void WindowTest::recoversAnIncludedFileWithItsProgram() {
    const Shop shop;
    {
        User user;
        shop.openIn(user);
        showFile(user, "library/tax.php");
        user.enter("<?php function taxed($net) { return 'recovered'; }");
        user.window.finish();
    }
    User user;
    QCOMPARE(user.editor().document().name(), "tax.php");
    user.runToEnd();
    QVERIFY2(user.output().startsWith("recovered\n"), qPrintable(user.output()));
}

void WindowTest::placesANewPaneInAnOldLayout() {
    {
        User user;
        user.find<QDockWidget>("assemblyDock").close();
        user.window.removeDockWidget(&user.find<QDockWidget>("filesDock"));
        user.find("filesDock").setObjectName("forgottenDock");
        QVERIFY(user.window.close());
    }
    const User user;
    QVERIFY(user.find("assemblyDock").isHidden());
    QVERIFY(user.window.tabifiedDockWidgets(&user.find<QDockWidget>("leaksDock"))
                .contains(&user.find<QDockWidget>("filesDock")));
}
