// The diagram of the heap at the current step, whose blocks can be picked by mouse or keyboard.
#pragma once

#include "views/models/heap_layout.h"
#include "views/widgets/diagram_view.h"

namespace howdah::views {

class HeapTour;

class HeapView : public DiagramView {
    Q_OBJECT

public:
    HeapView(const Theme& theme, HeapTour& tour);

    const HeapDiagram& diagram() const { return shown; }

protected:
    void paintDiagram(QPainter& painter, QRectF exposed) const override;
    void pickAt(QPointF place) override;
    QString helpAt(QPointF place) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void shrinkToFit();
    void pickNeighbour(int offset);

    HeapTour& tour;
    HeapLayout layout;
    HeapDiagram shown;
    QSizeF widest;
    double chosenScale = 1; ///< What the last automatic fit gave; the user may have zoomed since.
};

} // namespace howdah::views
