// Reports the rows that the user picks, and searches their text.
#include "views/widgets/item_view.h"

#include <QKeyEvent>
#include <vector>

namespace howdah::views {
namespace {

/// In the order shown. A syntax tree can be too deep for recursion.
QModelIndexList listRows(const QAbstractItemModel& model) {
    QModelIndexList rows;
    std::vector<QModelIndex> pending{QModelIndex()};
    while (!pending.empty()) {
        const QModelIndex parent = pending.back();
        pending.pop_back();
        if (parent.isValid()) {
            rows << parent;
        }
        for (int row = model.rowCount(parent); row-- > 0;) {
            pending.push_back(model.index(row, 0, parent));
        }
    }
    return rows;
}

bool rowContains(QModelIndex cell, const QString& text) {
    for (; cell.isValid(); cell = cell.siblingAtColumn(cell.column() + 1)) {
        if (cell.data().toString().contains(text, Qt::CaseInsensitive)) {
            return true;
        }
    }
    return false;
}

} // namespace

ItemView::ItemView(QAbstractItemModel& model) {
    setModel(&model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setHorizontalScrollMode(ScrollPerPixel);
    connect(this, &QTreeView::clicked, this, &ItemView::picked);
}

bool ItemView::findText(const QString& text, FindStep step) {
    const QModelIndexList rows = listRows(*model());
    const int found = findIndex(static_cast<int>(rows.size()),
                                static_cast<int>(rows.indexOf(currentIndex().siblingAtColumn(0))),
                                step, [&](int row) { return rowContains(rows[row], text); });
    if (found >= 0) {
        setCurrentIndex(rows[found]);
        Q_EMIT picked(rows[found]);
    }
    return found >= 0;
}

void ItemView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (currentIndex().isValid() && (currentIndex() != before || isEnter)) {
        Q_EMIT picked(currentIndex());
    }
}

} // namespace howdah::views
