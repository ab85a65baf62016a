// Presents rows of text to Qt's views.
#include "views/models/row_model.h"

#include "views/models/wording.h"

namespace howdah::views {
namespace {

QVariant alignmentOf(const RowModel::Column& column) {
    const bool isNumber = column.kind == RowModel::Column::Kind::Number;
    return ((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

RowModel::RowModel(const Theme& theme, std::vector<Column> columns)
    : theme(theme), columns(std::move(columns)) {}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows.size());
}

int RowModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rows[index.row()];
    const Column& column = columns[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return row.cells[index.column()];
    case Qt::ToolTipRole:
        return literally(row.cells[index.column()]);
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case Qt::ForegroundRole:
        return column.kind == Column::Kind::Accent ? theme.color(row.color) : QVariant();
    case Qt::FontRole:
        return column.kind == Column::Kind::Code ? theme.codeFont() : QVariant();
    default:
        return {};
    }
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(columns[section]);
    }
    return role == Qt::DisplayRole ? columns[section].title : QVariant();
}

void RowModel::setRows(std::vector<Row> newRows) {
    beginResetModel();
    rows = std::move(newRows);
    endResetModel();
}

} // namespace howdah::views
