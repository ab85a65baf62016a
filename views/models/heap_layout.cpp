// Frames stand at the left. A block first appears beside what points at it, and moves only when a
// neighbour grows into its place.
#include "views/models/heap_layout.h"

#include "views/models/wording.h"

#include <QObject>
#include <algorithm>

namespace howdah::views {
namespace {

using DiagramNode = HeapDiagram::Node;

constexpr double boxGap = 12;
constexpr double columnGap = 44;
constexpr double titlePadding = 5;
constexpr size_t blockColumns = 4;

double charactersOf(const std::string& text) {
    return static_cast<double>(std::min<qsizetype>(toQString(text).size(), longestRowText));
}

QString foldTextOf(const teach::Box& box) {
    QStringList parts;
    if (box.foldedRows > 0) {
        parts << QObject::tr("… %1 more").arg(box.foldedRows);
    }
    if (box.foldedBoxes > 0) {
        parts << (teach::isBlock(box.kind) ? QObject::tr("+%1 like it") : QObject::tr("+%1 calls"))
                     .arg(box.foldedBoxes);
    }
    return parts.join(", ");
}

DiagramNode measure(const teach::Box& box, QSizeF cell) {
    DiagramNode node{.box = box, .title = toQString(box.title), .fold = foldTextOf(box)};
    if (box.isUnreachable) {
        node.flag = QObject::tr("✖ unreachable");
    } else if (box.isLost) {
        node.flag = QObject::tr("✖ count too high");
    }
    double keys = 0;
    double values = 1;
    for (const teach::Row& row : box.rows) {
        keys = std::max(keys, charactersOf(row.key));
        values = std::max(values, charactersOf(row.value));
    }
    node.keyWidth = (keys + 2) * cell.width();
    const qsizetype badge = teach::isBlock(box.kind) ? QString::number(box.count).size() + 3 : 0;
    const auto widest = static_cast<double>(
        std::max({node.title.size() + badge, node.flag.size() + 1, node.fold.size()}));
    const size_t rows =
        box.rows.size() + (node.flag.isEmpty() ? 0 : 1) + (node.fold.isEmpty() ? 0 : 1);
    node.area.setSize(
        {(std::max(widest, keys + values + 2) + 2) * cell.width(),
         static_cast<double>(rows + 1) * cell.height() + titlePadding + (rows > 0 ? 3 : 0)});
    return node;
}

/// The first place at or below `top` where a box overlaps none of the others.
double freeTop(double top, double height, const std::vector<QRectF>& taken) {
    for (bool hasMoved = true; hasMoved;) {
        hasMoved = false;
        for (const QRectF& other : taken) {
            if (top < other.bottom() + boxGap - 1 && top + height + boxGap - 1 > other.top()) {
                top = other.bottom() + boxGap;
                hasMoved = true;
            }
        }
    }
    return top;
}

QPainterPath curveBetween(QPointF from, const DiagramNode& source, const QRectF& target,
                          double offset) {
    constexpr double reach = 26;
    const bool goesRight = target.left() > source.area.right();
    const QPointF tip(goesRight ? target.left() : target.right(), target.center().y() + offset);
    const double pull = goesRight ? std::max(reach, (tip.x() - from.x()) / 2) : reach * 1.6;
    QPainterPath path(from);
    path.cubicTo(from + QPointF(pull, 0), tip + QPointF(goesRight ? -pull : pull, 0), tip);
    return path;
}

void addArrows(HeapDiagram& diagram) {
    std::unordered_map<teach::NodeId, int> totals;
    std::unordered_map<teach::NodeId, int> drawn;
    for (const DiagramNode& node : diagram.nodes) {
        for (const teach::Row& row : node.box.rows) {
            ++totals[row.target];
        }
    }
    for (const DiagramNode& node : diagram.nodes) {
        for (size_t index = 0; index < node.box.rows.size(); ++index) {
            const teach::Row& row = node.box.rows[index];
            const DiagramNode* target = diagram.find(row.target);
            if (target == nullptr) {
                continue;
            }
            // The heads are spread along the box's side, so that they can be counted.
            const int total = totals[row.target];
            const double spacing = std::min(9.0, (target->area.height() - 4) / total);
            QRectF side = diagram.titleArea(*target);
            side.setHeight(std::max(side.height(), spacing * total + 4));
            const double offset = (drawn[row.target]++ - (total - 1) / 2.0) * spacing;
            const QRectF start = diagram.rowArea(node, index);
            const QPointF from(start.right() - diagram.cell.width() * 1.3, start.center().y());
            diagram.arrows.push_back(
                {curveBetween(from, node, side, offset), row.target, row.pointer, row.isChanged});
        }
    }
}

} // namespace

QRectF HeapDiagram::titleArea(const DiagramNode& node) const {
    return {node.area.topLeft(), QSizeF(node.area.width(), cell.height() + titlePadding)};
}

QRectF HeapDiagram::rowArea(const DiagramNode& node, size_t row) const {
    const double before = static_cast<double>(row) + (node.flag.isEmpty() ? 0 : 1);
    return {node.area.left(), titleArea(node).bottom() + 1 + before * cell.height(),
            node.area.width(), cell.height()};
}

const DiagramNode* HeapDiagram::find(teach::NodeId id) const {
    const auto found =
        std::ranges::find(nodes, id, [](const DiagramNode& node) { return node.box.node; });
    return found == nodes.end() ? nullptr : &*found;
}

const DiagramNode* HeapDiagram::nodeAt(QPointF place) const {
    const auto found = std::ranges::find_if(
        nodes, [&](const DiagramNode& node) { return node.area.contains(place); });
    return found == nodes.end() ? nullptr : &*found;
}

void HeapLayout::placeBlocks(HeapDiagram& diagram, size_t firstBlock) {
    std::vector<DiagramNode*> order;
    for (size_t index = firstBlock; index < diagram.nodes.size(); ++index) {
        order.push_back(&diagram.nodes[index]);
    }
    // Those that have a home keep it, from the top down. The new ones then follow their holders.
    std::ranges::sort(order, {}, [this](const DiagramNode* node) {
        const auto home = homes.find(node->box.node);
        const bool isNew = home == homes.end();
        return std::tuple(isNew, isNew ? node->box.depth : home->second.top, node->box.node);
    });
    std::vector<std::vector<QRectF>> taken(blockColumns + 1);
    std::vector<const DiagramNode*> placed;
    for (size_t index = 0; index < firstBlock; ++index) {
        placed.push_back(&diagram.nodes[index]);
    }
    const auto besideHolder = [&](const DiagramNode& node) {
        for (const DiagramNode* holder : placed) {
            const auto row =
                std::ranges::find(holder->box.rows, node.box.node, &teach::Row::target);
            if (row != holder->box.rows.end()) {
                const size_t column =
                    teach::isBlock(holder->box.kind) ? homes[holder->box.node].column : 0;
                const double top = diagram.rowArea(*holder, row - holder->box.rows.begin()).top();
                return Home{std::min(column + 1, blockColumns),
                            column == 0 ? 0 : std::max(0.0, top - diagram.cell.height())};
            }
        }
        return Home{1, 0};
    };
    for (DiagramNode* node : order) {
        if (!homes.contains(node->box.node)) {
            const Home first = besideHolder(*node);
            homes.emplace(node->box.node, first);
        }
        Home& home = homes[node->box.node];
        home.top = freeTop(home.top, node->area.height(), taken[home.column]);
        node->area.moveTop(home.top);
        taken[home.column].push_back(node->area);
        placed.push_back(node);
        columnWidths[home.column] = std::max(columnWidths[home.column], node->area.width());
    }
    for (DiagramNode* node : order) {
        double left = 0;
        for (size_t column = 0; column < homes[node->box.node].column; ++column) {
            left += columnWidths[column] + columnGap;
        }
        node->area.moveLeft(left);
    }
}

HeapDiagram HeapLayout::layOut(const teach::Scene& scene, QSizeF cell) {
    constexpr double leastCharacters = 17;
    columnWidths.resize(blockColumns + 1, leastCharacters * cell.width());
    HeapDiagram diagram{.cell = cell};
    double top = 0;
    for (const teach::Box& frame : scene.frames) {
        DiagramNode& node = diagram.nodes.emplace_back(measure(frame, cell));
        node.area.moveTop(top);
        top = node.area.bottom() + boxGap;
        columnWidths[0] = std::max(columnWidths[0], node.area.width());
    }
    for (DiagramNode& frame : diagram.nodes) {
        frame.area.setWidth(columnWidths[0]);
    }
    for (const teach::Box& block : scene.blocks) {
        diagram.nodes.push_back(measure(block, cell));
    }
    placeBlocks(diagram, scene.frames.size());
    addArrows(diagram);

    for (const DiagramNode& node : diagram.nodes) {
        diagram.bounds |= node.area;
    }
    diagram.bounds.setTopLeft({0, 0});
    if (scene.foldedBlocks > 0) {
        diagram.footnote =
            QObject::tr("%1 more blocks are not drawn. Pick a block and focus on it.")
                .arg(scene.foldedBlocks);
        diagram.bounds |=
            QRectF(0, diagram.bounds.bottom(),
                   static_cast<double>(diagram.footnote.size()) * cell.width(), 2 * cell.height());
    }
    diagram.bounds.adjust(-boxGap, -boxGap, 3 * boxGap, boxGap);
    return diagram;
}

} // namespace howdah::views
