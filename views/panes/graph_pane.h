// The control-flow graph of the current function and stage.
#pragma once

#include "views/models/latest_task.h"
#include "views/panes/pane.h"

namespace howdah::views {

class Banner;
class GraphView;

class GraphPane : public Pane {
    Q_OBJECT

public:
    explicit GraphPane(Workspace& workspace);

    /// Graphviz runs only while the pane can be seen.
    void setWatched(bool isSeen) override;

private:
    void refresh();
    void exportPicture();

    GraphView* view;
    Banner* note;
    QAction* exceptions = nullptr;
    QAction* exportCommand = nullptr;
    bool isWatched = false;
    LatestTask layingOut;
};

} // namespace howdah::views
