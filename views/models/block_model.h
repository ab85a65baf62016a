// The history of the focused block, read from the trace in the background.
#pragma once

#include "compiler/triage/history.h"
#include "views/models/latest_task.h"
#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class BlockModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(BlockModel)

public:
    explicit BlockModel(Workspace& workspace);

    void activate(int row) override;
    /// Whether a count that was taken and given back is left out.
    void setFoldsPairs(bool folds);
    const triage::History& events() const { return history; }
    size_t foldedCount() const { return history.entries.size() - entryOfRow.size(); }

private:
    void read();
    void refresh();

    Workspace& workspace;
    triage::History history;
    std::vector<size_t> entryOfRow;
    bool foldsPairs = true;
    LatestTask reading;
};

} // namespace howdah::views
