// The base of every pane: a header with its controls, a view or a placeholder, and a find bar.
#pragma once

#include "views/widgets/searchable.h"

#include <QKeySequence>
#include <QList>
#include <QWidget>

class QLabel;
class QStackedWidget;
class QToolBar;
class QVBoxLayout;

namespace howdah::views {

class FindBar;
struct Workspace;

/// The title is the widget's window title. `name` identifies the pane in a saved layout.
class Pane : public QWidget {
    Q_OBJECT

public:
    Pane(Workspace& workspace, const QString& name, const QString& title);

    /// For the dock's title bar.
    QWidget* header() const { return headerBar; }
    /// A tab shows the title, so the header need not.
    void setTabbed(bool isTabbed);
    /// Tells the pane whether the user can see it. A pane behind a tab cannot be seen.
    virtual void setWatched(bool /*isSeen*/) {}
    /// The pane's commands, for the menu bar.
    const QList<QAction*>& commands() const { return menuCommands; }
    /// What the pane says in place of a view; empty while it shows one.
    QString placeholder() const;

    void openFind(bool replaces = false);
    void findAgain(FindStep step);

Q_SIGNALS:
    /// The pane has something that the user asked for.
    void wantsAttention();

protected:
    /// Adds a button to the header and a command to the menu. With no icon, it shows its text.
    QAction* addCommand(const QString& name, const QString& icon, const QString& text,
                        const QKeySequence& keys = {});
    /// Adds a command to the menu alone.
    QAction* addMenuCommand(const QString& name, const QString& text, const QKeySequence& keys);
    void addControl(QWidget* control);
    void addAbove(QWidget* widget);
    void addBelow(QWidget* widget);
    /// Gives the pane a view, which stays hidden until `showView`.
    void addView(QWidget* view);
    void showView(QWidget* view);
    /// Says what will appear here, and how to get it.
    void showPlaceholder(const QString& sentence);
    /// By default, the view that is shown.
    virtual Searchable* searchTarget() const;

    Workspace& workspace;

private:
    QWidget* headerBar;
    QLabel* titleLabel;
    QToolBar* controls;
    QVBoxLayout* column;
    QStackedWidget* views;
    QLabel* placeholderLabel;
    FindBar* findBar;
    QList<QAction*> menuCommands;
};

/// A command's text without its mnemonic, and then its keys.
QString toolTipOf(const QAction& command);

} // namespace howdah::views
