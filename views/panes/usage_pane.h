// Plots of the live blocks and bytes over the shown run.
#pragma once

#include "views/panes/pane.h"

namespace howdah::views {

class Plot;

class UsagePane : public Pane {
    Q_OBJECT

public:
    explicit UsagePane(Workspace& workspace);

private:
    void refresh();

    QWidget* plots;
    Plot* blocks;
    Plot* bytes;
};

} // namespace howdah::views
