// Words the summary, and says what the empty table means.
#include "views/panes/leaks_pane.h"

#include "views/models/finding_model.h"
#include "views/models/leak_model.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/sentence_list.h"

namespace howdah::views {
namespace {

/// The limit or the fatal error that ended the run, if any. Output seldom has the width for it.
QString describeEarlyEnd(const Run& run) {
    using enum driver::RunResult::Ending;
    const driver::RunResult& result = run.evidence->investigation.run;
    if (result.ending == TimeLimit || result.ending == OutputLimit) {
        return LeaksPane::tr("%1 Edit › Preferences sets the limits.")
            .arg(toQString(result.sentence()));
    }
    constexpr size_t longest = 300;
    const std::string_view output = run.record->output;
    const size_t error = std::min(output.rfind("\nFatal error: "), output.rfind("\nParse error: "));
    if (result.status == 0 || error == output.npos) {
        return {};
    }
    return toQString(output.substr(error + 1, longest)).section('\n', 0, 0);
}

QString whyNoLeakSites(const Run& run) {
    if (!run.record) {
        return {};
    }
    if (!run.evidence) {
        return LeaksPane::tr("Run the program again to see its blocks.");
    }
    if (QString cause = describeEarlyEnd(run); !cause.isEmpty()) {
        return cause;
    }
    const driver::HeapSummary* heap = run.evidence->heap();
    if (heap == nullptr || !heap->isClean() || !run.evidence->analysis().caveat.empty()) {
        return LeaksPane::tr("Leaked blocks are listed here when a program runs to its end.");
    }
    if (!run.record->findings.empty()) {
        return LeaksPane::tr(
            "Every block was freed at the end, when the globals and statics were released.");
    }
    return LeaksPane::tr("To see a leak, run File › Examples › A cycle that leaks.");
}

} // namespace

LeaksPane::LeaksPane(Workspace& workspace)
    : TablePane(
          workspace, "leaks", tr("Leaks"), std::make_unique<LeakModel>(workspace),
          tr("Press Run (F5). The blocks that the program leaves behind will be listed here, with the lines that allocated them.")),
      summary(new Banner(workspace.theme)), savings(new Banner(workspace.theme)) {
    auto* sentences = new FindingModel(workspace);
    sentences->setParent(this);
    findings = new SentenceList(*sentences);
    findings->setAccessibleName(tr("Findings"));
    findings->setCursor(Qt::PointingHandCursor);
    addAbove(summary);
    addAbove(findings);
    addBelow(savings);
    savings->setObjectName("savings");
    connect(savings, &Banner::buttonClicked, &workspace.savings, &SavingsMeter::measure);
    connect(&workspace.savings, &SavingsMeter::changed, this, &LeaksPane::showSavings);
    connect(findings, &SentenceList::picked, sentences, &FindingModel::activate);
    connect(summary, &Banner::buttonClicked, this, &LeaksPane::triageRequested);
    connect(&workspace.runs, &Runs::shownChanged, this, &LeaksPane::showSummary);
    connect(&workspace.runs, &Runs::changed, this, &LeaksPane::showSummary);
    connect(&workspace.runs, &Runs::changed, this, &Pane::wantsAttention);
    connect(&workspace.documents, &DocumentSet::currentChanged, this, &LeaksPane::showSummary);
}

void LeaksPane::showSavings() {
    savings->say(Theme::Muted, workspace.savings.sentence(),
                 workspace.savings.canMeasure() ? tr("Run and count") : QString());
}

void LeaksPane::showSummary() {
    if (workspace.runs.shown() == nullptr) {
        return;
    }
    const Run& run = *workspace.runs.shown();
    const bool hasCause =
        run.evidence && (run.evidence->analysis().misuse || !run.record->findings.empty());
    const Document* document = workspace.documents.current();
    const QString title = document == nullptr || document->name() == run.name
                              ? tr("Run %1").arg(run.number)
                              : tr("Run %1 of %2").arg(run.number).arg(run.name);
    summary->say(run.tone,
                 tr("%1: %2").arg(title, run.record ? withGroupedAmounts(run.record->summary)
                                                    : tr("running…")),
                 hasCause ? tr("Show the cause") : QString());
    setEmptySentence(whyNoLeakSites(run));
}

} // namespace howdah::views
