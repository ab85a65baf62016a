// Switches to a place's document, and selects the place once there is a snapshot of it.
#include "views/models/navigation.h"

#include "views/models/build.h"
#include "views/models/document_set.h"
#include "views/models/run.h"
#include "views/models/selection.h"

#include "views/models/wording.h"

namespace howdah::views {

Navigation::Navigation(DocumentSet& documents, Build& build, Selection& selection)
    : documents(documents), build(build), selection(selection) {
    connect(&documents, &DocumentSet::currentChanged, this, [this] { destination.reset(); });
    connect(&build, &Build::snapshotChanged, this, &Navigation::arrive);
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

void Navigation::goTo(const Run& run, ir::InstructionId instruction) {
    const Snapshot& snapshot = *run.evidence->snapshot;
    const Site* site = snapshot.site(instruction);
    if (site == nullptr || site->span.empty()) {
        Q_EMIT failed(tr("That has no place in the source."));
    } else if (site->span.file != 0) {
        openAt(toQString(snapshot.compilation().sources.file(site->span.file).path()), site->span);
    } else if (!run.document) {
        Q_EMIT failed(tr("%1 has been closed.").arg(run.name));
    } else {
        goTo(*run.document, QByteArray::fromStdString(snapshot.source().text()), site->span,
             instruction);
    }
}

void Navigation::openAt(const QString& path, syntax::Span span) {
    Document* document = documents.findByPath(path);
    if (document == nullptr) {
        QString error;
        auto opened = Document::open(path, error);
        if (!opened) {
            Q_EMIT failed(error);
            return;
        }
        document = &documents.add(std::move(opened));
    }
    goTo(*document, document->text(), {0, span.begin, span.end});
}

void Navigation::arrive() {
    if (!destination || !build.snapshot()) {
        return;
    }
    const Destination place = *std::exchange(destination, std::nullopt);
    const Snapshot& snapshot = *build.snapshot();
    const auto span = OffsetMap(viewOf(place.text), snapshot.source().text()).map(place.span);
    const Site* site = snapshot.site(place.instruction);
    if (span && site != nullptr && site->span == *span) {
        selection.setStage(std::max(selection.stage(), site->firstStage));
        selection.selectInstruction(place.instruction);
    } else if (span) {
        selection.selectSpan(*span);
    }
}

} // namespace howdah::views
