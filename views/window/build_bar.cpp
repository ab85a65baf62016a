// Links the tool bar's controls to the runs, the selection and the build.
#include "views/window/build_bar.h"

#include "views/models/stages.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/panes/pane.h"
#include "views/widgets/function_picker.h"
#include "views/widgets/icons.h"
#include "views/window/commands.h"
#include "views/window/run_settings_dialog.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace howdah::views {

BuildBar::BuildBar(QWidget& window, Workspace& workspace)
    : QToolBar(tr("Build"), &window), workspace(workspace),
      commands(new QMenu(tr("&Build"), &window)) {
    setObjectName("mainToolBar");
    setMovable(false);
    setIconSize({16, 16});
    toggleViewAction()->setVisible(false);
    addRunControls();
    addSeparator();
    addPassControls();
    addFunctionPicker();
    addSeparator();
    addCodeOptions();
    for (QAction* command : commands->actions()) {
        command->setToolTip(toolTipOf(*command));
        command->setIconVisibleInMenu(false);
    }
    showRunState();
}

QComboBox* BuildBar::addChoice(const char* name, const QString& description) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(description);
    box->setToolTip(description);
    box->setMaxVisibleItems(25);
    addWidget(box);
    return box;
}

void BuildBar::addRunControls() {
    Runs& runs = workspace.runs;
    run = addCommand(*commands, "run", tr("&Run"), {}, [&runs] { runs.start(); });
    run->setShortcuts({tr("F5"), tr("Ctrl+R")});
    run->setIcon(themedIcon(workspace.theme, "run", Theme::Good));
    runAnyway = addCommand(*commands, "runAnyway", tr("Run Anyway, &Without the Verifier"),
                           tr("Ctrl+F5"), [&runs] { runs.start(Runs::Verify::No); });
    stop = addCommand(*commands, "stop", tr("&Stop"), tr("Shift+F5"), [&runs] { runs.stop(); });
    stop->setIcon(themedIcon(workspace.theme, "stop", Theme::Error));
    addCommand(*commands, "runSettings", tr("Run Se&ttings…"), {},
               [this, &runs] { editRunSettings(*window(), runs.settings); });
    for (QAction* command : {run, stop}) {
        addAction(command);
        static_cast<QToolButton*>(widgetForAction(command))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    connect(&runs, &Runs::changed, this, &BuildBar::showRunState);
    connect(&workspace.program, &Program::entryChanged, this, &BuildBar::showRunState);
}

void BuildBar::addPassControls() {
    Selection& selection = workspace.selection;
    const auto toChange = [this, &selection](int direction) {
        return [this, &selection, direction] {
            selection.setStage(workspace.stages.nextChange(selection.stage(), direction));
        };
    };
    commands->addSeparator();
    QAction* previous = addCommand(*commands, "previousChange",
                                   tr("&Previous Pass That Changed It"), tr("F7"), toChange(-1));
    QAction* next = addCommand(*commands, "nextChange", tr("&Next Pass That Changed It"), tr("F8"),
                               toChange(1));
    addCommand(*commands, "previousStage", tr("Pre&vious Pass"), tr("Shift+F7"),
               [&selection] { selection.setStage(selection.stage() - 1); });
    addCommand(*commands, "nextStage", tr("Ne&xt Pass"), tr("Shift+F8"),
               [&selection] { selection.setStage(selection.stage() + 1); });
    previous->setIcon(themedIcon(workspace.theme, "previous"));
    next->setIcon(themedIcon(workspace.theme, "next"));

    addWidget(new QLabel(tr("Pass")));
    addAction(previous);
    QComboBox* stages = addChoice("stagePicker", tr("The pass whose result is shown"));
    addAction(next);
    for (const StageInfo& stage : allStages()) {
        stages->addItem(toQString(stage.name));
    }
    stages->setCurrentIndex(selection.stage());
    connect(stages, &QComboBox::activated, &selection, &Selection::setStage);
    connect(&selection, &Selection::stageChanged, stages,
            [stages, &selection] { stages->setCurrentIndex(selection.stage()); });
}

void BuildBar::addFunctionPicker() {
    addSeparator();
    addWidget(new QLabel(tr("Function")));
    auto* functions = new FunctionPicker(workspace);
    addWidget(functions);
    addCommand(*commands, "pickFunction", tr("Choose &Function…"), tr("Ctrl+P"),
               [functions] { functions->beginSearch(); });
}

void BuildBar::addCodeOptions() {
    optimization = addChoice("optimization", tr("How much LLVM optimizes"));
    optimization->addItems({"-O0", "-O2"});
    target = addChoice("target", tr("The machine that the code is for"));
    for (const backend::TargetInfo& info : backend::allTargets()) {
        target->addItem(toQString(info.label), static_cast<int>(info.target));
    }
    obstacle = new QLabel;
    obstacle->setObjectName("runObstacle");
    obstacle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(obstacle);

    const auto showOptions = [this] {
        const backend::CodeOptions& options = workspace.build.codeOptions();
        optimization->setCurrentIndex(static_cast<int>(options.optimization));
        target->setCurrentIndex(target->findData(static_cast<int>(options.target)));
        showRunState();
    };
    showOptions();
    connect(&workspace.build, &Build::optionsChanged, this, showOptions);
    connect(optimization, &QComboBox::activated, this, &BuildBar::chooseCodeOptions);
    connect(target, &QComboBox::activated, this, &BuildBar::chooseCodeOptions);
}

void BuildBar::showRunState() {
    const QString reason = workspace.runs.obstacle();
    run->setEnabled(reason.isEmpty());
    run->setToolTip(reason.isEmpty() ? literally(tr("Build and run %1 with a heap trace (F5)")
                                                     .arg(workspace.program.entry()->name()))
                                     : reason);
    runAnyway->setEnabled(reason.isEmpty());
    stop->setEnabled(workspace.runs.isRunning());
    obstacle->setText(workspace.runs.isRunning() ? QString() : reason);
    obstacle->setToolTip(obstacle->text());
}

void BuildBar::chooseCodeOptions() {
    backend::CodeOptions options = workspace.build.codeOptions();
    options.optimization = static_cast<backend::Optimization>(optimization->currentIndex());
    options.target = static_cast<backend::Target>(target->currentData().toInt());
    workspace.build.setCodeOptions(options);
}

} // namespace howdah::views
