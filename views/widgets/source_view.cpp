// Keeps a document, its colours, its underlines and the selection in step with the editor.
#include "views/widgets/source_view.h"

#include "views/models/completion.h"
#include "views/models/help.h"
#include "views/models/styling.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <algorithm>

namespace howdah::views {
namespace {

QsciScintilla::EolMode lineEndingOf(const QByteArray& text) {
    const qsizetype newline = text.indexOf('\n');
    if (newline < 0) {
        return text.contains('\r') ? QsciScintilla::EolMac : QsciScintilla::EolUnix;
    }
    return newline > 0 && text[newline - 1] == '\r' ? QsciScintilla::EolWindows
                                                    : QsciScintilla::EolUnix;
}

} // namespace

SourceView::SourceView(Workspace& workspace, Document& document)
    : CodeView(workspace.theme), workspace(workspace), edited(document) {
    setAccessibleName(tr("Source of %1").arg(document.name()));
    setLineNumbersShown(true);
    setGutterColumns(document.isIr() ? 5 : 7.5);
    setAutoIndent(true);
    setBackspaceUnindents(true);
    setIndentationsUseTabs(document.text().contains("\n\t"));
    setBraceMatching(StrictBraceMatch);
    setEolMode(lineEndingOf(document.text()));
    appendBytes(viewOf(document.text()));
    send(SCI_EMPTYUNDOBUFFER);
    SourceView::applyTheme();
    restyle();
    underlineProblems();

    connect(this, &QsciScintilla::textChanged, this, &SourceView::noteEdit);
    connect(&workspace.marks, &RunMarks::changed, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, &SourceView::assistTyping);
    connect(&document, &Document::textChanged, this, &SourceView::followDocument);
    connect(this, &CodeView::picked, this, &SourceView::pick);
    connect(&document, &Document::saved, this, &SourceView::restyle);
    connect(&workspace.selection, &Selection::changed, this, &SourceView::followSelection);
    connect(&workspace.selection, &Selection::stageChanged, viewport(),
            qOverload<>(&QWidget::update));
    connect(&workspace.build, &Build::problemsChanged, this, &SourceView::underlineProblems);
    connect(&workspace.build, &Build::snapshotChanged, this, [this] {
        if (snapshot() != nullptr && std::exchange(picksAfterCompiling, false) &&
            this->workspace.documents.current() == &edited) {
            pick();
        }
    });
}

const Build::Link* SourceView::link() const {
    return workspace.build.linkOf(&edited);
}

const Snapshot* SourceView::snapshot() const {
    return link() != nullptr ? workspace.build.snapshot().get() : nullptr;
}

uint32_t SourceView::compiledLine(int line) const {
    const auto start = static_cast<uint32_t>(startOf(line));
    const auto offset = link() != nullptr ? link()->edits.reversed().map(start) : std::nullopt;
    return offset ? snapshot()->source(link()->file).line(*offset) : 0;
}

std::optional<uint32_t> SourceView::compiledCaret() const {
    return link() != nullptr ? link()->edits.reversed().map(static_cast<uint32_t>(caret()))
                             : std::nullopt;
}

void SourceView::noteShown() {
    const bool isLed = workspace.navigation.isLeading();
    if (link() != nullptr && !isLed) {
        workspace.selection.enterFile(link()->file, compiledCaret().value_or(0));
    }
    followSelection(isLed ? nullptr : this);
}

void SourceView::goToDefinition() {
    if (edited.isIr()) {
        CodeView::goToDefinition();
    } else if (const std::optional<uint32_t> offset = compiledCaret()) {
        workspace.navigation.goToDeclaration(link()->file, *offset);
    }
}

void SourceView::moveCaret(int position) {
    revealLine(lineOf(position));
    send(SCI_GOTOPOS, position);
}

void SourceView::noteEdit() {
    const std::string_view text = bytes();
    edited.setText(QByteArray(text.data(), std::ssize(text)));
    picksAfterCompiling = true;
    restyle();
}

/// The document's text can be set from elsewhere, as when its file is reloaded.
void SourceView::followDocument() {
    const QByteArray text = edited.text();
    if (bytes() == viewOf(text)) {
        return;
    }
    const QSignalBlocker quiet(this);
    replaceBytes(text);
    setEolMode(lineEndingOf(text));
    restyle();
}

void SourceView::restyle() {
    if (edited.isSuspect) {
        return; // The lexer may be what crashed.
    }
    styling.start(
        [text = edited.text(), isIr = edited.isIr()](const driver::Cancellation&) {
            return isIr ? styleListing(viewOf(QByteArray(text).replace('\r', '\n')), Language::Ir)
                        : stylePhp(viewOf(text));
        },
        [this](const std::string& styles) { applyStyles(0, styles); });
}

void SourceView::pick() {
    if (snapshot() == nullptr) {
        picksAfterCompiling = true;
        return;
    }
    const syntax::Span range{link()->file, static_cast<uint32_t>(send(SCI_GETSELECTIONSTART)),
                             static_cast<uint32_t>(send(SCI_GETSELECTIONEND))};
    const auto compiled = link()->edits.reversed().map(range);
    if (!compiled) {
        workspace.selection.clear();
    } else if (range.empty() ||
               snapshot()->siteAt(range.file, compiled->begin).span.contains(*compiled)) {
        workspace.selection.selectOffset(range.file, compiled->begin, this);
    } else {
        workspace.selection.selectSpan(*compiled, this);
    }
}

void SourceView::followSelection(const QObject* origin) {
    clearAll(Selected);
    viewport()->update();
    const auto& selected = workspace.selection.span();
    if (snapshot() == nullptr || !selected || selected->file != link()->file) {
        return;
    }
    if (const auto span = link()->edits.map(*selected)) {
        fill(Selected, *span);
        if (origin != this) {
            revealLine(lineOf(static_cast<int>(span->begin)));
        }
    }
}

void SourceView::underlineProblems() {
    clearAll(ErrorLine);
    clearAll(WarningLine);
    viewport()->update();
    if (!workspace.program.contains(edited)) {
        return;
    }
    const bool isEntry = workspace.program.entry() == &edited;
    const QString path = toQString(compiledPathOf(edited));
    int number = 0;
    for (const Problem& problem : workspace.build.problems()) {
        ++number;
        syntax::Span span = problem.span;
        if (span.empty()) {
            // As at the end of the file: underline the last character that can be seen.
            const size_t visible = bytes().find_last_not_of(" \t\r\n", span.begin);
            span.begin = visible == std::string_view::npos ? 0 : static_cast<uint32_t>(visible);
            span.end = span.begin + 1;
        }
        if (isEntry ? span.file == 0 : problem.path == path) {
            fill(problem.isError ? ErrorLine : WarningLine, span, number);
        }
    }
}

void SourceView::fill(Indicator indicator, syntax::Span span, int value) {
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_SETINDICATORVALUE, value);
    send(SCI_INDICATORFILLRANGE, span.begin, std::min<long>(span.end, length()) - span.begin);
}

void SourceView::clearAll(Indicator indicator) {
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_INDICATORCLEARRANGE, 0, length());
}

bool SourceView::hasIndicator(Indicator indicator, int position) const {
    return send(SCI_INDICATORVALUEAT, indicator, position) != 0;
}

QString SourceView::helpAt(int position) const {
    const auto& problems = workspace.build.problems();
    for (const Indicator indicator : {ErrorLine, WarningLine}) {
        const long number = send(SCI_INDICATORVALUEAT, indicator, position);
        if (number > 0 && number <= std::ssize(problems)) {
            return literally(problems[number - 1].message);
        }
    }
    const int line = lineOf(position);
    if (edited.isIr()) {
        return helpForWord(bytesOfLine(line), position - startOf(line), Language::Ir);
    }
    const long end = send(SCI_WORDENDPOSITION, position, true);
    return bytes().substr(end).starts_with('(') ? literally(signatureOf(nameBefore(bytes(), end)))
                                                : QString();
}

void SourceView::applyTheme() {
    CodeView::applyTheme();
    setCallTipsBackgroundColor(theme.color(Theme::Raised));
    setCallTipsForegroundColor(theme.color(Theme::Text));
    send(SCI_INDICSETSTYLE, Selected, INDIC_FULLBOX);
    send(SCI_INDICSETUNDER, Selected, true);
    send(SCI_INDICSETALPHA, Selected, 56);
    send(SCI_INDICSETOUTLINEALPHA, Selected, 170);
    SendScintilla(SCI_INDICSETFORE, Selected, theme.color(Theme::Accent));
    for (const auto& [indicator, color] :
         {std::pair(ErrorLine, Theme::Error), std::pair(WarningLine, Theme::Warning)}) {
        send(SCI_INDICSETSTYLE, indicator, INDIC_SQUIGGLE);
        SendScintilla(SCI_INDICSETFORE, indicator, theme.color(color));
    }
}

} // namespace howdah::views
