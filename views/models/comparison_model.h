// How the shown run differs from another, or from PHP's own run of the same program.
#pragma once

#include "compiler/triage/comparison.h"
#include "views/models/latest_task.h"
#include "views/models/row_model.h"

#include <QCoreApplication>

namespace howdah::views {

struct Workspace;

class ComparisonModel : public RowModel {
    Q_DECLARE_TR_FUNCTIONS(ComparisonModel)

public:
    explicit ComparisonModel(Workspace& workspace);

    /// Compares with the run of that number, or for 0 with the run before the shown one.
    void compareWithRun(int number);
    /// Runs PHP, under the limits of any run.
    void compareWithPhp();

    /// Empty while there is nothing to compare. It changes when the model is reset.
    const QString& sentence() const { return summary; }

private:
    struct Outcome {
        QString sentence;
        triage::Comparison comparison;
    };

    void present(const Outcome& outcome);

    Workspace& workspace;
    QString summary;
    LatestTask comparing;
};

} // namespace howdah::views
