// The strip at the foot of a pane in which the user types what to find.
#pragma once

#include "views/widgets/searchable.h"

#include <QToolBar>
#include <functional>

class QLabel;
class QLineEdit;

namespace howdah::views {

class CodeView;
class Theme;

class FindBar : public QToolBar {
    Q_OBJECT

public:
    /// `target` gives the view to search, or null.
    FindBar(const Theme& theme, std::function<Searchable*()> target);

    /// Replacing is offered only if asked for, and only for an editor.
    void open(bool replaces = false);
    void search(FindStep step);

Q_SIGNALS:
    void closed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void dismiss();
    /// Null unless the target can be edited.
    CodeView* editor() const;
    void addReplacing();

    std::function<Searchable*()> target;
    QLineEdit* field;
    QLabel* outcome;
    QLineEdit* replacement = nullptr;
    QList<QAction*> replacing;
};

} // namespace howdah::views
