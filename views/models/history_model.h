// The life of the selected instruction: the stage that made it, and each that changed it.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class HistoryModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(HistoryModel)

public:
    explicit HistoryModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
    std::vector<int> stages; ///< By row.
};

} // namespace howdah::views
