// A pane that is one table, whose rows lead somewhere.
#pragma once

#include "views/panes/pane.h"

#include <memory>

namespace howdah::views {

class ItemView;
class RowModel;

class TablePane : public Pane {
    Q_OBJECT

public:
    TablePane(Workspace& workspace, const QString& name, const QString& title,
              std::unique_ptr<RowModel> owned, const QString& emptySentence);

    /// Adds the number of rows to the title, so that a pane behind a tab still shows it has some.
    void countRowsInTitle();
    void pickFirstRow();

protected:
    RowModel& rows() const { return *model; }
    void setEmptySentence(const QString& sentence);

private:
    void refresh();

    RowModel* model;
    ItemView* table;
    QString whenEmpty;
};

} // namespace howdah::views
