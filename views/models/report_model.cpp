// Sets a report's heap figures and lines of output beside the run's.
#include "views/models/report_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <map>

namespace howdah::views {
namespace {

constexpr qsizetype maximumOutputRows = 500;

Row sideBySide(const QString& item, const QString& reported, const std::optional<QString>& observed,
               bool isComparable = true) {
    if (!observed || !isComparable) {
        return {{item, {}, reported, observed.value_or(QString())}};
    }
    const bool isSame = reported == *observed;
    return {{item, isSame ? "=" : "≠", reported, *observed}, isSame ? Theme::Good : Theme::Error};
}

void addFigures(std::vector<Row>& rows, const triage::ImportedReport& report,
                const driver::HeapSummary* heap) {
    using Summary = driver::HeapSummary;
    static const std::map<std::string_view, uint64_t Summary::*> fields{
        {"allocs", &Summary::allocations},           {"frees", &Summary::frees},
        {"live_blocks", &Summary::liveBlocks},       {"live_bytes", &Summary::liveBytes},
        {"lost_blocks", &Summary::lostBlocks},       {"cycle_blocks", &Summary::cycleBlocks},
        {"peak_live_bytes", &Summary::peakLiveBytes}};
    for (const auto& [name, figure] : report.heapFigures) {
        const auto field = fields.find(name);
        const bool isObserved = heap != nullptr && field != fields.end();
        rows.push_back(sideBySide(toQString(name), QString::number(figure),
                                  isObserved ? std::optional(QString::number(heap->*field->second))
                                             : std::nullopt));
    }
}

QStringList linesOfOutput(std::string_view output) {
    constexpr size_t longest = 1 << 20;
    output = output.substr(0, output.find_last_not_of("\r\n") + 1);
    return toQString(output.substr(0, longest)).split('\n').mid(0, maximumOutputRows);
}

void addOutput(std::vector<Row>& rows, const QString& item, const std::string& reported,
               const Run* run, bool isPattern) {
    const QStringList left = linesOfOutput(reported);
    const QStringList right = run ? linesOfOutput(run->record->output) : QStringList();
    for (qsizetype line = 0; line < std::max(left.size(), right.size()); ++line) {
        const bool isComparable = !isPattern || left.value(line) == right.value(line);
        rows.push_back(sideBySide(item.arg(line + 1), left.value(line),
                                  run ? std::optional(right.value(line)) : std::nullopt,
                                  isComparable));
    }
}

} // namespace

ReportModel::ReportModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Item")},
                                 {{}, Column::Kind::Accent},
                                 {tr("Reported"), Column::Kind::Code},
                                 {tr("Observed"), Column::Kind::Code}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::changed, this, &ReportModel::refresh);
    connect(&workspace.runs, &Runs::shownChanged, this, &ReportModel::refresh);
    connect(&workspace.program, &Program::entryChanged, this, &ReportModel::refresh);
}

void ReportModel::refresh() {
    std::vector<Row> items;
    const Document* document = workspace.program.entry();
    if (document != nullptr && document->report) {
        const triage::ImportedReport& report = *document->report;
        const Run* run = workspace.runs.shown();
        run = run != nullptr && run->record && run->document == document ? run : nullptr;
        addFigures(items, report, run && run->evidence ? run->evidence->heap() : nullptr);
        if (report.expectedOutput) {
            addOutput(items, tr("expected, line %1"), *report.expectedOutput, run,
                      report.expectedIsPattern);
        }
        if (report.reportedOutput) {
            addOutput(items, tr("as seen, line %1"), *report.reportedOutput, run, false);
        }
    }
    setRows(std::move(items));
}

} // namespace howdah::views
