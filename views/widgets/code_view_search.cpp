// Finds and replaces text, and goes to definitions.
#include "views/models/definitions.h"
#include "views/models/wording.h"
#include "views/widgets/code_view.h"

namespace howdah::views {

bool CodeView::findText(const QString& text, FindStep step) {
    const QByteArray wanted = text.toUtf8();
    const auto searchBetween = [&](long from, long to) {
        send(SCI_SETTARGETRANGE, from, to);
        return SendScintilla(SCI_SEARCHINTARGET, static_cast<uintptr_t>(wanted.size()),
                             wanted.constData()) >= 0;
    };
    const long from = send(step == FindStep::Next ? SCI_GETSELECTIONEND : SCI_GETSELECTIONSTART);
    const long end = step == FindStep::Previous ? 0 : length();
    if (!searchBetween(from, end) && !searchBetween(length() - end, end)) {
        return false;
    }
    const long found = send(SCI_GETTARGETSTART);
    revealLine(lineOf(static_cast<int>(found)));
    send(SCI_SETSEL, found, send(SCI_GETTARGETEND));
    Q_EMIT picked();
    return true;
}

void CodeView::replaceOne(const QString& text, const QString& replacement) {
    if (selectedText() == text) {
        replaceSelectedText(replacement);
    }
    findText(text, FindStep::Next);
}

int CodeView::replaceAll(const QString& text, const QString& replacement) {
    const QByteArray wanted = text.toUtf8();
    const QByteArray before(bytes().data(), length());
    QByteArray after = before;
    after.replace(wanted, replacement.toUtf8());
    if (wanted.isEmpty() || after == before) {
        return 0;
    }
    replaceBytes(after);
    return static_cast<int>((before.size() - QByteArray(before).replace(wanted, "").size()) /
                            wanted.size());
}

void CodeView::goToDefinition() {
    const QByteArray text = QByteArray(bytes().data(), length()).replace('\r', '\n');
    if (const auto definition = findDefinition(viewOf(text), caret())) {
        revealLine(lineOf(static_cast<int>(*definition)));
        send(SCI_GOTOPOS, static_cast<long>(*definition));
        Q_EMIT picked();
    }
}

} // namespace howdah::views
