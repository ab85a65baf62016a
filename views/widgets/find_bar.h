// The strip at the foot of a pane in which the user types what to find.
#pragma once

#include "views/widgets/searchable.h"

#include <QToolBar>
#include <functional>

class QLabel;
class QLineEdit;

namespace howdah::views {

class Theme;

class FindBar : public QToolBar {
    Q_OBJECT

public:
    /// `target` gives the view to search, or null.
    FindBar(const Theme& theme, std::function<Searchable*()> target);

    void open();
    void search(FindStep step);

Q_SIGNALS:
    void closed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void dismiss();

    std::function<Searchable*()> target;
    QLineEdit* field;
    QLabel* outcome;
};

} // namespace howdah::views
