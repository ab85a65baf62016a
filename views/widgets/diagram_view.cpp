// Handles the mouse for a diagram, and draws its arrows.
#include "views/widgets/diagram_view.h"

#include "views/models/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainterPath>
#include <QToolTip>
#include <cmath>

namespace howdah::views {

QFont diagramFont(const Theme& theme) {
    QFont font = theme.codeFont();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QSizeF diagramCell(const Theme& theme) {
    return {QFontMetricsF(diagramFont(theme)).horizontalAdvance('0'), 17};
}

void paintArrow(QPainter& painter, const Diagram::Edge& edge, QColor color, Qt::PenStyle style) {
    if (edge.curve.size() < 4) {
        return;
    }
    QPainterPath path(edge.curve.front());
    for (qsizetype index = 1; index + 2 < edge.curve.size(); index += 3) {
        path.cubicTo(edge.curve[index], edge.curve[index + 1], edge.curve[index + 2]);
    }
    painter.strokePath(path, QPen(color, 1.4, style));

    const QPointF along = edge.tip - edge.curve.back();
    const QPointF across(-along.y() * 0.4, along.x() * 0.4);
    QPainterPath head;
    head.addPolygon(QPolygonF({edge.tip, edge.curve.back() + across, edge.curve.back() - across}));
    painter.fillPath(head, color);
}

DiagramView::DiagramView(const Theme& theme) : theme(theme) {
    setScene(new QGraphicsScene(this));
    setDragMode(ScrollHandDrag);
    setTransformationAnchor(AnchorUnderMouse);
}

void DiagramView::zoomBy(double factor) {
    const double current = transform().m11();
    const double step = std::clamp(current * factor, 0.02, 4.0) / current;
    scale(step, step);
}

void DiagramView::zoomToFit() {
    fitInView(sceneRect(), Qt::KeepAspectRatio);
    zoomBy(std::min(1.0, 1 / transform().m11()));
}

void DiagramView::revealArea(QRectF area) {
    if (!viewport()->rect().contains(mapFromScene(area.center()))) {
        centerOn(area.center());
    }
}

void DiagramView::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed.adjusted(-2, -2, 2, 2), theme.color(Theme::Surface));
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(diagramFont(theme));
    paintDiagram(*painter, exposed);
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    pressPoint = event->pos();
    QGraphicsView::mousePressEvent(event);
}

void DiagramView::mouseReleaseEvent(QMouseEvent* event) {
    QGraphicsView::mouseReleaseEvent(event);
    if ((event->pos() - pressPoint).manhattanLength() < QApplication::startDragDistance()) {
        pickAt(mapToScene(event->pos()));
    }
}

void DiagramView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomBy(std::pow(1.0015, event->angleDelta().y()));
    } else {
        QGraphicsView::wheelEvent(event);
    }
}

bool DiagramView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QGraphicsView::viewportEvent(event);
    }
    const auto* request = static_cast<QHelpEvent*>(event);
    QToolTip::showText(request->globalPos(), helpAt(mapToScene(request->pos())), viewport());
    return true;
}

} // namespace howdah::views
