// Switches to a place's document, and selects the place once there is a snapshot of it.
#include "views/models/navigation.h"

#include "views/models/build.h"
#include "views/models/document_set.h"
#include "views/models/php_declarations.h"
#include "views/models/program.h"
#include "views/models/run.h"
#include "views/models/selection.h"
#include "views/models/wording.h"

#include <QScopedValueRollback>

namespace howdah::views {

Navigation::Navigation(DocumentSet& documents, Program& program, Build& build, Selection& selection)
    : documents(documents), program(program), build(build), selection(selection) {
    connect(&documents, &DocumentSet::currentChanged, this, [this] {
        destination.reset();
        searching.cancel();
    });
    connect(&build, &Build::snapshotChanged, this, &Navigation::arrive);
    connect(&selection, &Selection::changed, this, [this] { follow(this->selection.span()); });
    connect(&selection, &Selection::functionChosen, this,
            [this] { follow(this->build.snapshot()->spanOfFunction(this->selection.function())); });
}

void Navigation::goTo(Document& document, const QByteArray& text, syntax::Span span,
                      ir::InstructionId instruction) {
    documents.setCurrent(&document);
    const auto offset = OffsetMap(viewOf(text), viewOf(document.text())).map(span.begin);
    if (!offset) {
        Q_EMIT failed(tr("That code has been edited since."));
        return;
    }
    Q_EMIT caretRequested(*offset);
    destination = {text, span, instruction};
    arrive();
}

void Navigation::goTo(const Snapshot& snapshot, syntax::Span span, ir::InstructionId instruction) {
    if (Document* document = showFile(snapshot, span.file)) {
        goTo(*document, QByteArray::fromStdString(snapshot.source(span.file).text()), span,
             instruction);
    }
}

void Navigation::goTo(const Run& run, ir::InstructionId instruction) {
    const Snapshot& snapshot = *run.evidence->snapshot;
    const Site* site = snapshot.site(instruction);
    if (site == nullptr || site->span.empty()) {
        Q_EMIT failed(tr("That has no place in the source."));
    } else if (!run.document) {
        Q_EMIT failed(tr("%1 has been closed.").arg(run.name));
    } else {
        program.setEntry(*run.document);
        goTo(snapshot, site->span, instruction);
    }
}

void Navigation::goToDeclaration(uint32_t file, uint32_t offset) {
    searching.start(
        [snapshot = build.snapshot(), file, offset](const driver::Cancellation&) {
            return findDeclaration(snapshot->compilation(), file, offset);
        },
        [this, snapshot = build.snapshot()](const std::optional<syntax::Span>& name) {
            if (name) {
                goTo(*snapshot, *name);
            } else {
                Q_EMIT failed(tr("The program declares nothing of that name."));
            }
        });
}

Document* Navigation::showFile(const Snapshot& snapshot, uint32_t file) {
    const QScopedValueRollback leading(leads, true);
    if (file == 0) {
        documents.setCurrent(program.entry());
        return program.entry();
    }
    QString error;
    Document* document = program.show(snapshot.source(file), error);
    if (document == nullptr) {
        Q_EMIT failed(error);
    }
    return document;
}

void Navigation::follow(const std::optional<syntax::Span>& span) {
    const Build::Link* shown = build.linkOf(documents.current());
    if (!span || (shown != nullptr && shown->file == span->file)) {
        return;
    }
    const syntax::Span place = *span;
    const Build::Link* link = build.linkOf(showFile(*build.snapshot(), place.file));
    if (const auto offset = link != nullptr ? link->edits.map(place.begin) : std::nullopt) {
        Q_EMIT caretRequested(*offset);
    }
}

void Navigation::arrive() {
    if (!destination || !build.snapshot()) {
        return;
    }
    Destination place = *std::exchange(destination, std::nullopt);
    const Build::Link* link = build.linkOf(documents.current());
    if (link == nullptr) {
        return;
    }
    place.span.file = link->file;
    const Snapshot& snapshot = *build.snapshot();
    const auto span =
        OffsetMap(viewOf(place.text), snapshot.source(link->file).text()).map(place.span);
    const Site* site = snapshot.site(place.instruction);
    if (span && site != nullptr && site->span == *span) {
        selection.setStage(std::max(selection.stage(), site->firstStage));
        selection.selectInstruction(place.instruction);
    } else if (span) {
        selection.selectSpan(*span);
    }
}

} // namespace howdah::views
