// Words each finding, and leads from one to its cause.
#include "views/models/finding_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {
namespace {

/// A sentence cites the lines of the PHP, while the tables of an IR document cite its own.
QString placeInIrText(const Run& run, size_t finding) {
    if (!run.evidence || !run.evidence->snapshot->compilation().isIrText) {
        return {};
    }
    const triage::Site& blamed = run.evidence->analysis().findings[finding].blame.front();
    return ' ' + FindingModel::tr("Those lines are the PHP's; in this IR it is %1.")
                     .arg(run.evidence->placeOf(blamed.instruction));
}

} // namespace

FindingModel::FindingModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Finding")}}), workspace(workspace) {
    connect(&workspace.runs, &Runs::changed, this, &FindingModel::refresh);
    connect(&workspace.runs, &Runs::shownChanged, this, &FindingModel::refresh);
}

void FindingModel::refresh() {
    std::vector<Row> sentences;
    const Run& run = *workspace.runs.shown();
    for (size_t index = 0; run.record && index < run.record->findings.size(); ++index) {
        const triage::RecordedFinding& finding = run.record->findings[index];
        sentences.push_back({{lookOf(finding.verdict).glyph + "  " +
                              withGroupedAmounts(finding.sentence) + placeInIrText(run, index)}});
    }
    for (size_t index = 0; run.evidence && index < run.evidence->analysis().collected.size();
         ++index) {
        const triage::Collected& freed = run.evidence->analysis().collected[index];
        sentences.push_back({{tr("✓  No leak: the collector freed %1 from %2, held in cycles.")
                                  .arg(counted(freed.blocks, tr("1 block"), tr("%1 blocks")),
                                       run.evidence->placeOf(freed.allocatedAt.instruction))}});
    }
    setRows(std::move(sentences));
}

void FindingModel::activate(int row) {
    Runs& runs = workspace.runs;
    runs.focusFinding(row);
    if (runs.evidence() == nullptr) {
        Q_EMIT workspace.navigation.failed(
            tr("That run's trace is not kept. Run the program again."));
        return;
    }
    const triage::Analysis& analysis = runs.evidence()->analysis();
    const triage::Site& site = runs.finding()
                                   ? runs.finding()->blame.front()
                                   : analysis.collected[row - analysis.findings.size()].allocatedAt;
    workspace.navigation.goTo(*runs.shown(), site.instruction);
}

} // namespace howdah::views
