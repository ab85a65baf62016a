// Lists the places of a finding, or of a misuse of the heap.
#include "views/models/cause_model.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {
namespace {

QString roleOfBlame(triage::Verdict verdict) {
    switch (verdict) {
    case triage::Verdict::Lost:
        return CauseModel::tr("never released");
    case triage::Verdict::Cycle:
        return CauseModel::tr("closes the cycle");
    case triage::Verdict::Growth:
        break;
    }
    return CauseModel::tr("keeps growing");
}

} // namespace

CauseModel::CauseModel(Workspace& workspace)
    : RowModel(workspace.theme, {{tr("Role"), Column::Kind::Accent},
                                 {tr("Place")},
                                 {tr("Op"), Column::Kind::Code},
                                 {tr("Made by")},
                                 {tr("Code"), Column::Kind::Code}}),
      workspace(workspace) {
    connect(&workspace.runs, &Runs::findingChanged, this, &CauseModel::refresh);
}

void CauseModel::refresh() {
    std::vector<Row> places;
    instructions.clear();
    const Evidence* evidence = workspace.runs.evidence();
    const auto add = [&](const QString& role, Theme::Color color, const triage::Site& site) {
        places.push_back({{role, evidence->placeOf(site.instruction), toQString(site.op),
                           toQString(site.pass), evidence->codeOf(site.instruction)},
                          color});
        instructions.push_back(site.instruction);
    };
    if (evidence != nullptr && evidence->analysis().misuse) {
        const triage::Misuse& misuse = *evidence->analysis().misuse;
        add(tr("✖ uses the freed block"), Theme::Error, misuse.at);
        add(tr("freed it"), Theme::Warning, misuse.freedAt);
        add(tr("allocates"), Theme::Muted, misuse.allocatedAt);
    } else if (const triage::Finding* finding = workspace.runs.finding()) {
        const VerdictLook look = lookOf(finding->verdict);
        for (const triage::Site& site : finding->blame) {
            add(look.glyph + ' ' + roleOfBlame(finding->verdict), look.color, site);
        }
        for (const triage::Site& site : finding->allocatedAt) {
            add(tr("allocates"), Theme::Muted, site);
        }
    }
    setRows(std::move(places));
}

void CauseModel::activate(int row) {
    workspace.navigation.goTo(*workspace.runs.shown(), instructions[row]);
}

} // namespace howdah::views
