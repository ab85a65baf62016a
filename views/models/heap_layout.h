// Places the boxes of a heap scene, and keeps each where it was from one step to the next.
#pragma once

#include "compiler/teach/scene.h"

#include <QPainterPath>
#include <QRectF>
#include <QString>
#include <unordered_map>
#include <vector>

namespace howdah::views {

struct HeapDiagram {
    struct Node {
        teach::Box box;
        QRectF area;
        QString title;
        QString flag; ///< "unreachable" and the like, under the title.
        QString fold; ///< What is folded away, as the last row.
        double keyWidth = 0;
    };
    struct Arrow {
        QPainterPath path;
        teach::NodeId target = 0;
        teach::Pointer pointer = teach::Pointer::Counted;
        bool isChanged = false;
    };

    std::vector<Node> nodes; ///< The frames, then the blocks.
    std::vector<Arrow> arrows;
    QString footnote;
    QRectF bounds;
    QSizeF cell;

    /// Row 0 is the first under the title and the flag.
    QRectF rowArea(const Node& node, size_t row) const;
    QRectF titleArea(const Node& node) const;
    const Node* find(teach::NodeId id) const;
    const Node* nodeAt(QPointF place) const;
};

/// The most characters of a key or value that a row shows.
constexpr int longestRowText = 22;

class HeapLayout {
public:
    /// `cell` is the size of one character.
    HeapDiagram layOut(const teach::Scene& scene, QSizeF cell);
    void reset() { *this = {}; }

private:
    struct Home {
        size_t column = 0;
        double top = 0;
    };

    void placeBlocks(HeapDiagram& diagram, size_t firstBlock);

    std::unordered_map<teach::NodeId, Home> homes;
    std::vector<double> columnWidths; ///< They only grow. The frames' comes first.
};

} // namespace howdah::views
