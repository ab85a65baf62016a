// How the shown run differs from another, or from PHP.
#pragma once

#include "views/panes/table_pane.h"

class QComboBox;

namespace howdah::views {

class Banner;
class ComparisonModel;

class ComparePane : public TablePane {
    Q_OBJECT

public:
    explicit ComparePane(Workspace& workspace);

private:
    ComparisonModel& comparison() const;
    void listRuns();
    void compare();

    QComboBox* other;
    Banner* summary;
};

} // namespace howdah::views
