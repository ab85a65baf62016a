// Tests the dialogs, keys and tips that every editor has.
#include "tests/views/desktop/desktop_test.h"
#include "tests/views/window/user.h"
#include "views/models/completion.h"
#include "views/models/stages.h"

#include <QApplication>
#include <QComboBox>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#include <QDBusVirtualObject>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QPushButton>
#include <QScopeGuard>
#include <QSpinBox>
#include <QStandardPaths>
#include <QTranslator>
#include <QTreeView>

using namespace howdah::views;

namespace {

/// Answers every question with "prefers dark".
class DarkPortal : public QDBusVirtualObject {
public:
    QString introspect(const QString& /*path*/) const override { return {}; }
    bool handleMessage(const QDBusMessage& question, const QDBusConnection& bus) override {
        const QVariant inner = QVariant::fromValue(QDBusVariant(1U));
        return bus.send(question.createReply(QVariant::fromValue(QDBusVariant(inner))));
    }
};

class MarkingTranslator : public QTranslator {
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* /*context*/, const char* text, const char* /*note*/,
                      int /*number*/) const override {
        return QString("«%1»").arg(text);
    }
};

QStringList textsOfControls(const QWidget& top) {
    QStringList texts;
    for (const QAction* command : top.findChildren<QAction*>()) {
        texts << command->text();
    }
    for (const QWidget* widget : top.findChildren<QWidget*>()) {
        texts << widget->toolTip() << widget->accessibleName();
        if (const auto* table = qobject_cast<const QTreeView*>(widget)) {
            for (int column = 0; !table->isHeaderHidden() && column < table->model()->columnCount();
                 ++column) {
                texts << table->model()->headerData(column, Qt::Horizontal).toString();
            }
        } else if (widget->inherits("QLabel") || widget->inherits("QAbstractButton")) {
            texts << widget->property("text").toString();
        }
        texts << widget->property("placeholderText").toString();
    }
    return texts;
}

} // namespace

void DesktopTest::remembersPreferences() {
    {
        User user;
        User other;
        user.fillIn("preferences", [](const QDialog& dialog) {
            dialog.findChild<QComboBox*>("scheme")->setCurrentText("Dark");
            dialog.findChild<QSpinBox*>("fontSize")->setValue(12);
            dialog.findChild<QSpinBox*>("timeLimit")->setValue(7);
            dialog.findChild<QLineEdit*>("phpPath")->setText("/no/php");
            QVERIFY(dialog.findChild<QLabel*>("phpState")->text().contains("Not found"));
            QVERIFY(dialog.height() < 700);
        });
        QVERIFY(user.find<QAction>("darkTheme").isChecked());
        QVERIFY(user.window.close() && other.window.close()); // The later one undoes nothing.
    }
    const User user;
    const auto chosen = [&user] {
        const RunSettings& settings = user.workspace.runs.settings;
        return QString("%1 %2 %3 %4")
            .arg(user.workspace.theme.isDark() ? "dark" : "light")
            .arg(user.workspace.theme.codeFont().pointSize())
            .arg(settings.limits.time.count())
            .arg(settings.phpPath);
    };
    QCOMPARE(chosen(), "dark 12 7000 /no/php");
    user.fillIn("preferences", [](const QDialog& dialog) {
        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::RestoreDefaults)->click();
    });
    QCOMPARE(chosen(), "light 9 30000 ");
    user.find<QDockWidget>("sourceDock").close();
    user.trigger("resetLayout");
    QVERIFY(user.editor().isVisible());
}

void DesktopTest::followsTheDesktopsScheme() {
    if (QStandardPaths::findExecutable("dbus-daemon").isEmpty()) {
        QSKIP("dbus-daemon is not installed.");
    }
    QProcess daemon;
    const auto stop = qScopeGuard([&] { daemon.close(); });
    const QString address = "unix:path=" + folder->filePath("bus");
    daemon.start("dbus-daemon", {"--session", "--print-address", "--address", address});
    QVERIFY(daemon.waitForReadyRead());
    qputenv("DBUS_SESSION_BUS_ADDRESS", address.toUtf8());
    DarkPortal portal;
    const QString path = "/org/freedesktop/portal/desktop";
    QDBusConnection bus = QDBusConnection::connectToBus(address, "portal");
    QVERIFY(bus.registerService("org.freedesktop.portal.Desktop") &&
            bus.registerVirtualObject(path, &portal));

    const User user;
    EVENTUALLY(user.workspace.theme.isDark());
    bus.send(QDBusMessage::createSignal(path, "org.freedesktop.portal.Settings", "SettingChanged")
             << "org.freedesktop.appearance" << "color-scheme"
             << QVariant::fromValue(QDBusVariant(0U)));
    EVENTUALLY(!user.workspace.theme.isDark());
}

void DesktopTest::goesToALine() {
    const User user;
    user.enter("<?php" + QByteArray("\n//").repeated(300));
    user.fillIn("goToLine",
                [](const QDialog& dialog) { dialog.findChild<QSpinBox*>()->setValue(250); });
    QCOMPARE(user.editor().caret(), user.editor().startOf(249));
    QVERIFY(user.editor().isLineVisible(249));
}

void DesktopTest::tipsTheArgument_data() {
    QTest::addColumn<QByteArray>("parameter");
    const auto row = [](const char* typed, const QByteArray& parameter) {
        QTest::newRow(typed) << parameter;
    };
    row("str_repeat(", "string $string");
    row("STR_REPEAT('a,(', ", "int $times");
    row("str_repeat(trim($a, 'b'),\n    ", "int $times");
    row("implode(', ', [1, 2, (3", "[?array $array]");
    row("preg_match($a, $b, ", "[&$matches]");
    row("printf('', 1, 2, ", "mixed ...$values");
    row("strlen($a)", "");
    row("$object->strlen(", "");
}

void DesktopTest::tipsTheArgument() {
    QFETCH(QByteArray, parameter);
    const std::string text = std::string("<?php\n// It's here.\n") + QTest::currentDataTag();
    const OpenCall call = openCallAt(text, text.size());
    const CallTip tip = callTipOf(call.name, call.argument);
    QCOMPARE(tip.text.first(tip.parameterEnd).sliced(tip.parameterBegin), parameter);
}

void DesktopTest::exportsFromTheMenu() {
    User user;
    user.window.openFile(
        makeFile("my leak.php", "<?php $a = new stdClass; $a->a = $a; echo '<i>';"));
    user.runToEnd();
    for (const char* command : {"exportMarkdown", "exportHtml", "saveCase"}) {
        user.fillIn(command, [](QDialog& /*dialog*/) {});
    }
    QVERIFY(contentsOf(folder->filePath("my leak.md")).contains("howdahc leaks 'my leak.php'"));
    const QByteArray page = contentsOf(folder->filePath("my leak.html"));
    QVERIFY(page.contains("closes the cycle") && page.contains("&#60;i&#62;") &&
            !page.contains("<i>"));
    QVERIFY(user.window.openFile(folder->filePath("my leak.howdah")));
}

void DesktopTest::givesEachKeyOneMeaning() {
    const User user;
    QMap<QString, QString> meanings;
    for (const QAction* command : user.window.findChildren<QAction*>()) {
        for (const QKeySequence& keys : command->shortcuts()) {
            QVERIFY2(!meanings.contains(keys.toString()), qPrintable(keys.toString()));
            meanings[keys.toString()] = command->objectName();
        }
    }
    QStringList standard;
    for (const QChar letter : QString("NOSWQZYXCVAFHG,")) {
        standard << meanings[QString("Ctrl+") + letter];
    }
    QCOMPARE(standard.join(' '), "new open save close quit undo redo cut copy paste selectAll find "
                                 "replace goToLine preferences");
}

void DesktopTest::translatesEveryControl() {
    MarkingTranslator translator;
    QCoreApplication::installTranslator(&translator);
    const User user;
    user.settle();
    QStringList texts = textsOfControls(user.window);
    for (const char* command : {"preferences", "runSettings", "goToLine"}) {
        user.fillIn(command, [&](const QDialog& dialog) { texts << textsOfControls(dialog); });
    }
    QVERIFY(texts.size() > 500);
    texts = texts.filter(QRegularExpression("^[^«]*[a-z]{3}[^«]*$"));
    // The list of stages is made once, perhaps before this translator came. The other is code.
    texts.removeAll(allStages()[user.workspace.selection.stage()].summary);
    texts.removeIf([](const QString& text) { return text.startsWith("$rows"); });
    QCOMPARE(texts.join('\n'), "");
}
