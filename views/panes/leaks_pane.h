// The leak summary of the shown run: a sentence, then a table by allocation site.
#pragma once

#include "views/panes/table_pane.h"

namespace howdah::views {

class Banner;

class LeaksPane : public TablePane {
    Q_OBJECT

public:
    explicit LeaksPane(Workspace& workspace);

private:
    void summarize();

    Banner* summary;
};

} // namespace howdah::views
