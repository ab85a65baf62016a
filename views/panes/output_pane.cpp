// Appends the chunks of output that the view has not yet shown.
#include "views/panes/output_pane.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/output_view.h"

namespace howdah::views {

OutputPane::OutputPane(Workspace& workspace)
    : Pane(workspace, "output", tr("Output")), view(new OutputView(workspace.theme)) {
    view->setAccessibleName(tr("Output of the program"));
    addView(view);
    nextBatch.setSingleShot(true);
    connect(&nextBatch, &QTimer::timeout, this, &OutputPane::catchUp);
    showPlaceholder(tr("Press Run (F5). What the program prints will appear here."));
    connect(&workspace.runs, &Runs::shownChanged, this, &OutputPane::restart);
    connect(&workspace.runs, &Runs::outputGrew, this, &OutputPane::catchUp);
    connect(&workspace.runs, &Runs::changed, this, &OutputPane::catchUp);
}

void OutputPane::restart() {
    view->clearOutput();
    shownChunks = 0;
    showsEnding = false;
    showView(view);

    catchUp();
}

void OutputPane::catchUp() {
    // A flood of output is shown a batch at a time, so that Stop can still be pressed.
    constexpr qsizetype batchBytes = 128 << 10;
    const Run& run = *workspace.runs.shown();
    for (qsizetype bytes = 0; shownChunks < run.output.size() && bytes < batchBytes;
         ++shownChunks) {
        const OutputChunk& chunk = run.output[shownChunks];
        view->appendOutput(viewOf(chunk.bytes),
                           chunk.stream == driver::Stream::Output ? Theme::Text : Theme::Warning);
        bytes += chunk.bytes.size();
    }
    if (shownChunks < run.output.size()) {
        nextBatch.start();
    } else if (run.record && !std::exchange(showsEnding, true)) {
        view->appendRemark(toQString(run.record->ending));
    }
}

} // namespace howdah::views
