// Works out each stage's report from the snapshot and its listings.
#include "views/models/stage_model.h"

#include "views/models/listing.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <algorithm>

namespace howdah::views {
namespace {

using State = StageReport::State;

std::optional<std::chrono::nanoseconds> timeOfStep(const std::vector<driver::Timing>& timings,
                                                   int stage) {
    const auto found =
        std::ranges::find(timings, allStages()[stage].timingStep, &driver::Timing::step);
    return found == timings.end() ? std::nullopt : std::optional(found->time);
}

passes::Counts countsOfFunction(const passes::Stage* pass, uint32_t function) {
    const bool exists = pass != nullptr && function < pass->functionCounts.size();
    return exists ? pass->functionCounts[function] : passes::Counts{};
}

StageReport reportOnPass(const Snapshot& snapshot, int stage, uint32_t function) {
    const passes::Stage* pass = snapshot.pass(stage);
    if (pass == nullptr || pass->wasSkipped) {
        return {.state = pass == nullptr ? State::Absent : State::Off};
    }
    const passes::Stage* previous = snapshot.pass(stage - 1);
    const passes::Counts before = countsOfFunction(previous, function);
    const passes::Counts after = countsOfFunction(pass, function);
    StageReport report{.state = previous == nullptr || pass->changed(function) ? State::Changed
                                                                               : State::Unchanged,
                       .time = pass->time,
                       .instructions = int64_t{after.instructions} - before.instructions,
                       .retains = int64_t{after.retains} - before.retains,
                       .releases = int64_t{after.releases} - before.releases,
                       .isTotal = previous == nullptr};

    if (pass->wasVerified) {
        report.verdict =
            pass->failures.empty() ? StageReport::Verdict::Verified : StageReport::Verdict::Failed;
    }
    return report;
}

std::vector<std::string_view> codeOfFunction(const driver::Listings& listings, int stage) {
    std::vector<std::string_view> code;
    for (const backend::CodeLine& line : machineListing(listings, stage)->lines) {
        if (line.kind == backend::CodeLine::Kind::Instruction) {
            code.push_back(line.text);
        }
    }
    return code;
}

StageReport reportOnMachineCode(const MachineCode& machineCode, int stage) {
    const driver::Listings& listings = *machineCode.visible();
    const auto code = codeOfFunction(listings, stage);
    StageReport report{.state = State::Changed,
                       .time = timeOfStep(machineCode.timings(), stage),
                       .instructions = std::ssize(code),
                       .isTotal = comparableStageBefore(stage) < 0};
    if (!report.isTotal) {
        const auto before = codeOfFunction(listings, stage - 1);
        *report.instructions -= std::ssize(before);
        report.state = before == code ? State::Unchanged : State::Changed;
    }
    return report;
}

} // namespace

QString StageReport::describeSize() const {
    switch (state) {
    case State::Absent:
        return {};
    case State::Off:
        return StageModel::tr("skipped");
    case State::Unchanged:
        return StageModel::tr("no change");
    case State::Changed:
        break;
    }
    if (!instructions) {
        return {};
    }
    if (*instructions == 0 && !isTotal) {
        return StageModel::tr("±0 ops");
    }
    const QString number = isTotal ? QString::number(*instructions) : formatChange(*instructions);
    return (std::abs(*instructions) == 1 ? StageModel::tr("%1 op") : StageModel::tr("%1 ops"))
        .arg(number);
}

StageModel::StageModel(Workspace& workspace) : workspace(workspace), reports(stageCount()) {
    connect(&workspace.build, &Build::listingsChanged, this, &StageModel::refresh);
    connect(&workspace.build.machineCode, &MachineCode::completed, this, &StageModel::refresh);
    connect(&workspace.build, &Build::optionsChanged, this, &StageModel::refresh);
    connect(&workspace.selection, &Selection::functionChanged, this, &StageModel::refresh);
}

int StageModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : stageCount();
}

QVariant StageModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const StageInfo& stage = allStages()[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return toQString(stage.name);
    case Qt::ToolTipRole:
        return literally(describe(index.row()));
    case Qt::AccessibleDescriptionRole:
        return describe(index.row());
    case Qt::CheckStateRole:
        if (stage.isOptional) {
            return workspace.build.isPassEnabled(stage.name) ? Qt::Checked : Qt::Unchecked;
        }
        return {};
    default:
        return {};
    }
}

bool StageModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    workspace.build.setPassEnabled(allStages()[index.row()].name, value.toInt() == Qt::Checked);
    return true;
}

Qt::ItemFlags StageModel::flags(const QModelIndex& index) const {
    const bool isOptional = index.isValid() && allStages()[index.row()].isOptional;
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsUserCheckable, isOptional);
}

int StageModel::nextChange(int stage, int direction) const {
    for (stage += direction; stage >= 0 && stage < stageCount(); stage += direction) {
        const bool isComing = allStages()[stage].isMachineCode() && workspace.build.isBusy();
        if (reports[stage].state == State::Changed || isComing) {
            return stage;
        }
    }
    return -1;
}

void StageModel::refresh() {
    for (int stage = 0; stage < stageCount(); ++stage) {
        reports[stage] = reportOn(stage);
    }
    Q_EMIT dataChanged(index(0), index(stageCount() - 1));
}

StageReport StageModel::reportOn(int stage) const {
    const Snapshot* snapshot = workspace.build.snapshot().get();
    const StageInfo& info = allStages()[stage];
    if (snapshot == nullptr) {
        return {};
    }
    if (info.language == Language::Ir) {
        return reportOnPass(*snapshot, stage, workspace.selection.function());
    }
    if (info.isMachineCode()) {
        const MachineCode& machineCode = workspace.build.machineCode;
        return machineCode.visible() ? reportOnMachineCode(machineCode, stage) : StageReport{};
    }
    if (snapshot->compilation().isIrText) {
        return {};
    }
    return {.state = State::Changed, .time = timeOfStep(snapshot->compilation().timings, stage)};
}

QString StageModel::describe(int stage) const {
    const StageReport& facts = reports[stage];
    QStringList lines{allStages()[stage].summary};
    if (facts.state == State::Off) {
        lines << (workspace.build.isPassEnabled(allStages()[stage].name)
                      ? tr("It is skipped while the IR has a fault.")
                      : tr("It is turned off."));
    } else if (const QString size = facts.describeSize(); !size.isEmpty()) {
        lines << tr("In this function: %1.").arg(size);
    }
    if (facts.retains != 0 || facts.releases != 0) {
        lines << tr("Retains: %1. Releases: %2.")
                     .arg(formatChange(facts.retains), formatChange(facts.releases));
    }
    if (facts.time) {
        lines << tr("Time for the whole program: %1.").arg(formatTime(*facts.time));
    }
    if (facts.verdict != StageReport::Verdict::NotChecked) {
        lines << (facts.verdict == StageReport::Verdict::Verified
                      ? tr("The verifier accepts the result.")
                      : tr("The verifier rejects the result: see Problems."));
    }
    return lines.join('\n');
}

} // namespace howdah::views
