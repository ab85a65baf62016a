// Describes each event of a block's life in a row.
#include "views/models/block_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {
namespace {

ir::OwnershipMark markOfEvent(triage::HistoryEntry::Kind kind) {
    using enum triage::HistoryEntry::Kind;
    switch (kind) {
    case Allocate:
    case Retain:
        return ir::OwnershipMark::Retain;
    case Move:
        return ir::OwnershipMark::Move;
    case Split:
        return ir::OwnershipMark::CopyOnWrite;
    default:
        return ir::OwnershipMark::Release;
    }
}

Row describeEvent(const triage::HistoryEntry& entry, const Evidence& evidence) {
    const MarkLook look = lookOf(markOfEvent(entry.kind));
    const QString name = toQString(triage::nameOf(entry.kind));
    const ir::InstructionId instruction = entry.site.instruction;
    return {
        {entry.isUnmatched ? BlockModel::tr("✖ %1, unmatched").arg(name) : look.glyph + ' ' + name,
         QString::number(entry.count), toQString(entry.holder), evidence.placeOf(instruction),
         evidence.codeOf(instruction)},
        entry.isUnmatched ? Theme::Error : look.color};
}

} // namespace

BlockModel::BlockModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Event"), Column::Kind::Accent},
                                 {tr("Count"), Column::Kind::Number},
                                 {tr("Holder")},
                                 {tr("Place")},
                                 {tr("Code"), Column::Kind::Code}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::blockChanged, this, &BlockModel::read);
}

void BlockModel::setFoldsPairs(bool folds) {
    foldsPairs = folds;
    refresh();
}

void BlockModel::read() {
    reading.cancel();
    history = {};
    refresh();
    if (workspace.runs.block() == 0) {
        return;
    }
    reading.start(
        [evidence = workspace.runs.shown()->evidence,
         serial = workspace.runs.block()](const driver::Cancellation& cancellation) {
            return triage::historyOf(serial, evidence->investigation.tracePath,
                                     *evidence->snapshot->compilation().module, cancellation);
        },
        [this](triage::History result) {
            history = std::move(result);
            refresh();
        });
}

void BlockModel::refresh() {
    constexpr size_t maximumRows = 5000;
    using enum triage::HistoryEntry::Kind;
    std::vector<Row> described;
    entryOfRow.clear();
    for (size_t index = 0; index < history.entries.size() && described.size() < maximumRows;
         ++index) {
        const triage::HistoryEntry& entry = history.entries[index];
        // The allocation and the release that pairs with it frame the story, so they always stay.
        const bool isFoldable = entry.partner && entry.kind != Allocate &&
                                history.entries[*entry.partner].kind != Allocate;
        if (!foldsPairs || !isFoldable) {
            described.push_back(describeEvent(entry, *workspace.runs.evidence()));
            entryOfRow.push_back(index);
        }
    }
    setRows(std::move(described));
}

void BlockModel::activate(int row) {
    workspace.navigation.goTo(*workspace.runs.shown(),
                              history.entries[entryOfRow[row]].site.instruction);
}

} // namespace howdah::views
