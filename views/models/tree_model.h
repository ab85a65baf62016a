// The syntax tree of one of a snapshot's files, as a tree of rows that each know their span.
#pragma once

#include "compiler/syntax/span.h"

#include <QAbstractItemModel>
#include <memory>
#include <vector>

namespace howdah::syntax {
struct Node;
} // namespace howdah::syntax

namespace howdah::views {

class Snapshot;

/// A node's children are listed when they are first asked for, so a large tree costs nothing.
/// Qt's views recurse, and lay out every ancestor of a row, so the deepest nodes are left out.
class TreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// Null, or a snapshot without a tree, gives no rows. False if nothing changed.
    bool setSnapshot(std::shared_ptr<const Snapshot> newSnapshot, uint32_t newFile);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    syntax::Span spanOf(const QModelIndex& index) const;
    /// The innermost node that holds the span.
    QModelIndex find(syntax::Span span) const;

private:
    struct Item {
        const syntax::Node* node = nullptr;
        Item* parent = nullptr;
        int row = 0;
        int depth = 0;
        bool isListed = false;
        std::vector<Item> children;
    };

    Item& itemOf(const QModelIndex& index) const;
    std::vector<Item>& childrenOf(const QModelIndex& index) const;

    std::shared_ptr<const Snapshot> snapshot;
    uint32_t file = 0;
    mutable Item root;
};

} // namespace howdah::views
