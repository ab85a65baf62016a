// Switches to a place's document, and selects the place once there is a snapshot of it.
#include "views/models/navigation.h"

#include "views/models/build.h"
#include "views/models/document_set.h"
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
        selection.selectInstruction(place.instruction);
    } else if (span) {
        selection.selectSpan(*span);
    }
}

} // namespace howdah::views
