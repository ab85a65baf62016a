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
    Q_EMIT wantsAttention();
    catchUp();
}

void OutputPane::catchUp() {
    const Run& run = *workspace.runs.shown();
    for (; shownChunks < run.output.size(); ++shownChunks) {
        const OutputChunk& chunk = run.output[shownChunks];
        view->appendOutput(viewOf(chunk.bytes),
                           chunk.stream == driver::Stream::Output ? Theme::Text : Theme::Warning);
    }
    if (run.result && !std::exchange(showsEnding, true)) {
        view->appendRemark(toQString(run.result->sentence()));
    }
}

} // namespace howdah::views
