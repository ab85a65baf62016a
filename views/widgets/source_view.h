// The editor of one document, PHP or IR, linked to the build and the selection while it is
// one of the program's files.
#pragma once

#include "compiler/syntax/span.h"
#include "views/models/build.h"
#include "views/models/latest_task.h"
#include "views/widgets/code_view.h"

namespace howdah::triage {
struct Finding;
} // namespace howdah::triage

namespace howdah::views {

class Document;
struct Workspace;

class SourceView : public CodeView {
    Q_OBJECT

public:
    /// The ranges of text that Scintilla decorates, and moves along with edits.
    enum Indicator : uint8_t { Selected = INDIC_CONTAINER, ErrorLine, WarningLine };

    SourceView(Workspace& workspace, Document& document);

    Document& document() const { return edited; }
    bool hasIndicator(Indicator indicator, int position) const;
    /// Whether the line lies on the path on which the verifier found a fault.
    bool isOnFaultPath(int line) const;
    void moveCaret(int position);
    /// Offers the completions of the name at the caret, or else shows the call that the caret is
    /// in.
    void assist();
    /// Its tab has been chosen. Unless the selection led here, the panes follow it to this file.
    void noteShown();

    void goToDefinition() override;
    QString helpAt(int position) const override;

protected:
    void paintLine(QPainter& painter, int line, QRect gutter, QRect body) override;
    QString helpInGutter(int line) const override;
    void applyTheme() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    // Null unless the document is one of the files that have compiled.
    const Build::Link* link() const;
    const Snapshot* snapshot() const;
    /// Where the caret is in the snapshot's text.
    std::optional<uint32_t> compiledCaret() const;
    const triage::Finding* blameOf(int line) const;
    /// The line's number in the snapshot's text, or 0.
    uint32_t compiledLine(int line) const;
    const Problem* faultWithPath() const;

    void noteEdit();
    void followDocument();
    void assistTyping(int character);
    bool offerCompletions(size_t shortestName, size_t shortestVariable);
    void showCallTip();
    void restyle();
    void pick();
    void followSelection(const QObject* origin);
    void underlineProblems();
    void fill(Indicator indicator, syntax::Span span, int value = 1);
    void clearAll(Indicator indicator);

    void paintCounts(QPainter& painter, uint32_t line, QRect gutter) const;
    void paintFaultPath(QPainter& painter, int line, QRect gutter, QRect body) const;

    Workspace& workspace;
    Document& edited;
    bool picksAfterCompiling = false;
    bool hasBrowsedCompletions = false;
    LatestTask styling;
};

} // namespace howdah::views
