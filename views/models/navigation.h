// Leads from a row of a table to its place, in whichever document that is.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/syntax/span.h"

#include <QByteArray>
#include <QObject>
#include <optional>

namespace howdah::views {

class Build;
class Document;
class DocumentSet;
class Selection;
struct Run;

class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(DocumentSet& documents, Build& build, Selection& selection);

    /// The span and the instruction are those of `text`, which the document may since have left.
    void goTo(Document& document, const QByteArray& text, syntax::Span span,
              ir::InstructionId instruction = 0);
    /// Goes to an instruction of a run that has its evidence.
    void goTo(const Run& run, ir::InstructionId instruction);
    /// For a span in a file that the program includes.
    void openAt(const QString& path, syntax::Span span);

Q_SIGNALS:
    /// The offset is in the current document as it is now.
    void caretRequested(uint32_t offset);
    void failed(const QString& sentence);

private:
    struct Destination {
        QByteArray text;
        syntax::Span span;
        ir::InstructionId instruction = 0;
    };

    void arrive();

    DocumentSet& documents;
    Build& build;
    Selection& selection;
    std::optional<Destination> destination; ///< Waits here until its document has compiled.
};

} // namespace howdah::views
