// Draws blocks as boxes and references as named arrows; a click leads to the code.
#include "views/widgets/holder_view.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QResizeEvent>

namespace howdah::views {
namespace {

QString shortLabel(const std::string& label) {
    constexpr int longest = 32;
    const QString text = toQString(label).simplified();
    return text.size() > longest ? text.left(longest - 1) + "…" : text;
}

} // namespace

HolderView::HolderView(Workspace& workspace) : DiagramView(workspace.theme), workspace(workspace) {
    setAccessibleName(tr("Who holds the leaked blocks"));
    connect(&workspace.runs, &Runs::blockChanged, viewport(), qOverload<>(&QWidget::update));
}

QString HolderView::detailsOf(const triage::HolderGraph::Node& node) const {
    const Evidence* evidence = workspace.runs.evidence();
    if (node.serial == 0 || evidence == nullptr) {
        return tr("lives to the end");
    }
    return tr("count %1, %2").arg(node.count).arg(evidence->placeOf(node.allocatedAt.instruction));
}

Diagram HolderView::measure(const triage::HolderGraph& graph) const {
    const QSizeF cell = diagramCell(theme);
    const auto sizeOf = [&](qsizetype columns, double rows) {
        return QRectF(0, 0, cell.width() * static_cast<double>(columns), cell.height() * rows);
    };
    Diagram diagram;
    for (const triage::HolderGraph::Node& node : graph.nodes) {
        diagram.boxes.push_back(
            sizeOf(std::max(shortLabel(node.label).size(), detailsOf(node).size()) + 3, 2.5));
    }
    for (const triage::HolderGraph::Edge& edge : graph.edges) {
        diagram.edges.push_back({edge.from, edge.to, 1, sizeOf(shortLabel(edge.label).size(), 1)});
    }
    return diagram;
}

void HolderView::setGraph(triage::HolderGraph graph, Diagram layout) {
    holders = std::move(graph);
    placed = std::move(layout);
    setSceneRect(placed.bounds());
    fitLegibly();
    viewport()->update();
}

void HolderView::fitLegibly() {
    constexpr double smallestLegibleScale = 0.7;
    zoomToFit();
    zoomBy(std::max(1.0, smallestLegibleScale / transform().m11()));
}

void HolderView::resizeEvent(QResizeEvent* event) {
    DiagramView::resizeEvent(event);
    if (event->size().width() > event->oldSize().width() + 20 || !event->oldSize().isValid()) {
        fitLegibly(); // Smaller changes come from the scroll bars, which zooming shows and hides.
    }
}

void HolderView::paintDiagram(QPainter& painter, QRectF /*exposed*/) const {
    for (size_t index = 0; index < placed.edges.size(); ++index) {
        const triage::HolderGraph::Edge& edge = holders.edges[index];
        const triage::Finding* blame =
            workspace.marks.blameOfInstruction(edge.storedAt.instruction);
        const QColor color = theme.color(blame ? lookOf(blame->verdict).color : Theme::Muted);
        paintArrow(painter, placed.edges[index], color);
        painter.setPen(color);
        painter.drawText(placed.edges[index].label, Qt::AlignCenter | Qt::TextDontClip,
                         shortLabel(edge.label));
    }
    for (size_t index = 0; index < placed.boxes.size(); ++index) {
        const triage::HolderGraph::Node& node = holders.nodes[index];
        const bool isFocused = node.serial != 0 && node.serial == workspace.runs.block();
        const QRectF inner = placed.boxes[index].adjusted(0, 5, 0, -5);
        painter.setPen(
            QPen(theme.color(isFocused ? Theme::Accent : Theme::Disabled), isFocused ? 2 : 1));
        painter.setBrush(node.serial == 0 ? theme.color(Theme::Hover)
                                          : theme.wash(Theme::Accent, 0.08F));
        painter.drawRoundedRect(placed.boxes[index], 6, 6);
        painter.setPen(theme.color(Theme::Text));
        painter.drawText(inner, Qt::AlignHCenter | Qt::AlignTop, shortLabel(node.label));
        painter.setPen(theme.color(Theme::Muted));
        painter.drawText(inner, Qt::AlignHCenter | Qt::AlignBottom, detailsOf(node));
    }
}

const triage::HolderGraph::Node* HolderView::nodeAt(QPointF place) const {
    for (size_t index = 0; index < placed.boxes.size(); ++index) {
        if (placed.boxes[index].contains(place) && holders.nodes[index].serial != 0) {
            return &holders.nodes[index];
        }
    }
    return nullptr;
}

const triage::HolderGraph::Edge* HolderView::edgeAt(QPointF place) const {
    for (size_t index = 0; index < placed.edges.size(); ++index) {
        if (placed.edges[index].label.adjusted(-6, -4, 6, 4).contains(place)) {
            return &holders.edges[index];
        }
    }
    return nullptr;
}

void HolderView::pickAt(QPointF place) {
    if (const auto* node = nodeAt(place)) {
        workspace.runs.focusBlock(node->serial);
        workspace.navigation.goTo(*workspace.runs.shown(), node->allocatedAt.instruction);
    } else if (const auto* edge = edgeAt(place)) {
        workspace.navigation.goTo(*workspace.runs.shown(), edge->storedAt.instruction);
    }
}

QString HolderView::helpAt(QPointF place) const {
    if (const auto* node = nodeAt(place)) {
        return literally(
            tr("%1\nClick for its allocation and its history.").arg(toQString(node->label)));
    }
    const auto* edge = edgeAt(place);
    return edge == nullptr ? QString()
                           : literally(tr("%1\nClick for the store that made this reference.")
                                           .arg(toQString(edge->label)));
}

} // namespace howdah::views
