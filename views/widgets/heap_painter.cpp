// Boxes with count badges, their rows, and the arrows between them.
#include "views/widgets/heap_painter.h"

#include "views/models/theme.h"
#include "views/models/wording.h"

#include <QPainter>

namespace howdah::views {
namespace {

using abi::NodeKind;
using HeapNode = HeapDiagram::Node;

constexpr double cornerRadius = 5;

Theme::Color colorOfKind(NodeKind kind) {
    switch (kind) {
    case NodeKind::String:
        return Theme::String;
    case NodeKind::Array:
        return Theme::Number;
    case NodeKind::Object:
    case NodeKind::Closure:
        return Theme::Keyword;
    case NodeKind::Reference:
        return Theme::Borrow;
    default:
        return Theme::Muted;
    }
}

QString clipped(const std::string& text) {
    const QString whole = toQString(text);
    return whole.size() > longestRowText ? whole.left(longestRowText - 1) + "…" : whole;
}

class HeapPainter {
public:
    HeapPainter(QPainter& painter, const HeapDiagram& diagram, const Theme& theme)
        : painter(painter), diagram(diagram), theme(theme), plain(painter.font()) {}

    void paintBox(const HeapNode& node, bool isPicked) {
        const teach::Box& box = node.box;
        const bool isWrong = box.isUnreachable || box.isLost;
        QPainterPath outline;
        outline.addRoundedRect(node.area, cornerRadius, cornerRadius);
        painter.fillPath(outline,
                         isWrong ? theme.wash(Theme::Error, 0.10F) : theme.color(Theme::Surface));
        QPainterPath title;
        title.addRect(diagram.titleArea(node));
        painter.fillPath(outline.intersected(title),
                         theme.wash(colorOfKind(box.kind), box.isImmortal ? 0.08F : 0.20F));
        write(diagram.titleArea(node), node.title, Theme::Text, !box.isImmortal);
        if (teach::isBlock(box.kind)) {
            paintBadge(node);
        }
        if (isWrong) {
            write(diagram.rowArea(node, 0).translated(0, -diagram.cell.height()), node.flag,
                  Theme::Error, true);
        }
        for (size_t index = 0; index < box.rows.size(); ++index) {
            paintRow(node, index);
        }
        write(diagram.rowArea(node, box.rows.size()), node.fold, Theme::Accent, false);

        const Theme::Color edge = isWrong ? Theme::Error : colorOfKind(box.kind);
        painter.strokePath(
            outline, QPen(theme.color(isPicked ? Theme::Accent : edge), isPicked ? 2.6 : 1.0));
    }

    void paintArrow(const HeapDiagram::Arrow& arrow, bool isStressed) {
        const bool counts = arrow.pointer == teach::Pointer::Counted;
        const QColor color = theme.color(isStressed ? Theme::Accent
                                         : counts   ? Theme::Text
                                                    : Theme::Muted);
        const Qt::PenStyle broken =
            arrow.pointer == teach::Pointer::Weak ? Qt::DashLine : Qt::DotLine;
        painter.strokePath(arrow.path,
                           QPen(color, isStressed ? 2.0 : 1.2, counts ? Qt::SolidLine : broken));

        const QPointF tip = arrow.path.pointAtPercent(1);
        const double back = arrow.path.elementAt(2).x < tip.x() ? -8 : 8;
        QPainterPath ends;
        ends.addPolygon(QPolygonF({tip, tip + QPointF(back, -3.5), tip + QPointF(back, 3.5), tip}));
        ends.addEllipse(arrow.path.pointAtPercent(0), 2.8, 2.8);
        painter.fillPath(ends, counts ? color : theme.color(Theme::Surface));
        painter.strokePath(ends, QPen(color, 1));
    }

    void write(QRectF area, const QString& text, Theme::Color color, bool isBold,
               Qt::Alignment alignment = Qt::AlignLeft) {
        QFont font = plain;
        font.setBold(isBold);
        painter.setFont(font);
        painter.setPen(theme.color(color));
        const double inset = alignment == Qt::AlignLeft ? diagram.cell.width() : 0;
        painter.drawText(area.adjusted(inset, 0, 0, 0),
                         static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, text);
    }

private:
    void paintBadge(const HeapNode& node) {
        const teach::Box& box = node.box;
        const QString text = box.isImmortal ? "∞" : QString::number(box.count);
        const QRectF title = diagram.titleArea(node);
        const double height = title.height() - 5;
        const double width = height + static_cast<double>(text.size() - 1) * diagram.cell.width();
        const QRectF badge(title.right() - width - 4, title.top() + 2.5, width, height);
        QPainterPath shape;
        shape.addRoundedRect(badge, height / 2, height / 2);
        const bool isFilled = box.isChanged && !box.isImmortal;
        painter.fillPath(shape, theme.color(isFilled ? Theme::Accent : Theme::Surface));
        painter.strokePath(shape, QPen(theme.color(isFilled ? Theme::Accent : Theme::Muted), 1));
        write(badge, text, isFilled ? Theme::OnAccent : Theme::Text, true, Qt::AlignHCenter);
    }

    void paintRow(const HeapNode& node, size_t index) {
        const teach::Row& row = node.box.rows[index];
        const QRectF area = diagram.rowArea(node, index);
        if (row.isChanged) {
            painter.fillRect(area.adjusted(1, 0, -1, 0), theme.wash(Theme::Accent, 0.18F));
        }
        const Theme::Color keyColor = row.key.starts_with('$') ? Theme::Variable : Theme::Muted;
        write(area, clipped(row.key), row.isTemporary ? Theme::Move : keyColor, row.isChanged);
        write(area.adjusted(node.keyWidth, 0, 0, 0), clipped(row.value), Theme::Text,
              row.isChanged);
    }

    QPainter& painter;
    const HeapDiagram& diagram;
    const Theme& theme;
    const QFont plain;
};

} // namespace

void paintHeap(QPainter& painter, const HeapDiagram& diagram, const Theme& theme,
               teach::NodeId picked) {
    HeapPainter heap(painter, diagram, theme);
    for (const HeapNode& node : diagram.nodes) {
        heap.paintBox(node, node.box.node == picked);
    }
    for (const HeapDiagram::Arrow& arrow : diagram.arrows) {
        heap.paintArrow(arrow, arrow.isChanged || arrow.target == picked);
    }
    QRectF foot = diagram.bounds;
    foot.setTop(foot.bottom() - 2.5 * diagram.cell.height());
    heap.write(foot, diagram.footnote, Theme::Muted, false);
}

} // namespace howdah::views
