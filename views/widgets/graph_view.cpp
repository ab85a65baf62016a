// Scrolls and zooms the graph, and links it to the selection.
#include "views/widgets/graph_view.h"

#include "views/models/help.h"
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/graph_painter.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>
#include <cmath>

namespace howdah::views {

GraphView::GraphView(Workspace& workspace) : workspace(workspace) {
    setAccessibleName(tr("Control-flow graph"));
    setScene(new QGraphicsScene(this));
    setDragMode(ScrollHandDrag);
    setTransformationAnchor(AnchorUnderMouse);
    connect(&workspace.selection, &Selection::changed, this, [this](const QObject* origin) {
        if (const auto area = origin == this ? std::nullopt : selectedArea()) {
            revealArea(*area);
        }
        viewport()->update();
    });
}

bool GraphView::isCurrent() const {
    return shown.listing && shown.listing->snapshot == workspace.build.snapshot() &&
           shown.listing->function == workspace.selection.function();
}

void GraphView::setGraph(Graph next) {
    const bool isSameFunction = shown.listing && shown.listing->function == next.listing->function;
    shown = std::move(next);
    pickedLine = -1;
    setSceneRect(boundsOf(shown));
    if (!isSameFunction && !shown.nodes.empty()) {
        const double scale = std::clamp((viewport()->width() - 16) / sceneRect().width(), 0.7, 1.0);
        setTransform(QTransform::fromScale(scale, scale));
        centerOn(shown.nodes.front().box.center().x(), sceneRect().top());
    }
    if (const auto area = selectedArea()) {
        revealArea(*area);
    }
    viewport()->update();
}

void GraphView::zoomBy(double factor) {
    const double current = transform().m11();
    const double step = std::clamp(current * factor, 0.02, 4.0) / current;
    scale(step, step);
}

void GraphView::zoomToFit() {
    fitInView(sceneRect(), Qt::KeepAspectRatio);
    zoomBy(std::min(1.0, 1 / transform().m11()));
}

void GraphView::revealArea(QRectF area) {
    if (!viewport()->rect().contains(mapFromScene(area.center()))) {
        centerOn(area.center());
    }
}

std::optional<QRectF> GraphView::areaOf(size_t line) const {
    for (const Graph::Node& node : shown.nodes) {
        if (line >= node.firstLine && line < node.firstLine + node.lineCount) {
            return areaOfLine(node, line);
        }
    }
    return std::nullopt;
}

std::optional<QRectF> GraphView::selectedArea() const {
    for (size_t index = 0; isCurrent() && index < shown.listing->lines.size(); ++index) {
        const Line& line = shown.listing->lines[index];
        if (workspace.selection.match(line.instruction, line.span) == Selection::Match::Selected) {
            return areaOf(index);
        }
    }
    return std::nullopt;
}

std::optional<size_t> GraphView::lineAt(QPoint point) const {
    const QPointF place = mapToScene(point);
    for (const Graph::Node& node : shown.nodes) {
        if (node.box.contains(place)) {
            const auto row = static_cast<size_t>((place.y() - node.box.top()) /
                                                 graphCell(workspace.theme).height());
            return node.firstLine + std::min(row, node.lineCount - 1);
        }
    }
    return std::nullopt;
}

void GraphView::pickLine(size_t index) {
    pickedLine = static_cast<int>(index);
    const Line& line = shown.listing->lines[index];
    if (isCurrent()) {
        workspace.selection.selectInFunction(line.instruction, line.valueNear(0), this);
    }
}

bool GraphView::findText(const QString& text, FindStep step) {
    const std::vector<Line>& lines = shown.listing->lines;
    const int found = findIndex(static_cast<int>(lines.size()), pickedLine, step, [&](int index) {
        return toQString(lines[index].text).contains(text, Qt::CaseInsensitive) && areaOf(index);
    });
    if (found >= 0) {
        pickLine(found);
        revealArea(*areaOf(found));
    }
    return found >= 0;
}

void GraphView::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed.adjusted(-2, -2, 2, 2), workspace.theme.color(Theme::Surface));
    if (shown.listing) {
        paintGraph(*painter, shown, exposed, workspace.theme,
                   isCurrent() ? &workspace.selection : nullptr);
    }
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    pressPoint = event->pos();
    QGraphicsView::mousePressEvent(event);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    QGraphicsView::mouseReleaseEvent(event);
    const bool isClick =
        (event->pos() - pressPoint).manhattanLength() < QApplication::startDragDistance();
    if (const auto line = isClick ? lineAt(event->pos()) : std::nullopt) {
        pickLine(*line);
    }
}

void GraphView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomBy(std::pow(1.0015, event->angleDelta().y()));
    } else {
        QGraphicsView::wheelEvent(event);
    }
}

bool GraphView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QGraphicsView::viewportEvent(event);
    }
    const auto* request = static_cast<QHelpEvent*>(event);
    QString help;
    if (const auto index = lineAt(request->pos())) {
        const std::string& text = shown.listing->lines[*index].text;
        help = "<p><code>" + toQString(text).toHtmlEscaped() + "</code></p>" +
               helpForWord(text, opcodeOf(text).begin, Language::Ir);
    }
    QToolTip::showText(request->globalPos(), help, viewport());
    return true;
}

} // namespace howdah::views
