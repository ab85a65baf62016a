// Draws blocks as boxes of coloured IR, and edges as curves.
#include "views/widgets/graph_painter.h"

#include "views/models/selection.h"
#include "views/models/styling.h"
#include "views/models/wording.h"

#include <QImage>
#include <QPainter>
#include <QPainterPath>
#include <QSaveFile>
#include <QSvgGenerator>
#include <cmath>

namespace howdah::views {
namespace {

/// In pixels, so that the text keeps its size against the boxes on any device.
QFont graphFont(const Theme& theme) {
    QFont font = theme.codeFont();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paintCode(QPainter& painter, const Listing& listing, const Line& line, QRectF area,
               const Theme& theme) {
    const QSizeF cell = graphCell(theme);
    const double baseline = area.top() + cell.height() * 0.75;
    painter.setPen(theme.color(lookOf(line.mark).color));
    painter.drawText(QPointF(area.left() + cell.width() * 0.7, baseline), lookOf(line.mark).glyph);

    const bool isCut = line.text.size() > Graph::maximumColumns;
    const size_t length = isCut ? Graph::maximumColumns - 1 : line.text.size();
    const std::string_view styles = listing.stylesOf(line).substr(0, length);
    double left = area.left() + cell.width() * 2;
    for (size_t begin = 0; begin < length;) {
        const size_t end = std::min(styles.find_first_not_of(styles[begin], begin), length);
        const QString text = toQString(std::string_view(line.text).substr(begin, end - begin));
        const auto indentation = text.startsWith(' ') ? text.indexOf(text.trimmed()) : 0;
        painter.setPen(theme.color(colorOfStyle(styles[begin])));
        painter.drawText(QPointF(left + cell.width() * static_cast<double>(indentation), baseline),
                         text.trimmed() + (isCut && end == length ? "…" : ""));
        left += cell.width() * static_cast<double>(text.size());
        begin = end;
    }
}

void paintNode(QPainter& painter, const Graph& graph, const Graph::Node& node, QRectF exposed,
               const Theme& theme, const Selection* selection) {
    const bool isLegible = painter.worldTransform().m11() > 0.25;
    const Listing& listing = *graph.listing;
    painter.fillRect(node.box, theme.color(Theme::Surface));
    bool holdsSelection = false;
    for (size_t index = node.firstLine; index < node.firstLine + node.lineCount; ++index) {
        const Line& line = listing.lines[index];
        const QRectF area = areaOfLine(node, index);
        const auto match =
            selection ? selection->match(line.instruction, line.span) : Selection::Match::None;
        holdsSelection = holdsSelection || match == Selection::Match::Selected;
        if (!area.intersects(exposed)) {
            continue;
        }
        if (match != Selection::Match::None) {
            painter.fillRect(area, theme.wash(Theme::Accent,
                                              match == Selection::Match::Selected ? 0.24F : 0.11F));
        } else if (index == node.firstLine) {
            painter.fillRect(area, theme.color(Theme::Hover));
        } else if (line.line != 0) {
            painter.fillRect(area, theme.tint(line.line));
        }
        if (isLegible) {
            paintCode(painter, listing, line, area, theme);
        }
    }
    const bool isCleanup = listing.lines[node.firstLine].isCleanup;
    painter.setPen(QPen(theme.color(holdsSelection ? Theme::Accent : Theme::Disabled),
                        holdsSelection ? 2 : 1, isCleanup ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(node.box);
}

void paintEdge(QPainter& painter, const Graph::Edge& edge, const Theme& theme) {
    using enum Graph::Edge::Kind;
    if (edge.curve.size() < 4) {
        return;
    }
    const QColor color = theme.color(edge.kind == IfTrue    ? Theme::Good
                                     : edge.kind == IfFalse ? Theme::Error
                                     : edge.kind == Unwind  ? Theme::Warning
                                                            : Theme::Muted);
    QPainterPath path(edge.curve.front());
    for (qsizetype index = 1; index + 2 < edge.curve.size(); index += 3) {
        path.cubicTo(edge.curve[index], edge.curve[index + 1], edge.curve[index + 2]);
    }
    painter.strokePath(path, QPen(color, 1.4, edge.kind == Unwind ? Qt::DashLine : Qt::SolidLine));

    const QPointF along = edge.tip - edge.curve.back();
    const QPointF across(-along.y() * 0.4, along.x() * 0.4);
    QPainterPath head;
    head.addPolygon(QPolygonF({edge.tip, edge.curve.back() + across, edge.curve.back() - across}));
    painter.fillPath(head, color);
    if (edge.kind == IfTrue || edge.kind == IfFalse) {
        painter.setPen(color);
        painter.drawText(path.pointAtPercent(path.percentAtLength(12)) + QPointF(6, 5),
                         edge.kind == IfTrue ? QObject::tr("true") : QObject::tr("false"));
    }
}

void paintPicture(QPaintDevice& device, const Graph& graph, const Theme& theme, double scale) {
    const QRectF bounds = boundsOf(graph);
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-bounds.topLeft());
    painter.fillRect(bounds, theme.color(Theme::Surface));
    paintGraph(painter, graph, bounds, theme, nullptr);
}

} // namespace

QSizeF graphCell(const Theme& theme) {
    return {QFontMetricsF(graphFont(theme)).horizontalAdvance('0'), 17};
}

QRectF boundsOf(const Graph& graph) {
    QRectF bounds;
    for (const Graph::Node& node : graph.nodes) {
        bounds |= node.box;
    }
    for (const Graph::Edge& edge : graph.edges) {
        bounds |= edge.curve.boundingRect();
    }
    return bounds.adjusted(-16, -16, 16, 16);
}

QRectF areaOfLine(const Graph::Node& node, size_t line) {
    const double height = node.box.height() / static_cast<double>(node.lineCount);
    return {node.box.left(), node.box.top() + height * static_cast<double>(line - node.firstLine),
            node.box.width(), height};
}

void paintGraph(QPainter& painter, const Graph& graph, QRectF exposed, const Theme& theme,
                const Selection* selection) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(graphFont(theme));
    for (const Graph::Edge& edge : graph.edges) {
        if (edge.curve.boundingRect().adjusted(-60, -20, 60, 20).intersects(exposed)) {
            paintEdge(painter, edge, theme);
        }
    }
    for (const Graph::Node& node : graph.nodes) {
        if (node.box.intersects(exposed)) {
            paintNode(painter, graph, node, exposed, theme, selection);
        }
    }
}

QString exportGraph(const Graph& graph, const Theme& theme, const QString& path) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) {
        return file.errorString();
    }
    const QSizeF size = boundsOf(graph).size();
    if (path.endsWith(".png", Qt::CaseInsensitive)) {
        constexpr double maximumPixels = 32e6;
        const double scale =
            std::min(2.0, std::sqrt(maximumPixels / (size.width() * size.height())));
        QImage image((size * scale).toSize(), QImage::Format_RGB32);
        image.fill(theme.color(Theme::Surface));
        paintPicture(image, graph, theme, scale);
        if (!image.save(&file, "PNG")) {
            return QObject::tr("The picture could not be written");
        }
    } else {
        QSvgGenerator picture;
        picture.setOutputDevice(&file);
        picture.setTitle(QObject::tr("Control-flow graph"));
        picture.setSize(size.toSize());
        picture.setViewBox(QRectF({}, size));
        paintPicture(picture, graph, theme, 1);
    }
    return file.commit() ? QString() : file.errorString();
}

} // namespace howdah::views
