// Chooses what the shown run is compared with.
#include "views/panes/compare_pane.h"

#include "views/models/comparison_model.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"

#include <QAction>
#include <QComboBox>
#include <QPushButton>

namespace howdah::views {

ComparePane::ComparePane(Workspace& workspace)
    : TablePane(workspace, "compare", tr("Compare"), std::make_unique<ComparisonModel>(workspace),
                {}),
      other(new QComboBox), summary(new Banner(workspace.theme)) {
    other->setObjectName("comparedRun");
    other->setAccessibleName(tr("Run to compare with"));
    other->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addControl(other);
    QAction* php = addMenuCommand("compareWithPhp", tr("Compare Output with PHP"), {});
    auto* button = new QPushButton(php->text());
    connect(button, &QPushButton::clicked, php, &QAction::trigger);
    addControl(button);
    addAbove(summary);

    connect(other, &QComboBox::activated, this, &ComparePane::compare);
    connect(php, &QAction::triggered, this, [this] {
        comparison().compareWithPhp();
        Q_EMIT wantsAttention();
    });
    connect(&workspace.runs, &Runs::changed, this, &ComparePane::listRuns);
    connect(&workspace.runs, &Runs::shownChanged, this, &ComparePane::compare);
    connect(&comparison(), &RowModel::modelReset, this, [this] {
        const QString& sentence = comparison().sentence();
        summary->say(Theme::Muted, sentence);
        setEmptySentence(
            sentence.isEmpty()
                ? tr("Run, change something, and run again. What was fixed and what is new will be listed here.")
                : QString());
    });
    listRuns();
}

ComparisonModel& ComparePane::comparison() const {
    return static_cast<ComparisonModel&>(rows());
}

void ComparePane::listRuns() {
    const QVariant chosen = other->currentData();
    other->clear();
    other->addItem(tr("With the run before"), 0);
    for (const Run& run : workspace.runs.all()) {
        other->addItem(tr("With run %1").arg(run.number), run.number);
    }
    other->setCurrentIndex(std::max(0, other->findData(chosen)));
    compare();
}

void ComparePane::compare() {
    comparison().compareWithRun(other->currentData().toInt());
}

} // namespace howdah::views
