// The instructions that the focused finding blames, and those that allocated its blocks.
#pragma once

#include "compiler/ir/module.h"
#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class CauseModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(CauseModel)

public:
    explicit CauseModel(Workspace& workspace);

    void activate(int row) override;

private:
    void refresh();

    Workspace& workspace;
    std::vector<ir::InstructionId> instructions; ///< By row.
};

} // namespace howdah::views
