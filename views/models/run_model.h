// The runs so far, newest first.
#pragma once

#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class RunModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(RunModel)

public:
    explicit RunModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
};

} // namespace howdah::views
