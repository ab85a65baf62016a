// Offers completions and call tips as PHP is typed.
#include "views/models/completion.h"
#include "views/models/document.h"
#include "views/models/styling.h"
#include "views/widgets/source_view.h"

#include <QKeyEvent>

namespace howdah::views {

void SourceView::assistTyping(int character) {
    constexpr size_t shortestName = 3;
    constexpr size_t shortestVariable = 2;
    if (edited.isIr()) {
        return;
    }
    if (character == ')' || character == ';') {
        send(SCI_CALLTIPCANCEL);
    } else if (character == '(') {
        const std::string_view name = nameBefore(bytes(), caret() - 1);
        if (const QString signature = signatureOf(name); !signature.isEmpty()) {
            SendScintilla(SCI_CALLTIPSHOW, uintptr_t{caret() - 1 - name.size()},
                          signature.toUtf8().constData());
        }
        return;
    }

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
