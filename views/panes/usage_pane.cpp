// Feeds the plots from the run's samples.
#include "views/panes/usage_pane.h"

#include "views/models/workspace.h"
#include "views/widgets/plot.h"

#include <QVBoxLayout>

namespace howdah::views {

UsagePane::UsagePane(Workspace& workspace)
    : Pane(workspace, "usage", tr("Usage")), plots(new QWidget),
      blocks(new Plot(workspace.theme, tr("Live blocks"), Theme::Accent)),
      bytes(new Plot(workspace.theme, tr("Live bytes"), Theme::Move)) {
    auto* stack = new QVBoxLayout(plots);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    stack->addWidget(blocks);
    stack->addWidget(bytes);
    addView(plots);
    connect(&workspace.runs, &Runs::shownChanged, this, &UsagePane::refresh);
    connect(&workspace.runs, &Runs::changed, this, &UsagePane::refresh);
    refresh();
}

void UsagePane::refresh() {
    const Evidence* evidence = workspace.runs.evidence();
    if (evidence == nullptr || evidence->analysis().usage.empty()) {
        showPlaceholder(
            tr("Press Run (F5). The live blocks and bytes over the run will be plotted here."));
        return;
    }
    QPolygonF blockPoints;
    QPolygonF bytePoints;
    for (const triage::UsageSample& sample : evidence->analysis().usage) {
        const auto event = static_cast<double>(sample.event);
        blockPoints << QPointF(event, static_cast<double>(sample.blocks));
        bytePoints << QPointF(event, static_cast<double>(sample.bytes));
    }
    blocks->setPoints(blockPoints);
    bytes->setPoints(bytePoints);
    showView(plots);
}

} // namespace howdah::views
