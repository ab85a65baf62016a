// The errors and warnings of the last compilation.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class ProblemModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(ProblemModel)

public:
    explicit ProblemModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
};

} // namespace howdah::views
