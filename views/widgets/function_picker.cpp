// Keeps the list in step with the snapshot and the selection.
#include "views/widgets/function_picker.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"

#include <QCompleter>
#include <QFocusEvent>
#include <QLineEdit>
#include <QListView>

namespace howdah::views {

FunctionPicker::FunctionPicker(Workspace& workspace) : workspace(workspace) {
    setObjectName("functionPicker");
    setAccessibleName(tr("The function that is shown"));
    setModel(&symbols);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setMaxVisibleItems(25);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(30);
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->setFilterMode(Qt::MatchContains);
    completer()->popup()->setObjectName("functionMatches");
    completer()->setMaxVisibleItems(maxVisibleItems());
    for (QAbstractItemView* list : {view(), completer()->popup()}) {
        list->setTextElideMode(Qt::ElideLeft); // A namespace says less than the name after it.
        list->setMinimumWidth(fontMetrics().averageCharWidth() * 60);
        static_cast<QListView*>(list)->setUniformItemSizes(true);
    }

    connect(this, &QComboBox::activated, &workspace.selection, &Selection::showFunction);
    connect(lineEdit(), &QLineEdit::returnPressed, this, &FunctionPicker::chooseTyped);
    connect(&workspace.build, &Build::snapshotChanged, this, &FunctionPicker::listFunctions);
    connect(&workspace.selection, &Selection::functionChanged, this, &FunctionPicker::showCurrent);
}

void FunctionPicker::beginSearch() {
    setFocus();
    lineEdit()->selectAll();
    completer()->setCompletionPrefix({});
    completer()->complete();
}

void FunctionPicker::listFunctions() {
    QStringList names;
    if (const auto& snapshot = workspace.build.snapshot()) {
        for (const ir::Function& function : snapshot->functions()) {
            names << toQString(function.symbol);
        }
    }
    if (names != symbols.stringList()) {
        symbols.setStringList(names);
    }
    showCurrent();
}

void FunctionPicker::showCurrent() {
    setCurrentIndex(static_cast<int>(workspace.selection.function()));
    setEditText(itemText(currentIndex()));
    setToolTip(
        literally(tr("%1\nType part of a name to choose another function, or click in the source.")
                      .arg(currentText())));
}

/// Enter takes the first match, as if it had been moved to.
void FunctionPicker::chooseTyped() {
    const int exact = findText(currentText(), Qt::MatchFixedString);
    if (const int index = exact >= 0 ? exact : findText(currentText(), Qt::MatchContains);
        index >= 0) {
        workspace.selection.showFunction(index);
    }
    showCurrent();
}

void FunctionPicker::focusOutEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason) {
        showCurrent();
    }
    QComboBox::focusOutEvent(event);
}

} // namespace howdah::views
