// The Edit menu, whose commands act on the pane with the keyboard focus.
#include "views/models/workspace.h"
#include "views/panes/source_pane.h"
#include "views/widgets/source_view.h"
#include "views/window/commands.h"
#include "views/window/docks.h"
#include "views/window/menus.h"
#include "views/window/preferences_dialog.h"

#include <QInputDialog>
#include <QLineEdit>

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

void addTextCommands(QMenu& menu, QWidget& window, Docks& docks) {
    // Each operation applies to a field, such as the find bar's, as well as to code.
    const auto add = [&](const char* name, const QString& text, const QKeySequence& keys,
                         auto operation) {
        return addCommand(menu, name, text, keys, [&window, &docks, operation] {
            auto* field = qobject_cast<QLineEdit*>(window.focusWidget());
            field != nullptr ? operation(*field) : operation(focusedCode(window, docks));
        });
    };
    add("undo", QMenu::tr("&Undo"), QKeySequence::Undo, [](auto& text) { text.undo(); });
    add("redo", QMenu::tr("&Redo"), {}, [](auto& text) {
        text.redo();
    })->setShortcuts({QMenu::tr("Ctrl+Shift+Z"), QMenu::tr("Ctrl+Y")});
    menu.addSeparator();
    add("cut", QMenu::tr("Cu&t"), QKeySequence::Cut, [](auto& text) { text.cut(); });
    add("copy", QMenu::tr("&Copy"), QKeySequence::Copy, [](auto& text) { text.copy(); });
    add("paste", QMenu::tr("&Paste"), QKeySequence::Paste, [](auto& text) { text.paste(); });
    add("selectAll", QMenu::tr("Select &All"), QKeySequence::SelectAll,
        [](auto& text) { text.selectAll(); });
}

} // namespace

QMenu* makeEditMenu(QWidget& window, Workspace& workspace, Docks& docks, Appearance& appearance) {
    auto& menu = *new QMenu(QMenu::tr("&Edit"), &window);
    addTextCommands(menu, window, docks);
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
    addCommand(menu, "goToLine", QMenu::tr("Go to &Line…"), {}, [&window, &docks] {
        goToLine(window, *docks.source().editor());
    })->setShortcuts({QMenu::tr("Ctrl+L"), QMenu::tr("Ctrl+G")});
    addCommand(menu, "goToDefinition", QMenu::tr("Go to &Definition"), QMenu::tr("F12"),
               [&window, &docks] { focusedCode(window, docks).goToDefinition(); });
    addCommand(menu, "complete", QMenu::tr("C&omplete the Name"), QMenu::tr("Ctrl+Space"),
               [&docks] { docks.source().editor()->assist(); });
    menu.addSeparator();
    addCommand(menu, "preferences", QMenu::tr("Preference&s…"), QMenu::tr("Ctrl+,"), [&] {
        PreferencesDialog(window, appearance, workspace.theme, workspace.runs.settings).exec();
    });
    return &menu;
}

} // namespace howdah::views
