// Tests the window with code and output that are too deep, too long, endless or disguised.
#include "tests/views/desktop/desktop_test.h"
#include "tests/views/window/user.h"
#include "views/panes/pane.h"

#include <QLabel>
#include <QSpinBox>
#include <QTabBar>
#include <QTreeView>
#include <QWindow>

using namespace howdah::views;

namespace {

/// All that Qt would take for rich text if it looked like any.
QStringList textsThatMayBeRich(const QWidget& window) {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        texts << widget->toolTip();
        if (const auto* label = qobject_cast<const QLabel*>(widget);
            label != nullptr && label->textFormat() != Qt::PlainText) {
            texts << label->text();
        } else if (const auto* tabs = qobject_cast<const QTabBar*>(widget)) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                texts << tabs->tabToolTip(tab);
            }
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget)) {
            const QAbstractItemModel& model = *view->model();
            for (int row = 0; row < model.rowCount(); ++row) {
                for (QModelIndex cell = model.index(row, 0); cell.isValid();
                     cell = cell.siblingAtColumn(cell.column() + 1)) {
                    texts << cell.data(Qt::ToolTipRole).toString();
                }
            }
        } else if (const auto* code = qobject_cast<const CodeView*>(widget)) {
            for (int position = 0; position < std::min(code->length(), 2000); ++position) {
                texts << code->helpAt(position);
            }
        }
    }
    return texts;
}

} // namespace

void DesktopTest::showsDeepAndLongCode_data() {
    QTest::addColumn<QByteArray>("expression");
    QTest::addColumn<bool>("isRefused");
    const auto nested = [](int depth) {
        return QByteArray(depth, '[') + "$argc" + QByteArray(depth, ']');
    };
    QTest::newRow("100,000 brackets") << nested(100'000) << true;
    QTest::newRow("100,000 concatenations")
        << "$argc" + QByteArray(".$argc").repeated(100'000) << true;
    QTest::newRow("500 brackets") << nested(500) << false;
    QTest::newRow("a tree 20,000 high")
        << "1 ?: $argc . (0 + 1" + QByteArray("+1").repeated(20'000) + ")" << false;
    QTest::newRow("a long string")
        << "$argc . '" + QByteArray("é ").repeated(100'000) + "'" << false;
}

void DesktopTest::showsDeepAndLongCode() {
    QFETCH(QByteArray, expression);
    QFETCH(bool, isRefused);
    User user;
    user.window.openFile(makeFile("deep.php", "<?php $x = " + expression + ";"));
    user.settle();
    QCOMPARE(user.rows("problems").value(0).contains("Howdah's limit"), isRefused);
    if (isRefused) {
        return;
    }
    user.chooseStage("tokens");
    QVERIFY(user.ir().text().contains("$argc"));
    user.chooseStage("ast");
    const qsizetype innermost =
        expression.contains("0 +") ? expression.indexOf("0 +") : expression.indexOf("$argc");
    user.workspace.selection.selectSpan({0, uint32_t(innermost + 11), uint32_t(innermost + 12)},
                                        this);
    user.settle();
    QVERIFY(user.table("stage").currentIndex().isValid());
}

void DesktopTest::stopsWhatNeverEnds_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("endingAtLimit");
    QTest::newRow("loop") << QByteArray() << "time limit";
    QTest::newRow("output") << QByteArray("echo str_repeat('x', 1000);") << "output limit";
    QTest::newRow("allocation") << QByteArray("$all[] = str_repeat('x', 1000) . ++$n;")
                                << "Allowed memory size";
}

void DesktopTest::stopsWhatNeverEnds() {
    QFETCH(QByteArray, body);
    QFETCH(QString, endingAtLimit);
    User user;
    howdah::triage::Limits& limits = user.workspace.runs.settings.limits;
    const auto loopWith = [&](const QByteArray& pause) {
        return "<?php echo 'begun'; $n = 0; while (true) { " + body + pause + " }";
    };
    user.enter(loopWith("usleep(100);")); // Slowly, so that Stop comes before any limit.
    user.press("F5");
    EVENTUALLY(user.output().startsWith("begun"));
    user.press("Shift+F5");
    EVENTUALLY(user.output().endsWith("Stopped."));

    limits.time = std::chrono::milliseconds(body.isEmpty() ? 100 : 60'000);
    limits.memoryBytes = limits.outputBytes = 2 << 20;
    user.enter(loopWith(""));
    user.runToEnd();
    EVENTUALLY(user.output().contains(endingAtLimit));
    QVERIFY(user.find<Pane>("leaks").placeholder().contains(endingAtLimit));
}

void DesktopTest::liftsTheMemoryLimit() {
    User user;
    // More than PHP's own default of 128 MB, which must not take the place of the window's limit.
    user.enter("<?php echo strlen(str_repeat('x', $argc * 130 << 20)) >> 20;");
    const auto outputWithLimit = [&user](int megabytes) {
        user.fillIn("preferences", [megabytes](const QDialog& dialog) {
            dialog.findChild<QSpinBox*>("memoryLimit")->setValue(megabytes);
        });
        user.runToEnd();
        return user.output();
    };
    QVERIFY(outputWithLimit(100).contains("Allowed memory size of 104857600 bytes"));
    QCOMPARE(outputWithLimit(0), "130\nExited with status 0.");
    user.enter("<?php echo ini_get('memory_limit');");
    user.runToEnd();
    QCOMPARE(user.output(), "-1\nExited with status 0.");
}

void DesktopTest::showsMarkupAsText() {
    User user;
    user.window.openFile(makeFile("<b>name[*].php", R"(<?php
        $a = new stdClass; $a->{'<b>key'} = [$a, '<b>value'];
        echo '<b>output';
        throw new Exception('<b>thrown');)"));
    user.trigger("triageLayout");
    user.runToEnd();
    user.clickRow("leaks", 0);
    QVERIFY(user.output().startsWith("<b>output"));
    QVERIFY(user.window.windowHandle()->title().startsWith("<b>name[*].php"));
    QStringList texts = textsThatMayBeRich(user.window);
    user.enter("<?php 1 '<b>unexpected';");
    texts << textsThatMayBeRich(user.window);
    for (const QString word : {"name", "key", "unexpected"}) {
        QVERIFY2(!texts.filter("&lt;b&gt;" + word).isEmpty(), qPrintable(word));
    }
    QCOMPARE(texts.filter(QRegularExpression("<b>(name|key|value|output|thrown|unexpected)")),
             QStringList());
}
