// The history of the focused block, under a plot of its count.
#pragma once

#include "views/panes/table_pane.h"

namespace howdah::views {

class Plot;

class BlockPane : public TablePane {
    Q_OBJECT

public:
    explicit BlockPane(Workspace& workspace);

private:
    void plotCount();

    Plot* plot;
    QLabel* folded;
};

} // namespace howdah::views
