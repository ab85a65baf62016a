// The list of stages, and a sentence on the current one.
#pragma once

#include "views/panes/pane.h"

class QLabel;

namespace howdah::views {

class ItemView;

class PassPane : public Pane {
    Q_OBJECT

public:
    explicit PassPane(Workspace& workspace);

private:
    void followStage();

    ItemView* list;
    QLabel* explanation;
};

} // namespace howdah::views
