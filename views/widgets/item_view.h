// The table or tree of a pane.
#pragma once

#include "views/widgets/searchable.h"

#include <QTreeView>

namespace howdah::views {

class ItemView : public QTreeView, public Searchable {
    Q_OBJECT

public:
    explicit ItemView(QAbstractItemModel& model);

    bool findText(const QString& text, FindStep step) override;

Q_SIGNALS:
    /// The user clicked the row, or moved to it with a key or a search.
    void picked(const QModelIndex& index);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace howdah::views
