// Keeps the tabs in step with the documents, and shows the verifier's verdict on edited IR.
#include "views/panes/source_pane.h"

#include "views/models/availability.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/icons.h"
#include "views/widgets/source_view.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QToolButton>

namespace howdah::views {

SourcePane::SourcePane(Workspace& workspace)
    : Pane(workspace, "source", tr("Source")), tabs(new QTabBar),
      verdict(new Banner(workspace.theme)) {
    tabs->setAccessibleName(tr("Documents"));
    tabs->setExpanding(false);
    tabs->setElideMode(Qt::ElideMiddle);
    tabs->setFocusPolicy(Qt::TabFocus);
    auto* row = static_cast<QBoxLayout*>(header()->layout());
    row->setContentsMargins(0, 0, 0, 1);
    row->addWidget(tabs, 1);
    setTabbed(true);
    addBelow(verdict);

    DocumentSet& documents = workspace.documents;
    connect(&documents, &DocumentSet::added, this, &SourcePane::add);
    connect(&documents, &DocumentSet::closing, this, &SourcePane::remove);
    connect(&documents, &DocumentSet::currentChanged, this, &SourcePane::showCurrent);
    connect(tabs, &QTabBar::currentChanged, this,
            [this, &documents](int index) { documents.setCurrent(&editors[index]->document()); });
    connect(&workspace.build, &Build::problemsChanged, this, &SourcePane::reportVerifier);
    connect(&workspace.selection, &Selection::functionChosen, this, &SourcePane::revealFunction);
    connect(&workspace.navigation, &Navigation::caretRequested, this,
            [this](uint32_t offset) { editor()->moveCaret(static_cast<int>(offset)); });
    connect(verdict, &Banner::buttonClicked, this, [this, &workspace] {
        if (offersRun) {
            workspace.runs.start(Runs::Verify::No);
        } else {
            workspace.build.removeFaults();
        }
    });
}

SourceView* SourcePane::editor() const {
    return editors.value(indexOf(workspace.documents.current()));
}

int SourcePane::indexOf(const Document* document) const {
    for (int index = 0; index < editors.size(); ++index) {
        if (&editors[index]->document() == document) {
            return index;
        }
    }
    return -1;
}

void SourcePane::add(Document* document) {
    editors << new SourceView(workspace, *document);
    addView(editors.back());

    auto* close = new QToolButton;
    close->setIcon(themedIcon(workspace.theme, "close", Theme::Muted));
    close->setIconSize({12, 12});
    close->setFixedSize(16, 16);
    close->setFocusPolicy(Qt::NoFocus);
    close->setAccessibleName(tr("Close %1").arg(document->name()));
    // Queued, because closing deletes the button.
    connect(
        close, &QToolButton::clicked, document,
        [this, document] { Q_EMIT closeRequested(document); }, Qt::QueuedConnection);

    const QSignalBlocker quiet(tabs);
    tabs->setTabButton(tabs->addTab({}), QTabBar::RightSide, close);
    labelTab(*document);
    for (const auto signal : {&Document::textChanged, &Document::saved}) {
        connect(document, signal, this, [this, document] { labelTab(*document); });
    }
}

void SourcePane::remove(Document* document) {
    const int index = indexOf(document);
    const QSignalBlocker quiet(tabs);
    tabs->removeTab(index);
    delete editors.takeAt(index);
}

void SourcePane::showCurrent() {
    if (editor() == nullptr) {
        showPlaceholder(tr("Open a PHP file, or choose an example from the File menu."));
        return;
    }
    const QSignalBlocker quiet(tabs);
    tabs->setCurrentIndex(indexOf(workspace.documents.current()));
    showView(editor());
    editor()->setFocus();
}

void SourcePane::labelTab(const Document& document) {
    const QString name = QString(document.name()).replace('&', "&&");
    tabs->setTabText(indexOf(&document), document.isModified() ? name + " •" : name);
    tabs->setTabToolTip(indexOf(&document), literally(document.path()));
}

void SourcePane::reportVerifier() {
    const Build& build = workspace.build;
    const Document* document = workspace.documents.current();
    offersRun = false;
    if (const QString faults = describeFaults(build); !faults.isEmpty()) {
        verdict->say(Theme::Warning, faults, tr("Remove"));
    } else if (document == nullptr || !document->isIr() ||
               (!build.snapshot() && !build.isStale())) {
        verdict->say(Theme::Muted, {});
    } else if (build.problems().empty()) {
        verdict->say(Theme::Good,
                     tr("The verifier accepts this IR. Delete a release to see it object."));
    } else {
        const Problem& problem = build.problems().front();
        offersRun = true;
        verdict->say(Theme::Error, tr("Line %1: %2").arg(problem.line).arg(problem.message),
                     build.isStale() ? QString() : tr("Run anyway"));
    }
}

void SourcePane::revealFunction() {
    const auto span = workspace.build.snapshot()->spanOfFunction(workspace.selection.function());
    if (const auto offset =
            span ? workspace.build.editsSinceSnapshot().map(span->begin) : std::nullopt) {
        editor()->revealLine(editor()->lineOf(static_cast<int>(*offset)));
    }
}

} // namespace howdah::views
