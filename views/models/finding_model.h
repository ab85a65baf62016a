// The findings of the shown run, a sentence each, and then the cycles that the collector freed.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class FindingModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(FindingModel)

public:
    explicit FindingModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
};

} // namespace howdah::views
