// Hides the tabs that do not fit, since Qt's scrolling leaves halves of them in sight.
#include "views/widgets/document_tabs.h"

#include "views/widgets/icons.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QTabBar>
#include <QToolButton>

namespace howdah::views {

class DocumentTabs::Bar : public QTabBar {
public:
    using QTabBar::tabSizeHint;
};

DocumentTabs::DocumentTabs(const Theme& theme) : theme(theme), bar(new Bar), more(new QToolButton) {
    bar->setAccessibleName(tr("Documents"));
    bar->setExpanding(false);
    bar->setUsesScrollButtons(false);
    bar->setElideMode(Qt::ElideMiddle);
    bar->setFocusPolicy(Qt::TabFocus);
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    bar->installEventFilter(this);
    more->setObjectName("moreTabs");
    more->setToolTip(tr("All open documents"));
    more->setIcon(themedIcon(theme, "down"));
    more->setIconSize({12, 12});
    more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(bar, 1);
    row->addWidget(more);
    connect(bar, &QTabBar::currentChanged, this, &DocumentTabs::chosen);
    connect(more->menu(), &QMenu::aboutToShow, this, &DocumentTabs::listAll);
}

void DocumentTabs::append(const QString& name) {
    auto* close = new QToolButton;
    close->setIcon(themedIcon(theme, "close", Theme::Muted));
    close->setIconSize({12, 12});
    close->setFixedSize(16, 16);
    close->setFocusPolicy(Qt::NoFocus);
    close->setAccessibleName(tr("Close %1").arg(name));
    connect(close, &QToolButton::clicked, this,
            [this, close] { Q_EMIT closeRequested(bar->tabAt(close->geometry().center())); });
    const QSignalBlocker quiet(bar);
    bar->setTabButton(bar->addTab({}), QTabBar::RightSide, close);
}

void DocumentTabs::remove(int index) {
    const QSignalBlocker quiet(bar);
    bar->removeTab(index);
    fit();
}

void DocumentTabs::setCurrent(int index) {
    const QSignalBlocker quiet(bar);
    bar->setTabVisible(index, true);
    bar->setCurrentIndex(index);
    fit();
}

void DocumentTabs::setLabel(int index, QString title, const QString& tip) {
    bar->setTabToolTip(index, tip);
    if (bar->tabText(index) != title.replace('&', "&&")) {
        bar->setTabText(index, title);
        fit();
    }
}

int DocumentTabs::widthOfTabs(int first, int last) const {
    int total = 0;
    for (int index = first; index <= last; ++index) {
        total += bar->tabSizeHint(index).width();
    }
    return total;
}

/// The shown tabs are a range around the current one, which moves no further than it must.
void DocumentTabs::fit() {
    const int current = bar->currentIndex();
    const int count = bar->count();
    if (current < 0) {
        return;
    }
    const bool fitsAll = widthOfTabs(0, count - 1) <= width();
    more->setText(QString::number(count));
    more->setVisible(!fitsAll && count > 1);
    const int room = width() - (fitsAll ? 0 : more->sizeHint().width());
    firstShown = std::min(firstShown, current);
    while (firstShown < current && widthOfTabs(firstShown, current) > room) {
        ++firstShown;
    }
    int lastShown = current;
    while (lastShown + 1 < count && widthOfTabs(firstShown, lastShown + 1) <= room) {
        ++lastShown;
    }
    while (firstShown > 0 && widthOfTabs(firstShown - 1, lastShown) <= room) {
        --firstShown;
    }
    const QSignalBlocker quiet(bar);
    for (int index = 0; index < count; ++index) {
        bar->setTabVisible(index, index >= firstShown && index <= lastShown);
    }
    // In Qt 6.4 a call that changes nothing cancels the layout which the others asked for.
    bar->setElideMode(bar->elideMode());
}

void DocumentTabs::listAll() {
    more->menu()->clear();
    for (int index = 0; index < bar->count(); ++index) {
        QAction* entry = more->menu()->addAction(bar->tabText(index), this,
                                                 [this, index] { Q_EMIT chosen(index); });
        entry->setCheckable(index == bar->currentIndex());
        entry->setChecked(true);
    }
}

void DocumentTabs::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void DocumentTabs::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        // Queued, because the bar gets its new font later.
        QMetaObject::invokeMethod(this, &DocumentTabs::fit, Qt::QueuedConnection);
    }
}

bool DocumentTabs::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease) {
        const auto& click = *static_cast<QMouseEvent*>(event);
        if (click.button() == Qt::MiddleButton && bar->tabAt(click.pos()) >= 0) {
            Q_EMIT closeRequested(bar->tabAt(click.pos()));
        }
    }
    return false;
}

} // namespace howdah::views
