// What the menus share.
#pragma once

#include <QAction>
#include <QKeySequence>
#include <QMenu>

namespace howdah::views {

/// Tells the user why a command failed. The sentence is plain text.
void complain(QWidget& window, const QString& sentence);

/// `name` is the action's object name, which does not change with the language.
template <typename Handler>
QAction* addCommand(QMenu& menu, const char* name, const QString& text, const QKeySequence& keys,
                    Handler handler) {
    QAction* command = menu.addAction(text);
    command->setObjectName(name);
    command->setShortcut(keys);
    QObject::connect(command, &QAction::triggered, &menu, std::move(handler));
    return command;
}

} // namespace howdah::views
