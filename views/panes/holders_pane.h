// The graph of who holds the focused leak.
#pragma once

#include "views/models/latest_task.h"
#include "views/panes/pane.h"

namespace howdah::views {

class Banner;
class HolderView;

class HoldersPane : public Pane {
    Q_OBJECT

public:
    explicit HoldersPane(Workspace& workspace);

    void setWatched(bool isSeen) override;

private:
    void refresh();

    HolderView* view;
    Banner* note;
    bool isWatched = false;
    LatestTask layingOut;
};

} // namespace howdah::views
