// A control-flow graph that can be zoomed, panned, searched and clicked.
#pragma once

#include "views/models/graph.h"
#include "views/widgets/searchable.h"

#include <QGraphicsView>
#include <optional>

namespace howdah::views {

struct Workspace;

class GraphView : public QGraphicsView, public Searchable {
    Q_OBJECT

public:
    explicit GraphView(Workspace& workspace);

    const Graph& graph() const { return shown; }
    /// Keeps the zoom while the function is the same.
    void setGraph(Graph next);
    void zoomBy(double factor);
    void zoomToFit();

    bool findText(const QString& text, FindStep step) override;

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    bool isCurrent() const;
    std::optional<size_t> lineAt(QPoint point) const;
    std::optional<QRectF> areaOf(size_t line) const;
    std::optional<QRectF> selectedArea() const;
    void pickLine(size_t line);
    void revealArea(QRectF area);

    Workspace& workspace;
    Graph shown;
    QPoint pressPoint;
    int pickedLine = -1;
};

} // namespace howdah::views
