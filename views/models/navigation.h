// Leads from a row of a table, or from the selection, to its place in whichever file that is.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/syntax/span.h"
#include "views/models/latest_task.h"

#include <QByteArray>
#include <QObject>
#include <optional>

namespace howdah::views {

class Build;
class Document;
class DocumentSet;
class Program;
class Selection;
class Snapshot;
struct Run;

class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(DocumentSet& documents, Program& program, Build& build, Selection& selection);

    /// The span and the instruction are those of `text`, which the document may since have left.
    void goTo(Document& document, const QByteArray& text, syntax::Span span,
              ir::InstructionId instruction = 0);
    /// The snapshot may be any compilation of the current program.
    void goTo(const Snapshot& snapshot, syntax::Span span, ir::InstructionId instruction = 0);
    /// Goes to an instruction of a run that has its evidence.
    void goTo(const Run& run, ir::InstructionId instruction);
    /// Goes to the declaration of the PHP name at an offset of the build's snapshot.
    void goToDeclaration(uint32_t file, uint32_t offset);

    /// The tab is changing because something in its file was chosen, and not for its own sake.
    bool isLeading() const { return leads; }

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

    /// Null if the file cannot be opened.
    Document* showFile(const Snapshot& snapshot, uint32_t file);
    void follow(const std::optional<syntax::Span>& span);
    void arrive();

    DocumentSet& documents;
    Program& program;
    Build& build;
    Selection& selection;
    std::optional<Destination> destination; ///< Waits here until its document has compiled.
    bool leads = false;
    LatestTask searching;
};

} // namespace howdah::views
