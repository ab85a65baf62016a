// The leaks of the shown run: a summary, a sentence for each finding, then a table by allocation
// site.
#pragma once

#include "views/panes/table_pane.h"

namespace howdah::views {

class Banner;
class SentenceList;

class LeaksPane : public TablePane {
    Q_OBJECT

public:
    explicit LeaksPane(Workspace& workspace);

Q_SIGNALS:
    void triageRequested();

private:
    void showSummary();
    void showSavings();

    Banner* summary;
    SentenceList* findings;
    Banner* savings;
};

} // namespace howdah::views
