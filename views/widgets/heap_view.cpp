// Follows the tour, and describes the boxes for tooltips and screen readers.
#include "views/widgets/heap_view.h"

#include "views/models/heap_tour.h"
#include "views/models/theme.h"
#include "views/models/wording.h"
#include "views/widgets/heap_painter.h"

#include <QKeyEvent>

namespace howdah::views {
namespace {

QString describeBox(const HeapDiagram& diagram, const HeapDiagram::Node& node) {
    const teach::Box& box = node.box;
    QString text = node.title;
    if (box.isImmortal) {
        text += HeapView::tr(": a literal, which is never counted or freed.");
    } else if (teach::isBlock(box.kind)) {
        text += HeapView::tr(": count %1; pointers to it: %2.").arg(box.count).arg(box.arrows);
    }
    if (box.isUnreachable) {
        text += HeapView::tr(" No variable can reach it any more.");
    } else if (box.isLost) {
        text += HeapView::tr(" A count was taken that nothing holds, so it will never be freed.");
    }
    for (const teach::Row& row : box.rows) {
        const HeapDiagram::Node* target = diagram.find(row.target);
        text += "\n" + toQString(row.key) +
                (target != nullptr ? " → " + target->title : " = " + toQString(row.value));
        if (row.pointer != teach::Pointer::Counted) {
            text += row.pointer == teach::Pointer::Weak ? HeapView::tr(" (weak: not counted)")
                                                        : HeapView::tr(" (borrowed: not counted)");
        } else if (row.isTemporary) {
            text += HeapView::tr(" (a temporary)");
        }
    }
    return text;
}

} // namespace

HeapView::HeapView(const Theme& theme, HeapTour& tour) : DiagramView(theme), tour(tour) {
    setObjectName("heapView");
    setAccessibleName(tr("Frames and heap"));
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    connect(&tour, &HeapTour::changed, this, &HeapView::refresh);
    connect(&theme, &Theme::changed, this, &HeapView::refresh);
    connect(&tour, &HeapTour::runChanged, this, [this] {
        layout.reset();
        widest = {};
        resetTransform();
        chosenScale = 1;
    });
}

void HeapView::refresh() {
    shown = layout.layOut(tour.scene(), diagramCell(theme));
    widest = widest.expandedTo(shown.bounds.size());
    setSceneRect(shown.bounds);
    shrinkToFit();
    QStringList descriptions;
    for (const HeapDiagram::Node& node : shown.nodes) {
        if (tour.picked() == 0 || node.box.node == tour.picked()) {
            descriptions << describeBox(shown, node);
        }
    }
    setAccessibleDescription(descriptions.join("\n"));
    viewport()->update();
}

void HeapView::shrinkToFit() {
    if (!qFuzzyCompare(transform().m11(), chosenScale) || widest.isEmpty()) {
        return;
    }
    // The scale follows the largest picture so far, so that it does not change back and forth.
    const double natural = 1.15 + theme.zoom() / 10.0;
    const double fitting =
        std::min((width() - 20) / widest.width(), (height() - 4) / widest.height());
    chosenScale = std::clamp(fitting, natural * 0.75, natural);
    setTransform(QTransform::fromScale(chosenScale, chosenScale));
}

void HeapView::resizeEvent(QResizeEvent* event) {
    DiagramView::resizeEvent(event);
    shrinkToFit();
}

void HeapView::paintDiagram(QPainter& painter, QRectF /*exposed*/) const {
    paintHeap(painter, shown, theme, tour.picked());
}

void HeapView::pickAt(QPointF place) {
    const HeapDiagram::Node* node = shown.nodeAt(place);
    if (node == nullptr) {
        tour.pick(0);
        return;
    }
    const std::vector<teach::Row>& rows = node->box.rows;
    if (!node->fold.isEmpty() && shown.rowArea(*node, rows.size()).contains(place)) {
        tour.toggleFolding(node->box.node);
        return;
    }
    // A variable stands for what it holds.
    teach::NodeId block = teach::isBlock(node->box.kind) ? node->box.node : 0;
    for (size_t index = 0; index < rows.size() && block == 0; ++index) {
        block = shown.rowArea(*node, index).contains(place) ? rows[index].target : 0;
    }
    tour.pick(block);
}

QString HeapView::helpAt(QPointF place) const {
    const HeapDiagram::Node* node = shown.nodeAt(place);
    return node != nullptr ? literally(describeBox(shown, *node)) : QString();
}

void HeapView::pickNeighbour(int offset) {
    const std::vector<teach::Box>& blocks = tour.scene().blocks;
    const ptrdiff_t count = std::ssize(blocks);
    if (count == 0) {
        return;
    }
    const ptrdiff_t at =
        std::ranges::find(blocks, tour.picked(), &teach::Box::node) - blocks.begin();
    const ptrdiff_t next = at == count ? 0 : (at + offset + count) % count;
    tour.pick(blocks[next].node);
    if (const HeapDiagram::Node* node = shown.find(tour.picked())) {
        revealArea(node->area);
    }
}

void HeapView::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Down:
        return pickNeighbour(1);
    case Qt::Key_Up:
        return pickNeighbour(-1);
    case Qt::Key_Right:
        return tour.step(HeapTour::Stride::Statement, teach::Direction::Forward);
    case Qt::Key_Left:
        return tour.step(HeapTour::Stride::Statement, teach::Direction::Back);
    case Qt::Key_Space:
        return tour.toggleFolding(tour.picked());
    case Qt::Key_Escape:
        return tour.pick(0);
    default:
        DiagramView::keyPressEvent(event);
    }
}

} // namespace howdah::views
