// The machine code of the current function, whichever stage is selected.
#pragma once

#include "views/models/latest_task.h"
#include "views/panes/pane.h"

class QComboBox;

namespace howdah::views {

class Banner;
class ListingView;

class AssemblyPane : public Pane {
    Q_OBJECT

public:
    explicit AssemblyPane(Workspace& workspace);

private:
    void chooseOptions();
    void showOptions();
    void refresh();

    QComboBox* syntax;
    QAction* directives = nullptr;
    ListingView* view;
    Banner* staleness;
    LatestTask listing;
};

} // namespace howdah::views
