// Describes each run in a row.
#include "views/models/run_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {
namespace {

Row describeRun(const Run& run) {
    QString leaks = "–";
    Theme::Color color = Theme::Muted;
    if (const driver::HeapSummary* heap = run.heap(); heap != nullptr && heap->isClean()) {
        leaks = RunModel::tr("✓ none");
        color = Theme::Good;
    } else if (heap != nullptr) {
        leaks = heap->misuse.empty() ? counted(heap->liveBlocks, RunModel::tr("✖ 1 block"),
                                               RunModel::tr("✖ %1 blocks"))
                                     : RunModel::tr("✖ heap misuse");
        color = Theme::Error;
    }
    return {{QString::number(run.number), run.started.toString("HH:mm:ss"), run.name, run.options,
             leaks, run.result ? formatTime(run.result->time) : QString(),
             run.result ? toQString(run.result->sentence()) : RunModel::tr("Running…")},
            color};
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
