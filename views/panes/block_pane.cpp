// Plots the block's count, and folds its matched pairs.
#include "views/panes/block_pane.h"

#include "views/models/block_model.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/plot.h"

#include <QAction>
#include <QLabel>

namespace howdah::views {

BlockPane::BlockPane(Workspace& workspace)
    : TablePane(
          workspace, "block", tr("Block"), std::make_unique<BlockModel>(workspace),
          tr("Run a program that leaks and choose a finding. Each event in the life of one of its blocks will be listed here.")),
      plot(new Plot(workspace.theme, tr("Count"), Theme::Accent)), folded(new QLabel) {
    auto& events = static_cast<BlockModel&>(rows());
    QAction* pairs =
        addCommand("matchedPairs", "ownership", tr("Matc&hed Retains and Releases of a Block"));
    pairs->setCheckable(true);
    addControl(folded);
    addAbove(plot);
    plotCount();
    connect(pairs, &QAction::toggled, this,
            [&events](bool isShown) { events.setFoldsPairs(!isShown); });
    connect(&events, &RowModel::modelReset, this, &BlockPane::plotCount);
}

void BlockPane::plotCount() {
    const auto& events = static_cast<BlockModel&>(rows());
    QPolygonF counts;
    for (const triage::HistoryEntry& entry : events.events().entries) {
        counts << QPointF(static_cast<double>(counts.size()), static_cast<double>(entry.count));
    }
    plot->setVisible(!counts.isEmpty());
    plot->setPoints(counts);
    const uint64_t hidden = events.foldedCount() + events.events().leftOut;
    folded->setText(hidden == 0 ? QString()
                                : counted(hidden, tr("1 event is folded away"),
                                          tr("%1 events are folded away")));
}

} // namespace howdah::views
