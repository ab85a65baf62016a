// Asks for the listings that the selection and the pane's controls call for, and shows them.
#include "views/panes/stage_pane.h"

#include "views/models/availability.h"
#include "views/models/ir_copy.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/item_view.h"
#include "views/widgets/listing_view.h"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QSplitter>
#include <QStandardItemModel>

namespace howdah::views {
namespace {

// The choices in the diff's box: these two, then a row for each stage.
constexpr int noDiffChoice = 0;
constexpr int previousStageChoice = 1;
constexpr int firstStageChoice = 2;

QString titleOfLanguage(Language language) {
    switch (language) {
    case Language::Tokens:
        return StagePane::tr("Tokens");
    case Language::Tree:
        return StagePane::tr("Syntax tree");
    case Language::Ir:
        return StagePane::tr("IR");
    case Language::Llvm:
        return StagePane::tr("LLVM IR");
    case Language::Assembly:
        break;
    }
    return StagePane::tr("Machine code");
}

} // namespace

StagePane::StagePane(Workspace& workspace)
    : Pane(workspace, "stage", tr("IR")), staleness(new Banner(workspace.theme)) {
    addControls();
    addListings();
    addTree();
    addBelow(staleness);

    const Build& build = workspace.build;
    connect(&workspace.selection, &Selection::stageChanged, this, &StagePane::refresh);
    connect(&workspace.selection, &Selection::functionChanged, this, &StagePane::refresh);
    connect(&build, &Build::snapshotChanged, this, &StagePane::refresh);
    connect(&workspace.documents, &DocumentSet::currentChanged, this, [this, &workspace] {
        if (allStages()[workspace.selection.stage()].language < Language::Ir) {
            refresh(); // Tokens and trees are those of the shown file.
        }
    });
    connect(&build, &Build::listingsChanged, this, [this, &workspace] {
        if (allStages()[workspace.selection.stage()].isMachineCode()) {
            refresh();
        }
    });
    connect(&build, &Build::problemsChanged, this, [this, &build] {
        staleness->say(Theme::Warning, whyStale(build));
        if (!build.snapshot()) {
            refresh();
        }
    });
    refresh();
}

void StagePane::addControls() {
    base = new QComboBox;
    base->setObjectName("diffBase");
    base->setAccessibleName(tr("Stage to compare with"));
    base->setToolTip(tr("Compare with another stage. Instructions are matched by id."));
    base->setMaxVisibleItems(30);
    base->addItems({tr("No diff"), tr("Diff with previous pass")});
    for (const StageInfo& stage : allStages()) {
        base->addItem(tr("Diff with %1").arg(toQString(stage.name)));
    }
    addControl(base);
    connect(base, &QComboBox::currentIndexChanged, this, &StagePane::refresh);

    diff = addCommand("diff", "diff", tr("&Diff with Previous Pass"), tr("Ctrl+D"));
    sideBySide = addCommand("sideBySide", "columns", tr("Diff &Side by Side"), tr("Ctrl+Shift+D"));
    onlyOwnership =
        addCommand("onlyOwnership", "ownership", tr("&Ownership Ops Only"), tr("Ctrl+K"));
    cleanup = addCommand("cleanup", "exception", tr("Exception &Cleanup"), tr("Ctrl+Shift+K"));
    edit = addCommand("editCopy", "edit", tr("&Edit a Copy of This IR"), tr("Ctrl+E"));
    diff->setCheckable(true);
    connect(diff, &QAction::triggered, this, [this](bool isOn) {
        base->setCurrentIndex(isOn ? previousStageChoice : noDiffChoice);
    });
    connect(sideBySide, &QAction::triggered, this, [this](bool isOn) {
        if (isOn && base->currentIndex() == noDiffChoice) {
            base->setCurrentIndex(previousStageChoice);
        }
    });
    for (QAction* toggle : {sideBySide, onlyOwnership, cleanup}) {
        toggle->setCheckable(true);
        connect(toggle, &QAction::toggled, this, &StagePane::refresh);
    }
    connect(edit, &QAction::triggered, this, &StagePane::editCopy);
}

void StagePane::addListings() {
    baseView = new ListingView(workspace);
    baseView->setObjectName("baseListing");
    baseView->setAccessibleName(tr("The stage that is compared with"));
    baseView->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    mainView = new ListingView(workspace);
    mainView->setObjectName("stageListing");
    mainView->setAccessibleName(tr("The function at this stage"));
    sides = new QSplitter;
    sides->setHandleWidth(1);
    sides->setChildrenCollapsible(false);
    sides->addWidget(baseView);
    sides->addWidget(mainView);
    sides->setFocusProxy(mainView);
    baseView->hide();
    addView(sides);

    for (const auto& [leader, follower] :
         {std::pair(baseView, mainView), std::pair(mainView, baseView)}) {
        connect(leader, &ListingView::foldClicked, cleanup, &QAction::trigger);
        connect(leader->verticalScrollBar(), &QScrollBar::valueChanged, this,
                [this, other = follower](int line) {
                    if (!baseView->isHidden()) {
                        other->setFirstVisibleLine(line);
                    }
                });
    }
}

void StagePane::addTree() {
    tree = new ItemView(treeModel);
    tree->setAccessibleName(tr("Syntax tree"));
    tree->setRootIsDecorated(true);
    tree->setIndentation(14);
    tree->header()->setStretchLastSection(false);
    tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    addView(tree);
    connect(tree, &ItemView::picked, this, [this](const QModelIndex& index) {
        workspace.selection.selectSpan(treeModel.spanOf(index), tree);
    });
    connect(&workspace.selection, &Selection::changed, this, &StagePane::revealInTree);
}

Searchable* StagePane::searchTarget() const {
    return sides->isVisibleTo(this) ? mainView : Pane::searchTarget();
}

ListingRequest StagePane::requestFor(int stage) const {
    const int choice = base->currentIndex();
    int other =
        choice == previousStageChoice ? comparableStageBefore(stage) : choice - firstStageChoice;
    if (other < 0 || allStages()[other].language != allStages()[stage].language ||
        !whyUnavailable(workspace.build, other).isEmpty()) {
        other = -1;
    }
    return {workspace.build.snapshot(),
            allStages()[stage].isMachineCode() ? workspace.build.listings() : nullptr,
            stage,
            workspace.selection.function(),
            {other, sideBySide->isChecked(), cleanup->isChecked(), onlyOwnership->isChecked()},
            allStages()[stage].language == Language::Tokens ? workspace.build.shownFile() : 0};
}

/// For the stages that one key would step to.
std::vector<ListingRequest> StagePane::likelyRequests() const {
    const int stage = workspace.selection.stage();
    std::vector<ListingRequest> requests;
    for (const int next : {workspace.stages.nextChange(stage, 1), stage + 1,
                           workspace.stages.nextChange(stage, -1), stage - 1}) {
        if (next >= 0 && next < stageCount() && allStages()[next].language != Language::Tree &&
            whyUnavailable(workspace.build, next).isEmpty()) {
            requests.push_back(requestFor(next));
        }
    }
    return requests;
}

void StagePane::updateControls() {
    const int stage = workspace.selection.stage();
    const Language language = allStages()[stage].language;
    setWindowTitle(titleOfLanguage(language));
    const auto* choices = static_cast<QStandardItemModel*>(base->model());
    for (int other = 0; other < stageCount(); ++other) {
        choices->item(firstStageChoice + other)
            ->setEnabled(allStages()[other].language == language);
    }
    diff->setChecked(base->currentIndex() != noDiffChoice);
    onlyOwnership->setEnabled(language >= Language::Ir);
    cleanup->setEnabled(language == Language::Ir);
    edit->setEnabled(workspace.build.snapshot() && workspace.build.snapshot()->pass(stage));
}

void StagePane::refresh() {
    updateControls();
    listings.cancel();
    const Build& build = workspace.build;
    const int stage = workspace.selection.stage();
    if (const QString reason = whyUnavailable(build, stage); !reason.isEmpty()) {
        if (!mainView->isAwaitingUpdate(stage)) {
            showPlaceholder(reason);
        }
    } else if (allStages()[stage].language == Language::Tree) {
        showTree();
    } else {
        listings.fetch(requestFor(stage), likelyRequests(),
                       [this](const ListingPair& pair) { showListings(pair); });
    }
}

void StagePane::showListings(const ListingPair& pair) {
    const bool opensSecondSide = pair.base && baseView->isHidden();
    const QList<int> widths = opensSecondSide ? QList{width(), width()} : sides->sizes();
    showView(sides);
    baseView->hide(); // While it is hidden, neither side scrolls the other.
    mainView->setListing(pair.main);
    if (pair.base) {
        baseView->setListing(pair.base);
        baseView->setFirstVisibleLine(mainView->firstVisibleLine());
        baseView->show();
        sides->setSizes(widths);
    }
    if (pair.main->lines.empty()) {
        showPlaceholder(tr("This function has no code of its own at this stage."));
    }
}

void StagePane::showTree() {
    constexpr int mostStatementsToExpand = 100;
    showView(tree);
    if (treeModel.setSnapshot(workspace.build.snapshot(), workspace.build.shownFile()) &&
        treeModel.rowCount() <= mostStatementsToExpand) {
        tree->expandToDepth(2);
    }
    revealInTree(nullptr);
}

void StagePane::revealInTree(const QObject* origin) {
    const auto& span = workspace.selection.span();
    if (origin != tree && span && tree->isVisibleTo(this)) {
        const QModelIndex node = treeModel.find(*span);
        tree->setCurrentIndex(node);
        tree->scrollTo(node);
    }
}

void StagePane::editCopy() {
    const Selection& selection = workspace.selection;
    copying.start(
        [snapshot = workspace.build.snapshot(), stage = selection.stage(),
         function = selection.function(),
         instruction = selection.instruction()](const driver::Cancellation&) {
            return copyIr(*snapshot, stage, function, instruction);
        },
        [this](const IrCopy& copy) {
            Document& document =
                workspace.documents.add(std::make_unique<Document>(copy.name, copy.text));
            workspace.navigation.goTo(document, copy.text, copy.place);
        });
}

} // namespace howdah::views
