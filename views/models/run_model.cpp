// Describes each run in a row.
#include "views/models/run_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {
namespace {

Row describeRun(const Run& run) {
    const QString summary =
        run.record ? withGroupedAmounts(run.record->summary) : RunModel::tr("Running…");
    return {{QString::number(run.number), run.started.toString("HH:mm:ss"), run.name, run.options,
             summary, run.time ? formatTime(*run.time) : QString(),
             run.record ? toQString(run.record->ending) : QString()},
            run.tone};
}

} // namespace

RunModel::RunModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Run"), Column::Kind::Number},
                                 {tr("Started")},
                                 {tr("Program")},
                                 {tr("Options")},
                                 {tr("Leaks"), Column::Kind::Accent},
                                 {tr("Time"), Column::Kind::Number},
                                 {tr("Result")}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::changed, this, &RunModel::refresh);
}

void RunModel::refresh() {
    std::vector<Row> described;
    const auto& runs = workspace.runs.all();
    std::transform(runs.rbegin(), runs.rend(), std::back_inserter(described), describeRun);
    setRows(std::move(described));
}

void RunModel::activate(int row) {
    workspace.runs.show(workspace.runs.all().size() - 1 - row);
}

} // namespace howdah::views
