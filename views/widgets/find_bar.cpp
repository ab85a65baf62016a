// Searches as the user types.
#include "views/widgets/find_bar.h"

#include "views/widgets/icons.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

namespace howdah::views {

FindBar::FindBar(const Theme& theme, std::function<Searchable*()> target)
    : target(std::move(target)), field(new QLineEdit), outcome(new QLabel) {
    setObjectName("findBar");
    setIconSize({16, 16});
    field->setPlaceholderText(tr("Find"));
    field->setAccessibleName(tr("Text to find"));
    addWidget(field);
    addWidget(outcome);
    addAction(themedIcon(theme, "up"), tr("Previous match (Shift+Enter)"), this,
              [this] { search(FindStep::Previous); });
    addAction(themedIcon(theme, "down"), tr("Next match (Enter)"), this,
              [this] { search(FindStep::Next); });
    addAction(themedIcon(theme, "close"), tr("Close (Esc)"), this, &FindBar::dismiss);
    connect(field, &QLineEdit::textEdited, this, [this] { search(FindStep::Here); });
    hide();
}

void FindBar::open() {
    show();
    field->selectAll();
    field->setFocus();
}

void FindBar::search(FindStep step) {
    outcome->clear();
    if (field->text().isEmpty()) {
        open();
    } else if (target() == nullptr || !target()->findText(field->text(), step)) {
        outcome->setText(tr("No match"));
        show();
    }
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        search(event->modifiers().testFlag(Qt::ShiftModifier) ? FindStep::Previous
                                                              : FindStep::Next);
    } else {
        QToolBar::keyPressEvent(event);
    }
}

void FindBar::dismiss() {
    hide();
    Q_EMIT closed();
}

} // namespace howdah::views
