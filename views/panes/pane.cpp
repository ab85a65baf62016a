// Lays out the parts that panes share.
#include "views/panes/pane.h"

#include "views/models/workspace.h"
#include "views/widgets/find_bar.h"
#include "views/widgets/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QToolBar>

namespace howdah::views {

QString toolTipOf(const QAction& command) {
    const QString keys = command.shortcut().toString(QKeySequence::NativeText);
    const QString text = command.text().remove('&');
    return keys.isEmpty() ? text : QString("%1 (%2)").arg(text, keys);
}

Pane::Pane(Workspace& workspace, const QString& name, const QString& title)
    : workspace(workspace), headerBar(new QWidget(this)), titleLabel(new QLabel(title)),
      controls(new QToolBar), column(new QVBoxLayout(this)), views(new QStackedWidget),
      placeholderLabel(new QLabel),
      findBar(new FindBar(workspace.theme, [this] { return searchTarget(); })) {
    setObjectName(name);
    setWindowTitle(title);
    setAccessibleName(title);
    setMinimumSize(150, 70);

    headerBar->setObjectName("paneHeader");
    titleLabel->setObjectName("paneTitle");
    titleLabel->setMinimumHeight(27);
    controls->setIconSize({16, 16});
    auto* row = new QHBoxLayout(headerBar);
    row->setContentsMargins(4, 0, 0, 1);
    row->setSpacing(0);
    row->addWidget(titleLabel);
    row->addWidget(controls, 1);
    controls->hide();
    connect(this, &QWidget::windowTitleChanged, titleLabel, &QLabel::setText);

    placeholderLabel->setObjectName("placeholder");
    placeholderLabel->setTextFormat(Qt::PlainText);
    placeholderLabel->setAlignment(Qt::AlignCenter);
    placeholderLabel->setWordWrap(true);
    views->addWidget(placeholderLabel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(views, 1);
    column->addWidget(findBar);
    connect(findBar, &FindBar::closed, this, qOverload<>(&QWidget::setFocus));
}

void Pane::setTabbed(bool isTabbed) {
    titleLabel->setHidden(isTabbed);
}

QString Pane::placeholder() const {
    return views->currentWidget() == placeholderLabel ? placeholderLabel->text() : QString();
}

void Pane::openFind(bool replaces) {
    findBar->open(replaces);
}

void Pane::findAgain(FindStep step) {
    findBar->search(step);
}

QAction* Pane::addCommand(const QString& name, const QString& icon, const QString& text,
                          const QKeySequence& keys) {
    QAction* command = addMenuCommand(name, text, keys);
    command->setIcon(icon.isEmpty() ? QIcon() : themedIcon(workspace.theme, icon));
    command->setToolTip(toolTipOf(*command));
    command->setIconVisibleInMenu(false);
    controls->addAction(command);
    controls->show();
    return command;
}

QAction* Pane::addMenuCommand(const QString& name, const QString& text, const QKeySequence& keys) {
    auto* command = new QAction(text, this);
    command->setObjectName(name);
    command->setShortcut(keys);
    menuCommands << command;
    return command;
}

void Pane::addControl(QWidget* control) {
    controls->addWidget(control);
    controls->show();
}

void Pane::addAbove(QWidget* widget) {
    column->insertWidget(column->indexOf(views), widget);
}

void Pane::addBelow(QWidget* widget) {
    column->insertWidget(column->indexOf(findBar), widget);
}

void Pane::addView(QWidget* view) {
    views->addWidget(view);
}

void Pane::showView(QWidget* view) {
    views->setCurrentWidget(view);
    setFocusProxy(view);
}

void Pane::showPlaceholder(const QString& sentence) {
    placeholderLabel->setText(sentence);
    showView(placeholderLabel);
}

Searchable* Pane::searchTarget() const {
    return dynamic_cast<Searchable*>(views->currentWidget());
}

} // namespace howdah::views
