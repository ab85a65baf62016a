// The output of the shown run, as it streams in.
#pragma once

#include "views/panes/pane.h"

#include <QTimer>

namespace howdah::views {

class OutputView;

class OutputPane : public Pane {
    Q_OBJECT

public:
    explicit OutputPane(Workspace& workspace);

private:
    void restart();
    void catchUp();

    OutputView* view;
    QTimer nextBatch;
    size_t shownChunks = 0;
    bool showsEnding = false;
};

} // namespace howdah::views
