// A flat table of text, which is all that the lists of problems, leaks, runs and history need.
#pragma once

#include "views/models/theme.h"

#include <QAbstractTableModel>
#include <QStringList>
#include <vector>

namespace howdah::views {

struct Row {
    QStringList cells;
    Theme::Color color = Theme::Text; ///< Of the accent column.
};

class RowModel : public QAbstractTableModel {
public:
    struct Column {
        enum class Kind : uint8_t { Text, Accent, Number, Code };

        QString title;
        Kind kind = Kind::Text;
    };

    RowModel(const Theme& theme, std::vector<Column> columns);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Goes to what the row is about.
    virtual void activate(int /*row*/) {}

protected:
    void setRows(std::vector<Row> newRows);

private:
    const Theme& theme;
    std::vector<Column> columns;
    std::vector<Row> rows;
};

} // namespace howdah::views
