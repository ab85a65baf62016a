// The control-flow graph of a listing.
#pragma once

#include "views/models/dot_layout.h"
#include "views/models/listing.h"

#include <memory>
#include <vector>

namespace howdah::views {

struct Graph {
    struct Block {
        size_t firstLine = 0; ///< Its label.
        size_t lineCount = 0;
    };

    enum class EdgeKind : uint8_t { Jump, IfTrue, IfFalse, Unwind };

    /// Longer lines are cut.
    static constexpr size_t maximumColumns = 64;

    std::shared_ptr<const Listing> listing;
    Diagram diagram;
    std::vector<Block> blocks;       ///< One for each of the diagram's boxes.
    std::vector<EdgeKind> edgeKinds; ///< One for each of its edges.
    QString error;                   ///< Why there is no layout, as a sentence.
    bool showsCleanup = false;

    /// Until cleanup is shown, it lacks the reason and the unwind label, which double its width.
    std::string_view textOf(const Line& line) const;
    /// The row of one of a block's lines.
    QRectF areaOfLine(size_t block, size_t line) const;
};

/// Blocks while `dot` runs. Edges to blocks that the listing hides are left out. `cell` is the size
/// of one character.
Graph layOutGraph(std::shared_ptr<const Listing> listing, QSizeF cell,
                  const driver::Cancellation& cancellation);

} // namespace howdah::views
