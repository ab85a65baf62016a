// Who holds the focused leak: its cycle, or the path from a global or static.
#pragma once

#include "compiler/triage/findings.h"
#include "views/widgets/diagram_view.h"

namespace howdah::views {

struct Workspace;

class HolderView : public DiagramView {
    Q_OBJECT

public:
    explicit HolderView(Workspace& workspace);

    /// Its boxes and labels have their sizes, and await a layout.
    Diagram measure(const triage::HolderGraph& graph) const;
    void setGraph(triage::HolderGraph graph, Diagram layout);
    const Diagram& diagram() const { return placed; }

protected:
    void paintDiagram(QPainter& painter, QRectF exposed) const override;
    void pickAt(QPointF place) override;
    QString helpAt(QPointF place) const override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QString detailsOf(const triage::HolderGraph::Node& node) const;
    const triage::HolderGraph::Node* nodeAt(QPointF place) const;
    const triage::HolderGraph::Edge* edgeAt(QPointF place) const;
    void fitLegibly();

    Workspace& workspace;
    triage::HolderGraph holders;
    Diagram placed;
};

} // namespace howdah::views
