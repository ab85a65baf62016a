// What a pasted bug report claims, beside what the run showed.
#pragma once

#include "views/panes/table_pane.h"

namespace howdah::views {

class ReportPane : public TablePane {
    Q_OBJECT

public:
    explicit ReportPane(Workspace& workspace);

private:
    void explainEmptiness();
};

} // namespace howdah::views
