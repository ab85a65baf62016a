// Says why there is nothing to compare, when there is not.
#include "views/panes/report_pane.h"

#include "views/models/report_model.h"
#include "views/models/workspace.h"

namespace howdah::views {

ReportPane::ReportPane(Workspace& workspace)
    : TablePane(workspace, "report", tr("Report"), std::make_unique<ReportModel>(workspace), {}) {
    connect(&workspace.program, &Program::entryChanged, this, &ReportPane::explainEmptiness);
    explainEmptiness();
}

void ReportPane::explainEmptiness() {
    const Document* document = workspace.program.entry();
    setEmptySentence(
        document != nullptr && document->report
            ? tr("This report has a program, but no heap figures or output to compare with your run.")
            : tr("Paste a bug report (Ctrl+Shift+V). Its heap figures and output will be listed here, beside those of your run."));
}

} // namespace howdah::views
