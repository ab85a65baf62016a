// Links the pass list to the selection's stage.
#include "views/panes/pass_pane.h"

#include "views/models/stages.h"
#include "views/models/workspace.h"
#include "views/widgets/item_view.h"
#include "views/widgets/stage_delegate.h"

#include <QLabel>

namespace howdah::views {

PassPane::PassPane(Workspace& workspace)
    : Pane(workspace, "passes", tr("Passes")), list(new ItemView(workspace.stages)),
      explanation(new QLabel) {
    list->setAccessibleName(tr("Passes"));
    list->setHeaderHidden(true);
    list->setItemDelegate(new StageDelegate(workspace.theme, workspace.stages, list));
    addView(list);
    showView(list);

    explanation->setObjectName("explanation");
    explanation->setTextFormat(Qt::PlainText);
    explanation->setWordWrap(true);
    explanation->setAlignment(Qt::AlignTop);
    addBelow(explanation);

    connect(list, &ItemView::picked, this,
            [&workspace](const QModelIndex& index) { workspace.selection.setStage(index.row()); });
    connect(&workspace.selection, &Selection::stageChanged, this, &PassPane::followStage);
    followStage();
}

void PassPane::followStage() {
    const int stage = workspace.selection.stage();
    list->setCurrentIndex(workspace.stages.index(stage));
    explanation->setText(allStages()[stage].summary);
}

} // namespace howdah::views
