// The base of the views that draw a diagram: it zooms, pans and reports clicks.
#pragma once

#include "views/models/dot_layout.h"

#include <QGraphicsView>

namespace howdah::views {

class Theme;

class DiagramView : public QGraphicsView {
    Q_OBJECT

public:
    explicit DiagramView(const Theme& theme);

    void zoomBy(double factor);
    void zoomToFit();

protected:
    // Places are in the diagram's coordinates.
    virtual void paintDiagram(QPainter& painter, QRectF exposed) const = 0;
    virtual void pickAt(QPointF place) = 0;
    /// Rich text for a tooltip, or empty.
    virtual QString helpAt(QPointF place) const = 0;

    /// Scrolls only if the area is out of sight.
    void revealArea(QRectF area);

    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

    const Theme& theme;

private:
    QPoint pressPoint;
};

/// Sized in pixels, so that text keeps its size against the boxes on any device.
QFont diagramFont(const Theme& theme);
/// The size of one character of that font, with its line spacing.
QSizeF diagramCell(const Theme& theme);
void paintArrow(QPainter& painter, const Diagram::Edge& edge, QColor color,
                Qt::PenStyle style = Qt::SolidLine);

} // namespace howdah::views
