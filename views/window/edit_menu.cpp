// The Edit menu, whose commands act on the pane with the keyboard focus.
#include "views/panes/source_pane.h"
#include "views/widgets/source_view.h"
#include "views/window/commands.h"
#include "views/window/docks.h"
#include "views/window/menus.h"

#include <QInputDialog>

namespace howdah::views {
namespace {

CodeView& focusedCode(const QWidget& window, const Docks& docks) {
    auto* focused = qobject_cast<CodeView*>(window.focusWidget());
    return focused != nullptr ? *focused : *docks.source().editor();
}

void goToLine(QWidget& window, SourceView& editor) {
    bool isAccepted = false;
    const int line =
        QInputDialog::getInt(&window, QMenu::tr("Go to Line"), QMenu::tr("Line:"),
                             editor.lineOf(editor.caret()) + 1, 1, editor.lines(), 1, &isAccepted);
    if (isAccepted) {
        editor.moveCaret(editor.startOf(line - 1));
        editor.setFocus();
        Q_EMIT editor.picked();
    }
}

} // namespace

QMenu* makeEditMenu(QWidget& window, Docks& docks) {
    auto& menu = *new QMenu(QMenu::tr("&Edit"), &window);
    const auto addTextCommand = [&](const char* name, const QString& text, const QKeySequence& keys,
                                    auto operation) {
        addCommand(menu, name, text, keys, [&window, &docks, operation] {
            std::invoke(operation, focusedCode(window, docks));
        });
    };
    addTextCommand("undo", QMenu::tr("&Undo"), QKeySequence::Undo, &CodeView::undo);
    addTextCommand("redo", QMenu::tr("&Redo"), QMenu::tr("Ctrl+Shift+Z"), &CodeView::redo);
    menu.addSeparator();
    addTextCommand("cut", QMenu::tr("Cu&t"), QKeySequence::Cut, &CodeView::cut);
    addTextCommand("copy", QMenu::tr("&Copy"), QKeySequence::Copy, &CodeView::copy);
    addTextCommand("paste", QMenu::tr("&Paste"), QKeySequence::Paste, &CodeView::paste);
    addTextCommand("selectAll", QMenu::tr("Select &All"), QKeySequence::SelectAll,
                   [](CodeView& code) { code.selectAll(); });
    menu.addSeparator();
    addCommand(menu, "find", QMenu::tr("&Find…"), QKeySequence::Find,
               [&docks] { docks.focusedPane().openFind(); });
    addCommand(menu, "replace", QMenu::tr("R&eplace…"), QMenu::tr("Ctrl+H"),
               [&docks] { docks.source().openFind(true); });
    addCommand(menu, "findNext", QMenu::tr("Find &Next"), QMenu::tr("F3"),
               [&docks] { docks.focusedPane().findAgain(FindStep::Next); });
    addCommand(menu, "findPrevious", QMenu::tr("Find Pre&vious"), QMenu::tr("Shift+F3"),
               [&docks] { docks.focusedPane().findAgain(FindStep::Previous); });
    menu.addSeparator();
    addCommand(menu, "goToLine", QMenu::tr("Go to &Line…"), QMenu::tr("Ctrl+L"),
               [&window, &docks] { goToLine(window, *docks.source().editor()); });
    addTextCommand("goToDefinition", QMenu::tr("Go to &Definition"), QMenu::tr("F12"),
                   &CodeView::goToDefinition);
    return &menu;
}

} // namespace howdah::views
