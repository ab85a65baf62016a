// Reduces the shown run's program while its focused finding persists, with progress and Stop.
#pragma once

#include "compiler/triage/reduce.h"
#include "views/models/latest_task.h"

#include <QProgressDialog>

namespace howdah::views {

struct Workspace;

/// It starts at once, opens the result as a new document, and then deletes itself.
class ReduceDialog : public QProgressDialog {
    Q_OBJECT

public:
    ReduceDialog(QWidget& window, Workspace& workspace);
    ~ReduceDialog() override;

private:
    void showProgress(const triage::ReduceProgress& progress);
    void finish(const triage::Reduction& reduction);

    Workspace& workspace;
    QString name;
    /// A stopped reduction still delivers the smallest program so far.
    driver::Cancellation stop;
    LatestTask reducing;
};

} // namespace howdah::views
