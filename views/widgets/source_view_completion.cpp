// Offers completions and call tips as PHP is typed.
#include "views/models/completion.h"
#include "views/models/document.h"
#include "views/models/styling.h"
#include "views/widgets/source_view.h"

#include <QKeyEvent>

namespace howdah::views {

void SourceView::assist() {
    if (!edited.isIr() && !offerCompletions(1, 1)) {
        showCallTip();
    }
}

void SourceView::assistTyping(int character) {
    constexpr size_t shortestName = 3;
    constexpr size_t shortestVariable = 2;
    if (edited.isIr()) {
        return;
    }
    // Scintilla has room for one of the two, so the tip returns at the next comma or bracket.
    if (!offerCompletions(shortestName, shortestVariable) &&
        std::string_view("(),;").find(static_cast<char>(character)) != std::string_view::npos) {
        showCallTip();
    }
}

void SourceView::showCallTip() {
    const OpenCall call = openCallAt(bytes(), caret());
    const CallTip tip = callTipOf(call.name, call.argument);
    if (tip.text.isEmpty()) {
        send(SCI_CALLTIPCANCEL);
        return;
    }
    const long start = std::max<long>(call.name.data() - bytes().data(), startOf(lineOf(caret())));
    SendScintilla(SCI_CALLTIPSHOW, static_cast<uintptr_t>(start), tip.text.constData());
    SendScintilla(SCI_CALLTIPSETFOREHLT, theme.color(Theme::Accent));
    send(SCI_CALLTIPSETHLT, tip.parameterBegin, tip.parameterEnd);
}

bool SourceView::offerCompletions(size_t shortestName, size_t shortestVariable) {
    const std::string_view prefix = nameBefore(bytes(), caret());
    const bool isVariable = prefix.starts_with('$');
    const auto around =
        colorOfStyle(static_cast<uint8_t>(send(SCI_GETSTYLEAT, caret() - std::ssize(prefix) - 1)));
    const bool isProse = around == Theme::Comment || (around == Theme::String && !isVariable);
    const bool isLongEnough = prefix.size() >= (isVariable ? shortestVariable : shortestName);
    const QByteArray choices =
        isLongEnough && !isProse ? completionsOf(prefix, bytes()).join(' ') : QByteArray();
    if (choices.isEmpty()) {
        send(SCI_AUTOCCANCEL);
    } else {
        send(SCI_AUTOCSETSEPARATOR, ' ');
        SendScintilla(SCI_AUTOCSHOW, uintptr_t{prefix.size()}, choices.constData());
    }
    return !choices.isEmpty();
}

void SourceView::keyPressEvent(QKeyEvent* event) {
    // Enter after a whole name must start a line, so it accepts only a completion that was moved
    // to.
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        !hasBrowsedCompletions) {
        send(SCI_AUTOCCANCEL);
    }
    hasBrowsedCompletions =
        isListActive() && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up);
    CodeView::keyPressEvent(event);
}

} // namespace howdah::views
