// What the imported bug report says, beside what the shown run did.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class ReportModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(ReportModel)

public:
    explicit ReportModel(Workspace& workspace);

private:
    void refresh();

    Workspace& workspace;
};

} // namespace howdah::views
