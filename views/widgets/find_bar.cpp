// Searches as the user types.
#include "views/widgets/find_bar.h"

#include "views/widgets/code_view.h"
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
    addReplacing();
    addWidget(outcome);
    addAction(themedIcon(theme, "up"), tr("Previous match (Shift+Enter)"), this,
              [this] { search(FindStep::Previous); });
    addAction(themedIcon(theme, "down"), tr("Next match (Enter)"), this,
              [this] { search(FindStep::Next); });
    addAction(themedIcon(theme, "close"), tr("Close (Esc)"), this, &FindBar::dismiss);
    connect(field, &QLineEdit::textEdited, this, [this] { search(FindStep::Here); });
    hide();
}

void FindBar::addReplacing() {
    replacement = new QLineEdit;
    replacement->setObjectName("replacement");
    replacement->setPlaceholderText(tr("Replace with"));
    replacement->setAccessibleName(tr("Replacement. Enter replaces one match"));
    replacement->setToolTip(
        tr("Enter replaces this match and finds the next. Replacing heeds case."));
    replacing << addWidget(replacement) << addAction(tr("All"), this, [this] {
        if (editor() != nullptr) {
            outcome->setText(
                tr("%1 replaced").arg(editor()->replaceAll(field->text(), replacement->text())));
        }
    });
    replacing.back()->setObjectName("replaceAll");
    replacing.back()->setToolTip(tr("Replace every match"));
}

CodeView* FindBar::editor() const {
    auto* code = dynamic_cast<CodeView*>(target());
    return code != nullptr && !code->isReadOnly() ? code : nullptr;
}

void FindBar::open(bool replaces) {
    for (QAction* part : replacing) {
        part->setVisible(replaces && editor() != nullptr);
    }
    if (const auto* code = dynamic_cast<CodeView*>(target())) {
        const QString selected = code->selectedText();
        // A selected match may differ in case from what was typed, which replacing heeds.
        if (!selected.isEmpty() && !selected.contains('\n') &&
            selected.compare(field->text(), Qt::CaseInsensitive) != 0) {
            field->setText(selected);
        }
    }
    outcome->clear();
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
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (isEnter && replacement->hasFocus() && editor() != nullptr &&
               !field->text().isEmpty()) {
        editor()->replaceOne(field->text(), replacement->text());
    } else if (isEnter) {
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
