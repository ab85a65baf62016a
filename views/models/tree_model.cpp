// Presents the syntax tree to Qt's views.
#include "views/models/tree_model.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/dump.h"
#include "views/models/snapshot.h"
#include "views/models/wording.h"

#include <algorithm>

namespace howdah::views {
namespace {

constexpr int deepestListed = 200;

} // namespace

bool TreeModel::setSnapshot(std::shared_ptr<const Snapshot> newSnapshot, uint32_t newFile) {
    if (newSnapshot == snapshot && newFile == file) {
        return false;
    }
    beginResetModel();
    snapshot = std::move(newSnapshot);
    file = newFile;
    root = {};
    if (snapshot && file < snapshot->compilation().trees.size()) {
        root.node = &snapshot->compilation().trees[file]->root();
    }
    endResetModel();
    return true;
}

TreeModel::Item& TreeModel::itemOf(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Item*>(index.internalPointer()) : root;
}

std::vector<TreeModel::Item>& TreeModel::childrenOf(const QModelIndex& index) const {
    Item& item = itemOf(index);
    if (item.node != nullptr && item.depth < deepestListed && !std::exchange(item.isListed, true)) {
        syntax::forEachChild(*item.node, [&](const syntax::Node& child) {
            item.children.push_back(
                {&child, &item, static_cast<int>(item.children.size()), item.depth + 1});
        });
    }
    return item.children;
}

QModelIndex TreeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &childrenOf(parent)[row])
                                         : QModelIndex();
}

QModelIndex TreeModel::parent(const QModelIndex& child) const {
    Item* above = itemOf(child).parent;
    return above == nullptr || above == &root ? QModelIndex() : createIndex(above->row, 0, above);
}

int TreeModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(parent).size());
}

int TreeModel::columnCount(const QModelIndex& /*parent*/) const {
    return 2;
}

QVariant TreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || role != Qt::DisplayRole) {
        return {};
    }
    const syntax::Node& node = *itemOf(index).node;
    if (index.column() == 0) {
        const QString details = toQString(syntax::describeNode(node)).left(200).simplified();
        const QString text = (toQString(syntax::kindName(node.kind)) + "  " + details).trimmed();
        return itemOf(index).depth < deepestListed
                   ? text
                   : tr("%1 (deeper nodes are not listed)").arg(text);
    }
    const syntax::SourceFile& source = snapshot->source(file);
    return QString("%1:%2").arg(source.line(node.span.begin)).arg(source.column(node.span.begin));
}

QVariant TreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == 0 ? tr("Node") : tr("Place");
}

syntax::Span TreeModel::spanOf(const QModelIndex& index) const {
    return index.isValid() ? itemOf(index).node->span : syntax::Span{};
}

QModelIndex TreeModel::find(syntax::Span span) const {
    QModelIndex innermost;
    for (;;) {
        const auto& children = childrenOf(innermost);
        const auto holder = std::ranges::find_if(
            children, [span](const Item& child) { return child.node->span.contains(span); });
        if (holder == children.end()) {
            return innermost;
        }
        innermost = index(holder->row, 0, innermost);
    }
}

} // namespace howdah::views
