// Finds the window's widgets and sends them input.
#include "tests/views/window/user.h"

#include "views/models/wording.h"
#include "views/panes/source_pane.h"
#include "views/widgets/banner.h"
#include "views/widgets/output_view.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QTimer>
#include <QTreeView>

namespace howdah::views {

User::User() {
    for (const QTreeView* view : window.findChildren<QTreeView*>()) {
        new QAbstractItemModelTester(view->model(), &window);
    }
    window.resize(1366, 738);
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

SourceView& User::editor() const {
    return *find<SourcePane>("source").editor();
}

QTreeView& User::table(const QString& pane) const {
    return *find<Pane>(pane).findChild<QTreeView*>();
}

QStringList User::rows(const QString& pane) const {
    const QAbstractItemModel& model = *table(pane).model();
    QStringList result;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column) {
            cells << model.index(row, column).data().toString();
        }
        result << cells.join(" | ");
    }
    return result;
}

QString User::banner(const QString& pane) const {
    return find<Pane>(pane).findChild<Banner*>()->sentence();
}

QString User::output() const {
    return find<Pane>("output").findChild<OutputView*>()->text();
}

QStringList User::selectedLines(const ListingView& view) {
    QStringList selected;
    for (const Line& line : view.listing()->lines) {
        if (view.matchOf(line) == Selection::Match::Selected) {
            selected << toQString(line.text).trimmed();
        }
    }
    return selected;
}

void User::settle() const {
    QVERIFY(QTest::qWaitFor(
        [this] { return !workspace.build.isBusy() && LatestTask::pendingCount() == 0; }, 60'000));
}

void User::enter(const QByteArray& program) const {
    editor().setText(QString::fromUtf8(program));
    settle();
}

void User::press(const QString& keys) {
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    QTest::keySequence(window.windowHandle(), QKeySequence(keys));
}

void User::trigger(const QString& command) const {
    find<QAction>(command).trigger();
    settle();
}

void User::fillIn(const QString& command, const std::function<void(QDialog&)>& work) const {
    QTimer::singleShot(0, &window, [&] {
        auto& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
        work(dialog);
        dialog.accept();
    });
    trigger(command);
}

void User::choose(const QString& box, const QString& item) const {
    auto& choices = find<QComboBox>(box);
    const int index = choices.findText(item);
    QVERIFY2(index >= 0, qPrintable(item));
    choices.setCurrentIndex(index);
    Q_EMIT choices.activated(index);
    settle();
}

void User::chooseStage(const QString& name) const {
    clickRow("passes", findStage(name.toStdString()));
}

void User::click(CodeView& view, std::string_view text) {
    const size_t found = view.bytes().find(text);
    QVERIFY2(found != std::string_view::npos,
             qPrintable(toQString(text) + " is not in:\n" + view.text()));
    const int position = static_cast<int>(found) + 1;
    view.SendScintilla(CodeView::SCI_SCROLLRANGE, position, position);
    const QPoint point = view.pointOf(position) + QPoint(1, 6);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, point);
}

void User::clickRow(const QString& pane, int row) const {
    trigger("goTo." + pane);
    QTreeView& view = table(pane);
    const QModelIndex index = view.model()->index(row, 0);
    QVERIFY(index.isValid());
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    settle();
}

void User::runToEnd() {
    const size_t earlier = workspace.runs.all().size();
    press("F5");
    QCOMPARE(workspace.runs.all().size(), earlier + 1);
    settle();
}

void User::willAnswer(QMessageBox::StandardButton answer) {
    auto* lookout = new QTimer(&window);
    QObject::connect(lookout, &QTimer::timeout, &window, [this, answer, lookout] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            lastMessage = box->text();
            lookout->stop();
            box->button(answer)->click();
        }
    });
    lookout->start(10);
}

} // namespace howdah::views
