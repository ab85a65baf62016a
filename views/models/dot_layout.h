// Places boxes and routes the edges between them, with Graphviz's `dot` as a child process.
#pragma once

#include "compiler/driver/cancellation.h"

#include <QPolygonF>
#include <QRectF>
#include <QString>
#include <vector>

namespace howdah::views {

/// Coordinates are in pixels, with y downwards.
struct Diagram {
    struct Edge {
        size_t from = 0;
        size_t to = 0;
        int weight = 1; ///< A heavier edge is kept shorter and straighter.
        QRectF label;   ///< Empty if it has none.

        QPolygonF curve; ///< A start, then three points for each cubic segment.
        QPointF tip;
    };

    std::vector<QRectF> boxes;
    std::vector<Edge> edges;
    Qt::Orientation flow = Qt::Vertical;

    /// With a margin.
    QRectF bounds() const;
};

/// Moves the boxes and labels, which have their sizes, and fills in the curves. It blocks while
/// `dot` runs. Gives why it failed, as a sentence, or an empty string.
QString layOut(Diagram& diagram, const driver::Cancellation& cancellation);

} // namespace howdah::views
