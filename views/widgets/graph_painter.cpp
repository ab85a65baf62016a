// Draws blocks as boxes of coloured IR, and edges as curves.
#include "views/widgets/graph_painter.h"

#include "views/models/selection.h"
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/widgets/diagram_view.h"

#include <QPainter>

#include <cmath>

namespace howdah::views {
namespace {

void paintCode(QPainter& painter, const Graph& graph, const Line& line, QRectF area,
               const Theme& theme) {
    const QSizeF cell = diagramCell(theme);
    const double baseline = area.top() + cell.height() * 0.75;
    painter.setPen(theme.color(lookOf(line.mark).color));
    painter.drawText(QPointF(area.left() + cell.width() * 0.7, baseline), lookOf(line.mark).glyph);

    const std::string_view code = graph.textOf(line);
    const bool isCut = code.size() > Graph::maximumColumns;
    const size_t length = isCut ? Graph::maximumColumns - 1 : code.size();
    const std::string_view styles = graph.listing->stylesOf(line).substr(0, length);
    double left = area.left() + cell.width() * 2;
    for (size_t begin = 0; begin < length;) {
        const size_t end = std::min(styles.find_first_not_of(styles[begin], begin), length);
        const QString text = toQString(code.substr(begin, end - begin));
        const auto indentation = text.startsWith(' ') ? text.indexOf(text.trimmed()) : 0;
        painter.setPen(theme.color(colorOfStyle(styles[begin])));
        painter.drawText(QPointF(left + cell.width() * static_cast<double>(indentation), baseline),
                         text.trimmed() + (isCut && end == length ? "…" : ""));
        left += cell.width() * static_cast<double>(text.size());
        begin = end;
    }
}

void paintBlock(QPainter& painter, const Graph& graph, size_t number, QRectF exposed,
                const Theme& theme, const Selection* selection) {
    const bool isLegible = painter.worldTransform().m11() > 0.25;
    const Listing& listing = *graph.listing;
    const Graph::Block& block = graph.blocks[number];
    const QRectF& box = graph.diagram.boxes[number];
    painter.fillRect(box, theme.color(Theme::Surface));
    bool holdsSelection = false;
    for (size_t index = block.firstLine; index < block.firstLine + block.lineCount; ++index) {
        const Line& line = listing.lines[index];
        const QRectF area = graph.areaOfLine(number, index);
        const auto match =
            selection ? selection->match(line.instruction, line.span) : Selection::Match::None;
        holdsSelection = holdsSelection || match == Selection::Match::Selected;
        if (!area.intersects(exposed)) {
            continue;
        }
        if (match != Selection::Match::None) {
            painter.fillRect(area, theme.wash(Theme::Accent,
                                              match == Selection::Match::Selected ? 0.24F : 0.11F));
        } else if (index == block.firstLine) {
            painter.fillRect(area, theme.color(Theme::Hover));
        } else if (line.line != 0) {
            painter.fillRect(area,
                             theme.tint(listing.snapshot->rankOfLine(line.span.file, line.line)));
        }
        if (isLegible) {
            paintCode(painter, graph, line, area, theme);
        }
    }
    const bool isCleanup = listing.lines[block.firstLine].isCleanup;
    painter.setPen(QPen(theme.color(holdsSelection ? Theme::Accent : Theme::Disabled),
                        holdsSelection ? 2 : 1, isCleanup ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
}

void paintEdge(QPainter& painter, const Diagram::Edge& edge, Graph::EdgeKind kind,
               const Theme& theme) {
    using enum Graph::EdgeKind;
    const QColor color = theme.color(kind == IfTrue    ? Theme::Good
                                     : kind == IfFalse ? Theme::Error
                                     : kind == Unwind  ? Theme::Warning
                                                       : Theme::Muted);
    paintArrow(painter, edge, color, kind == Unwind ? Qt::DashLine : Qt::SolidLine);
    if ((kind == IfTrue || kind == IfFalse) && !edge.curve.isEmpty()) {
        painter.setPen(color);
        painter.drawText(edge.curve.front() + QPointF(7, 14),
                         kind == IfTrue ? QObject::tr("true") : QObject::tr("false"));
    }
}

} // namespace

void paintGraph(QPainter& painter, const Graph& graph, QRectF exposed, const Theme& theme,
                const Selection* selection) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(diagramFont(theme));
    for (size_t index = 0; index < graph.edgeKinds.size(); ++index) {
        const Diagram::Edge& edge = graph.diagram.edges[index];
        if (edge.curve.boundingRect().adjusted(-60, -20, 60, 20).intersects(exposed)) {
            paintEdge(painter, edge, graph.edgeKinds[index], theme);
        }
    }
    for (size_t index = 0; index < graph.blocks.size(); ++index) {
        if (graph.diagram.boxes[index].intersects(exposed)) {
            paintBlock(painter, graph, index, exposed, theme, selection);
        }
    }
}

Picture pictureOf(const Graph& graph, const Theme& theme) {
    const QRectF bounds = graph.diagram.bounds();
    return {QObject::tr("Control-flow graph"), bounds, [&graph, &theme, bounds](QPainter& painter) {
                paintGraph(painter, graph, bounds, theme, nullptr);
            }};
}

} // namespace howdah::views
