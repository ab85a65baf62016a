// A control-flow graph that is linked to the selection.
#pragma once

#include "views/models/graph.h"
#include "views/widgets/diagram_view.h"
#include "views/widgets/searchable.h"

#include <optional>

namespace howdah::views {

struct Workspace;

class GraphView : public DiagramView, public Searchable {
    Q_OBJECT

public:
    explicit GraphView(Workspace& workspace);

    const Graph& graph() const { return shown; }
    /// Fits its width to the view, unless the user has zoomed and the function is the same.
    void setGraph(Graph next);

    bool findText(const QString& text, FindStep step) override;

protected:
    void paintDiagram(QPainter& painter, QRectF exposed) const override;
    void pickAt(QPointF place) override;
    QString helpAt(QPointF place) const override;
    void resizeEvent(QResizeEvent* event) override;

private:
    bool isFitted() const;
    void fitWidth();
    bool isCurrent() const;
    std::optional<size_t> lineAt(QPointF place) const;
    std::optional<QRectF> areaOf(size_t line) const;
    void revealSelection();
    void pickLine(size_t line);

    Workspace& workspace;
    Graph shown;
    int pickedLine = -1;
    double fittedScale = 1;
};

} // namespace howdah::views
