// Chooses the summary's sentence and tone.
#include "views/panes/leaks_pane.h"

#include "views/models/leak_model.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"

namespace howdah::views {
namespace {

Theme::Color toneOfRun(const Run& run) {
    const driver::HeapSummary* heap = run.heap();
    if (heap == nullptr) {
        return run.result ? Theme::Warning : Theme::Muted;
    }
    if (heap->isClean()) {
        return Theme::Good;
    }
    return heap->lostBlocks > 0 || !heap->misuse.empty() ? Theme::Error : Theme::Warning;
}

} // namespace

LeaksPane::LeaksPane(Workspace& workspace)
    : TablePane(
          workspace, "leaks", tr("Leaks"), std::make_unique<LeakModel>(workspace),
          tr("Press Run (F5). The blocks that the program leaves behind will be listed here, with the lines that allocated them.")),
      summary(new Banner(workspace.theme)) {
    addAbove(summary);
    countRowsInTitle();
    connect(&workspace.runs, &Runs::shownChanged, this, &LeaksPane::summarize);
    connect(&workspace.runs, &Runs::changed, this, &LeaksPane::summarize);
    connect(&workspace.runs, &Runs::changed, this, &Pane::wantsAttention);
}

void LeaksPane::summarize() {
    const Run& run = *workspace.runs.shown();
    summary->say(
        toneOfRun(run),
        tr("Run %1, %2. %3").arg(QString::number(run.number), run.name, run.leakSentence()));
    const driver::HeapSummary* heap = run.heap();
    if (heap == nullptr || !heap->isClean()) {
        setEmptySentence(tr("Leaked blocks are listed here when a program runs to its end."));
        return;
    }
    setEmptySentence(
        tr("At its peak the heap held %L1 bytes.\nTo see a leak, run File › Examples › A cycle that leaks.")
            .arg(heap->peakLiveBytes));
}

} // namespace howdah::views
