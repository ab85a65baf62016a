// Keeps the tabs in step with the documents, and shows the verifier's verdict on edited IR.
#include "views/panes/source_pane.h"

#include "views/models/availability.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/document_tabs.h"
#include "views/widgets/source_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>

namespace howdah::views {

SourcePane::SourcePane(Workspace& workspace)
    : Pane(workspace, "source", tr("Source")), tabs(new DocumentTabs(workspace.theme)),
      verdict(new Banner(workspace.theme)) {
    auto* row = static_cast<QBoxLayout*>(header()->layout());
    row->setContentsMargins(0, 0, 0, 1);
    row->addWidget(tabs, 1);
    setTabbed(true);
    addBelow(verdict);
    addTabCommands();

    DocumentSet& documents = workspace.documents;
    connect(&documents, &DocumentSet::added, this, &SourcePane::add);
    connect(&documents, &DocumentSet::closing, this, &SourcePane::remove);
    connect(&documents, &DocumentSet::currentChanged, this, &SourcePane::showCurrent);
    connect(tabs, &DocumentTabs::chosen, this,
            [this, &documents](int index) { documents.setCurrent(&editors[index]->document()); });
    connect(tabs, &DocumentTabs::closeRequested, this, &SourcePane::requestClosing);
    connect(&workspace.build, &Build::problemsChanged, this, &SourcePane::reportVerifier);
    connect(&workspace.build, &Build::problemsChanged, this, &SourcePane::labelTabs);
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

void SourcePane::addTabCommands() {
    const auto addStep = [this](const char* name, const QString& text,
                                const QList<QKeySequence>& keys, int step) {
        QAction* command = addMenuCommand(name, text, {});
        command->setShortcuts(keys);
        connect(command, &QAction::triggered, this, [this, step] {
            const qsizetype next = indexOf(workspace.documents.current()) + editors.size() + step;
            workspace.documents.setCurrent(&editors[next % editors.size()]->document());
        });
    };
    addStep("nextTab", tr("&Next Tab"), {tr("Ctrl+PgDown"), tr("Ctrl+Tab")}, 1);
    addStep("previousTab", tr("&Previous Tab"), {tr("Ctrl+PgUp"), tr("Ctrl+Shift+Tab")}, -1);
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
    tabs->append(document->name());
    labelTabs();
    for (const auto signal : {&Document::textChanged, &Document::saved}) {
        connect(document, signal, this, &SourcePane::labelTabs);
    }
}

/// Queued, because closing deletes the button that asked for it.
void SourcePane::requestClosing(int index) {
    Document* document = &editors[index]->document();
    QMetaObject::invokeMethod(
        document, [this, document] { Q_EMIT closeRequested(document); }, Qt::QueuedConnection);
}

void SourcePane::remove(Document* document) {
    const int index = indexOf(document);
    tabs->remove(index);
    delete editors.takeAt(index);
    labelTabs();
}

void SourcePane::showCurrent() {
    if (editor() == nullptr) {
        showPlaceholder(tr("Open a PHP file, or choose an example from the File menu."));
        return;
    }
    tabs->setCurrent(indexOf(workspace.documents.current()));
    // A pane that leads from file to file keeps the keys, so that its next row is an arrow away.
    const bool takesFocus =
        !workspace.navigation.isLeading() || isAncestorOf(window()->focusWidget());
    showView(editor());
    if (takesFocus) {
        editor()->setFocus();
    }
    editor()->noteShown();
}

/// Libraries repeat names such as autoload.php, so namesakes get their folder too.
QString SourcePane::titleOf(const Document& document) const {
    const QString path = document.unpacked.origin ? document.unpacked.path : document.path();
    const bool hasNamesake = std::ranges::any_of(editors, [&](const SourceView* other) {
        return &other->document() != &document && other->document().name() == document.name();
    });
    return hasNamesake && !path.isEmpty() ? QFileInfo(path).dir().dirName() + '/' + document.name()
                                          : document.name();
}

void SourcePane::labelTabs() {
    const Document* entry = workspace.program.entry();
    const bool hasOtherFiles =
        workspace.build.attempt() && workspace.build.attempt()->fileCount() > 1;
    for (int index = 0; index < editors.size(); ++index) {
        const Document& document = editors[index]->document();
        QString title = titleOf(document) + (document.isModified() ? " •" : "");
        QString role;
        if (&document == entry && hasOtherFiles) {
            title.prepend("▸ ");
            role = tr("The entry file, where the program starts.");
        } else if (&document != entry && workspace.build.linkOf(&document) != nullptr) {
            role = tr("Part of the program that starts in %1.").arg(entry->name());
        }
        tabs->setLabel(index, title, literally((document.path() + '\n' + role).trimmed()));
    }
}

void SourcePane::reportVerifier() {
    const Build& build = workspace.build;
    const Document* document = workspace.program.entry();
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
    const Build::Link* link = workspace.build.linkOf(workspace.documents.current());
    const bool isShown = span && link != nullptr && link->file == span->file;
    if (const auto offset = isShown ? link->edits.map(span->begin) : std::nullopt) {
        editor()->revealLine(editor()->lineOf(static_cast<int>(*offset)));
    }
}

} // namespace howdah::views
