// Tests the pass explorer: the linked selection, stepping, the diff, lifetimes and the graph.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/models/wording.h"
#include "views/widgets/graph_painter.h"
#include "views/widgets/graph_view.h"
#include "views/widgets/stage_delegate.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSvgRenderer>
#include <QTreeView>
#include <algorithm>

using namespace howdah;
using namespace howdah::views;

namespace {

constexpr auto greetProgram = R"(<?php
function greet(array $names) {
    foreach ($names as $name) {
        $copy = $name;
        echo $copy[0] . "!";
    }
}
greet(['ab', $argv[0]]);
)";

void exploreGreet(const User& user) {
    user.enter(greetProgram);
    user.choose("functionPicker", "greet");
}

/// -1 if no line has the instruction.
int lineOfInstruction(const ListingView& view, ir::InstructionId id) {
    const auto& lines = view.listing()->lines;
    const auto found = std::ranges::find(lines, id, &Line::instruction);
    return found == lines.end() ? -1 : static_cast<int>(found - lines.begin());
}

QString lastPass() {
    return toQString(passes::allPasses().back().name);
}

} // namespace

void WindowTest::linksThePanes() {
    const User user;
    user.enter(greetProgram);
    User::click(user.editor(), "[0] .");
    user.settle();
    QCOMPARE(user.find<QComboBox>("functionPicker").currentText(), "greet");
    QCOMPARE(User::selectedLines(user.ir()).filter("element.get").size(), 1);
    QVERIFY(User::selectedLines(user.ir()).filter("= concat").isEmpty());
    QCOMPARE(User::selectedLines(user.assembly()).filter("hw_element_get").size(), 1);

    User::click(user.assembly(), "hw_echo");
    QCOMPARE(User::selectedLines(user.ir()).size(), 1);
    QVERIFY(User::selectedLines(user.ir()).front().startsWith("echo"));
    QVERIFY(user.ir().isLineVisible(
        lineOfInstruction(user.ir(), user.workspace.selection.instruction())));

    User::click(user.ir(), "iterate.begin");
    QVERIFY(user.editor().hasIndicator(SourceView::Selected,
                                       QByteArray(greetProgram).indexOf("$names as")));
    QVERIFY(!user.editor().hasIndicator(SourceView::Selected,
                                        QByteArray(greetProgram).indexOf("function")));
}

void WindowTest::stepsOverPassesThatChangeNothing() {
    User user;
    user.enter("<?php echo 'a';");
    user.chooseStage("lower");
    const Selection& selection = user.workspace.selection;
    int steps = 0;
    for (; allStages()[selection.stage()].language == Language::Ir; ++steps) {
        const QString before = user.ir().text();
        user.press("F8");
        user.settle();
        QCOMPARE_NE(user.ir().text(), before);
        QCOMPARE(user.table("passes").currentIndex().row(), selection.stage());
    }
    QVERIFY(steps < std::ssize(passes::allPasses()));
    QVERIFY(user.ir().text().startsWith("define"));
    user.press("Shift+F7");
    QCOMPARE(user.find<QComboBox>("stagePicker").currentText(), lastPass());
}

void WindowTest::holdsItsPlaceWhileStepping() {
    User user;
    user.enter("<?php\n" + QByteArray("$a = $argv[0] . 'x';\n").repeated(30) +
               "echo $a . 'mark';\n" + QByteArray("$b = $a . 'y';\n").repeated(30));
    user.chooseStage("lower");
    User::click(user.ir(), "\"mark\"");
    const ir::InstructionId id = user.workspace.selection.instruction();
    const int line = lineOfInstruction(user.ir(), id);
    const int row = line - user.ir().firstVisibleLine();

    user.press("F8");
    user.settle();
    QCOMPARE(user.workspace.selection.instruction(), id);
    QVERIFY(lineOfInstruction(user.ir(), id) > line);
    QCOMPARE(lineOfInstruction(user.ir(), id) - user.ir().firstVisibleLine(), row);
}

void WindowTest::turnsAPassOff() {
    const User user;
    exploreGreet(user);
    const int stage = findStage("promote-variables");
    user.chooseStage("promote-variables");
    QVERIFY(user.workspace.stages.report(stage).state == StageReport::State::Changed);
    QVERIFY(user.workspace.stages.report(stage).verdict == StageReport::Verdict::Verified);
    const QString promoted = user.ir().text();

    const QTreeView& list = user.table("passes");
    const QRect box = StageDelegate::checkBoxIn(list.visualRect(list.currentIndex()));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, box.center());
    user.settle();
    QVERIFY(user.workspace.stages.report(stage).state == StageReport::State::Off);
    QCOMPARE_NE(user.ir().text(), promoted);
}

void WindowTest::leavesGhostsInTheDiff() {
    const User user;
    exploreGreet(user);
    user.choose("diffBase", "Diff with previous pass");
    for (const Line& line : user.ir().listing()->lines) {
        QVERIFY(line.op != ir::Op::Release || line.role == Line::Role::Added);
        QVERIFY(line.op != ir::Op::Concat || (line.role == Line::Role::Plain && line.line == 5));
    }

    user.chooseStage(lastPass());
    user.choose("diffBase", "Diff with place-ownership");
    const auto inlineDiff = user.ir().listing();
    const auto ghost = std::ranges::find(inlineDiff->lines, Line::Role::Ghost, &Line::role);
    QVERIFY(ghost != inlineDiff->lines.end());
    QVERIFY(!ghost->reason.empty() && ghost->text.ends_with(ghost->reason));

    User::click(user.ir(), ghost->text);
    QCOMPARE(user.workspace.selection.instruction(), ghost->instruction);
    QVERIFY(user.rows("history").front().startsWith("+ born | place-ownership"));
    QVERIFY(user.rows("history").back().startsWith("− removed"));
    QVERIFY(user.rows("history").back().endsWith(toQString(ghost->reason)));

    user.trigger("sideBySide");
    const auto& left = user.find<ListingView>("baseListing");
    QVERIFY(left.isVisible());
    QCOMPARE(left.lines(), user.ir().lines());
    QCOMPARE(lineOfInstruction(left, ghost->instruction),
             lineOfInstruction(user.ir(), ghost->instruction));
    QCOMPARE(User::selectedLines(left).size(), 1);
}

void WindowTest::showsALifetime() {
    const User user;
    exploreGreet(user);
    User::click(user.ir(), "concat");
    QStringList live;
    for (const Line& line : user.ir().listing()->lines) {
        if (user.ir().isLive(line)) {
            live << toQString(line.text).trimmed();
        }
    }
    QVERIFY(live.value(0).contains("concat"));
    QCOMPARE(live.filter("echo").size(), 1);
    QVERIFY(
        live.back().startsWith(QString("release %%1").arg(user.workspace.selection.value().index)));
    QVERIFY(
        user.workspace.build.snapshot()->countsOfLine(findStage("place-ownership"), 0, 5).releases >
        0);
    QCOMPARE(user.workspace.build.snapshot()->countsOfLine(findStage("lower"), 0, 5).releases, 0U);
}

void WindowTest::foldsAndFilters() {
    const User user;
    exploreGreet(user);
    QVERIFY(std::ranges::none_of(user.ir().listing()->lines, &Line::isCleanup));
    User::click(user.ir(), "cleanup blocks");
    user.settle();
    QVERIFY(std::ranges::any_of(user.ir().listing()->lines, &Line::isCleanup));

    QVERIFY(user.ir().text().contains("iterate.next"));
    user.trigger("onlyOwnership");
    QVERIFY(!user.ir().text().contains("iterate.next"));
    QVERIFY(user.ir().text().contains("release"));
}

void WindowTest::linksTokensAndTheTree() {
    const User user;
    user.enter(greetProgram);
    User::click(user.editor(), "[0] .");
    user.chooseStage("tokens");
    QCOMPARE(User::selectedLines(user.ir()).size(), 4);

    user.chooseStage("ast");
    QTreeView& tree = user.table("stage");
    QVERIFY(tree.currentIndex().data().toString().startsWith("Index"));
    QTest::keyClick(&tree, Qt::Key_Up);
    QVERIFY(
        user.editor().hasIndicator(SourceView::Selected, QByteArray(greetProgram).indexOf("!")));
}

void WindowTest::findsAndJumps() {
    User user;
    exploreGreet(user);
    user.trigger("goTo.stage");
    user.press("Ctrl+F");
    QTest::keyClicks(user.find("stage").findChild<QLineEdit*>(), "BRANCH");
    QCOMPARE(user.ir().selectedText(), "branch");
    QVERIFY(User::selectedLines(user.ir()).value(0).startsWith("branch"));
    QVERIFY(user.ir().helpAt(user.ir().caret() - 1).contains("first target"));

    const Line& branch = user.ir().listing()->lines[user.ir().lineOf(user.ir().caret())];
    user.press("Esc");
    user.ir().SendScintilla(CodeView::SCI_GOTOPOS,
                            long{branch.offset + branch.targets[1].begin + 1});
    user.press("F12");
    const Line& label = user.ir().listing()->lines[user.ir().lineOf(user.ir().caret())];
    QVERIFY(label.kind == Line::Kind::Label && label.block == branch.targets[1].block);
}

void WindowTest::drawsAndExportsTheGraph() {
    const User user;
    exploreGreet(user);
    user.trigger("goTo.graph");
    auto& view = *user.window.findChild<GraphView*>();
    const Graph& graph = view.graph();
    const auto unwindEdges = [&] {
        return std::ranges::count(graph.edgeKinds, Graph::EdgeKind::Unwind);
    };
    QVERIFY(view.isVisible() && graph.blocks.size() >= 3);
    QVERIFY(std::ranges::all_of(graph.diagram.edges,
                                [](const Diagram::Edge& edge) { return edge.curve.size() >= 4; }));
    QVERIFY(!graph.diagram.boxes[0].intersects(graph.diagram.boxes[1]));
    QCOMPARE(unwindEdges(), 0);
    const QRect drawn = view.mapFromScene(view.sceneRect()).boundingRect();
    QVERIFY(drawn.left() >= 0 && drawn.right() <= view.viewport()->width());
    user.trigger("exceptionEdges");
    QVERIFY(unwindEdges() > 0);

    const Graph::Block& block = graph.blocks[1];
    const QPointF place = graph.areaOfLine(1, block.firstLine + 1).center();
    view.centerOn(place);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.mapFromScene(place));
    QCOMPARE(user.workspace.selection.instruction(),
             graph.listing->lines[block.firstLine + 1].instruction);

    QCOMPARE(exportPicture(pictureOf(graph, user.workspace.theme), user.workspace.theme,
                           folder.filePath("graph.svg")),
             "");
    QCOMPARE(QSvgRenderer(folder.filePath("graph.svg")).defaultSize().isEmpty(), false);
    QCOMPARE(exportPicture(pictureOf(graph, user.workspace.theme), user.workspace.theme,
                           folder.filePath("graph.png")),
             "");
    QVERIFY(QImage(folder.filePath("graph.png")).width() >= graph.diagram.bounds().width());
    QCOMPARE_NE(exportPicture(pictureOf(graph, user.workspace.theme), user.workspace.theme,
                              folder.filePath("missing/graph.png")),
                "");
}
