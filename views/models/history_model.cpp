// Follows an instruction's id through the changes that each pass recorded.
#include "views/models/history_model.h"

#include "views/models/stages.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <algorithm>

namespace howdah::views {
namespace {

const ir::Instruction* findInstruction(const ir::Function* function, ir::InstructionId id) {
    for (size_t index = 0; function != nullptr && index < function->blocks.size(); ++index) {
        const auto& instructions = function->blocks[index].instructions;
        const auto found = std::ranges::find(instructions, id, &ir::Instruction::id);
        if (found != instructions.end()) {
            return &*found;
        }
    }
    return nullptr;
}

/// What the stage did to the instruction, if anything. The first stage records no changes: what it
/// holds, it made.
std::optional<passes::Change> changeAt(const Snapshot& snapshot, int stage, ir::InstructionId id) {
    if (snapshot.pass(stage - 1) == nullptr) {
        const uint32_t function = snapshot.site(id)->function;
        if (findInstruction(snapshot.function(stage, function), id) == nullptr) {
            return std::nullopt;
        }
        return passes::Change{passes::Change::Kind::Added, function, id};
    }
    const auto& changes = snapshot.pass(stage)->changes;
    const auto found = std::ranges::find(changes, id, &passes::Change::instruction);
    return found == changes.end() ? std::nullopt : std::optional(*found);
}

Row describeChange(const Snapshot& snapshot, int stage, const passes::Change& change) {
    const QString name = toQString(allStages()[stage].name);
    const ir::Function* function = snapshot.function(stage, change.function);
    const ir::Instruction* instruction = findInstruction(function, change.instruction);
    if (instruction == nullptr) {
        return {{HistoryModel::tr("− removed"), name, {}, toQString(change.why)}, Theme::Error};
    }
    const QString text =
        toQString(ir::printInstruction(*snapshot.pass(stage)->module, *function, *instruction));
    if (change.kind == passes::Change::Kind::Added) {
        const bool counts = instruction->op == ir::Op::Retain || instruction->op == ir::Op::Release;
        return {{HistoryModel::tr("+ born"), name, text,
                 toQString(counts ? instruction->reason : change.why)},
                Theme::Good};
    }
    return {{HistoryModel::tr("~ rewritten"), name, text, toQString(change.why)}, Theme::Warning};
}

Row describeMachineCode(const backend::Listing& assembly, ir::InstructionId id) {
    const auto count = std::ranges::count_if(assembly.lines, [id](const backend::CodeLine& line) {
        return line.instruction == id && line.kind == backend::CodeLine::Kind::Instruction;
    });
    const QString size = counted(count, HistoryModel::tr("1 machine instruction"),
                                 HistoryModel::tr("%1 machine instructions"));
    return {{HistoryModel::tr("= kept"), toQString(allStages().back().name), size, {}},
            Theme::Muted};
}

} // namespace

HistoryModel::HistoryModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Event"), Column::Kind::Accent},
                                 {tr("Pass")},
                                 {tr("Instruction"), Column::Kind::Code},
                                 {tr("Why")}}),
      workspace(workspace) {
    connect(&workspace.selection, &Selection::changed, this, &HistoryModel::refresh);
    connect(&workspace.build, &Build::listingsChanged, this, &HistoryModel::refresh);
}

void HistoryModel::refresh() {
    std::vector<Row> events;
    stages.clear();
    const Snapshot* snapshot = workspace.build.snapshot().get();
    const ir::InstructionId id = workspace.selection.instruction();
    if (snapshot != nullptr && snapshot->site(id) != nullptr) {
        bool isAlive = false;
        for (int stage = snapshot->nearestIrStage(0); snapshot->pass(stage) != nullptr; ++stage) {
            if (const auto change = changeAt(*snapshot, stage, id)) {
                events.push_back(describeChange(*snapshot, stage, *change));
                stages.push_back(stage);
                isAlive = change->kind != passes::Change::Kind::Removed;
            }
        }
        if (isAlive && workspace.build.listings()) {
            events.push_back(describeMachineCode(workspace.build.listings()->assembly, id));
            stages.push_back(stageCount() - 1);
        }
    }
    setRows(std::move(events));
}

void HistoryModel::activate(int row) {
    workspace.selection.setStage(stages[row]);
}

} // namespace howdah::views
