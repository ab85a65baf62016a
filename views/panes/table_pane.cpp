// Shows the table while it has rows, and its placeholder otherwise.
#include "views/panes/table_pane.h"

#include "views/models/row_model.h"
#include "views/widgets/item_view.h"

#include <QHeaderView>

namespace howdah::views {

TablePane::TablePane(Workspace& workspace, const QString& name, const QString& title,
                     std::unique_ptr<RowModel> owned, const QString& emptySentence)
    : Pane(workspace, name, title), model(owned.release()), table(new ItemView(*model)),
      whenEmpty(emptySentence) {
    model->setParent(this);
    table->setAccessibleName(title);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setResizeContentsPrecision(50);
    table->header()->setSectionsMovable(false);
    addView(table);
    connect(table, &ItemView::picked, this,
            [this](const QModelIndex& index) { model->activate(index.row()); });
    connect(model, &RowModel::modelReset, this, &TablePane::refresh);
    refresh();
}

void TablePane::countRowsInTitle() {
    connect(model, &RowModel::modelReset, this, [this, title = windowTitle()] {
        const int count = model->rowCount();
        setWindowTitle(count == 0 ? title : tr("%1 (%2)").arg(title).arg(count));
    });
}

void TablePane::pickFirstRow() {
    if (model->rowCount() > 0) {
        table->setCurrentIndex(model->index(0, 0));
        model->activate(0);
    }
}

void TablePane::setEmptySentence(const QString& sentence) {
    whenEmpty = sentence;
    refresh();
}

void TablePane::refresh() {
    if (model->rowCount() == 0) {
        showPlaceholder(whenEmpty);
    } else {
        showView(table);
    }
}

} // namespace howdah::views
