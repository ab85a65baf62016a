// The blocks that the shown run left behind, a row for each allocation site.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class LeakModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(LeakModel)

public:
    explicit LeakModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
};

} // namespace howdah::views
