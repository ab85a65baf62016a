// The control-flow graph of a listing, laid out by Graphviz.
#pragma once

#include "compiler/driver/cancellation.h"
#include "views/models/listing.h"

#include <QPolygonF>
#include <QRectF>
#include <QString>
#include <memory>
#include <vector>

namespace howdah::views {

/// Coordinates are in pixels, with y downwards.
struct Graph {
    struct Node {
        size_t firstLine = 0; ///< The block's label.
        size_t lineCount = 0;
        QRectF box;
    };

    struct Edge {
        enum class Kind : uint8_t { Jump, IfTrue, IfFalse, Unwind };

        Kind kind = Kind::Jump;
        size_t from = 0;
        size_t to = 0;
        QPolygonF curve; ///< A start, then three points for each cubic segment.
        QPointF tip;
    };

    /// Longer lines are cut.
    static constexpr size_t maximumColumns = 64;
    /// In characters: the room for a glyph before each line and for a margin after it.
    static constexpr size_t paddingColumns = 3;

    std::shared_ptr<const Listing> listing;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    QString error; ///< Why there is no layout, as a sentence.
};

/// Blocks while `dot` runs. Edges to blocks that the listing hides are left out. `cell` is the size
/// of one character.
Graph layOutGraph(std::shared_ptr<const Listing> listing, QSizeF cell,
                  const driver::Cancellation& cancellation);

} // namespace howdah::views
