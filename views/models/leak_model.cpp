// Describes leak sites and leads from one to its source and IR.
#include "views/models/leak_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QLocale>

namespace howdah::views {
namespace {

Row describeLeakSite(const driver::LeakSite& site, const Evidence& evidence) {
    const VerdictLook look = lookOf(site.verdict == driver::Verdict::Lost ? triage::Verdict::Lost
                                                                          : triage::Verdict::Cycle);
    const driver::LeakedBlock& block = site.examples.front();
    const bool namesType = block.preview.starts_with(block.type);
    const QString what =
        toQString(namesType ? block.preview : block.type + ' ' + block.preview).simplified();
    const QLocale locale;
    return {{look.label(), locale.toString(qulonglong{site.blocks}),
             locale.toString(qulonglong{site.bytes}), what, QString::number(block.count),
             evidence.placeOf(site.instruction), evidence.codeOf(site.instruction)},
            look.color};
}

} // namespace

LeakModel::LeakModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Verdict"), Column::Kind::Accent},
                                 {tr("Blocks"), Column::Kind::Number},
                                 {tr("Bytes"), Column::Kind::Number},
                                 {tr("What")},
                                 {tr("Count"), Column::Kind::Number},
                                 {tr("Allocated at")},
                                 {tr("Code"), Column::Kind::Code}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::changed, this, &LeakModel::refresh);
    connect(&workspace.runs, &Runs::shownChanged, this, &LeakModel::refresh);
}

void LeakModel::refresh() {
    std::vector<Row> leaks;
    const Evidence* evidence = workspace.runs.evidence();
    if (evidence != nullptr && evidence->heap() != nullptr) {
        for (const driver::LeakSite& site : evidence->heap()->sites) {
            leaks.push_back(describeLeakSite(site, *evidence));
        }
    }
    setRows(std::move(leaks));
}

void LeakModel::activate(int row) {
    workspace.navigation.goTo(*workspace.runs.shown(),
                              workspace.runs.evidence()->heap()->sites[row].instruction);
}

} // namespace howdah::views
