// Takes lessons and steps through the heap, as a student does.
#include "tests/views/window/user.h"
#include "tests/views/window/window_test.h"
#include "views/widgets/banner.h"
#include "views/widgets/heap_painter.h"
#include "views/widgets/heap_view.h"
#include "views/widgets/picture_export.h"

#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace howdah;
using namespace howdah::views;

void WindowTest::stepsThroughTheHeap() {
    User user;
    user.enter("<?php\n$a = range(1, 3);\n$b = $a;\n$b[] = 4;\necho '<b>';\n");
    const HeapTour& tour = user.workspace.tour;
    const HeapView& view = user.find<HeapView>("heapView");
    user.trigger("statementForward");
    EVENTUALLY(tour.timeline() != nullptr);
    const QRectF first = view.diagram().nodes.back().area;

    user.trigger("statementForward");
    QCOMPARE(view.diagram().nodes.back().box.count, 2);
    QCOMPARE(view.diagram().arrows.size(), 2U);
    const teach::Scene shared = tour.scene();
    const teach::NodeId original = shared.blocks.front().node;

    user.trigger("statementForward");
    QVERIFY(user.find<QLabel>("narration").text().contains("(count 2), so it is copied first"));
    QCOMPARE(view.diagram().find(original)->area, first);
    QCOMPARE(user.workspace.build.snapshot()->site(user.workspace.selection.instruction())->line,
             4U);
    user.trigger("statementBack");
    QVERIFY(tour.scene() == shared);

    user.workspace.tour.goTo(SIZE_MAX);
    QVERIFY(user.find<QLabel>("outputSoFar").text().contains("&lt;b&gt;"));
    user.workspace.tour.pick(original);
    user.trigger("blockEventBack");
    QVERIFY(std::ranges::count(tour.scene().blocks, original, &teach::Box::node) == 1);

    const QTemporaryDir folder;
    const Picture picture{"heap", view.diagram().bounds, [&](QPainter& painter) {
                              paintHeap(painter, view.diagram(), user.workspace.theme, 0);
                          }};
    QCOMPARE(exportPicture(picture, user.workspace.theme, folder.filePath("heap.png")), "");
    QCOMPARE(QImage(folder.filePath("heap.png")).size(), (picture.bounds.size() * 2).toSize());

    user.enter("<?php\n");
    QVERIFY(tour.timeline() == nullptr);
}

void WindowTest::takesALesson() {
    User user;
    Course& course = user.workspace.course;
    QVERIFY(course.entries().size() >= 12);
    QVERIFY(std::ranges::all_of(course.entries(), &QString::isEmpty, &Course::Entry::error));
    user.trigger("nextLesson");
    user.settle();
    QVERIFY(user.find("heap").isVisible());
    QVERIFY(user.workspace.tour.timeline() == nullptr);

    auto& prediction = user.find<QLineEdit>("prediction");
    QTest::keyClicks(&prediction, "3");
    QTest::keyClick(&prediction, Qt::Key_Return);
    EVENTUALLY(course.answer());
    QCOMPARE(user.banner("lesson"), "Right. The run gave: 3");

    user.enter(QByteArray(user.workspace.documents.current()->text()).replace("[$first]", "[]"));
    QTest::keyClick(&prediction, Qt::Key_Return);
    EVENTUALLY(course.answer());
    QCOMPARE(user.banner("lesson"), "Not quite. The run gave: 2");
    user.find("lesson").findChild<Banner*>()->findChild<QPushButton*>()->click();
    EVENTUALLY(course.currentIndex() == 1);

    course.open(static_cast<int>(course.entries().size()) - 1);
    QCOMPARE(user.workspace.build.pipelineOptions().faults.size(), 1U);
    course.open(1);
    QVERIFY(user.workspace.build.pipelineOptions().faults.empty());
}
