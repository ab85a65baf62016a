// The View menu: the panes and their commands, the theme and the size of the text.
#include "views/models/appearance.h"
#include "views/models/workspace.h"
#include "views/panes/pane.h"
#include "views/window/commands.h"
#include "views/window/docks.h"
#include "views/window/menus.h"

#include <QActionGroup>
#include <QDockWidget>

namespace howdah::views {
namespace {

void addPaneMenus(QMenu& menu, Docks& docks) {
    QMenu* goTo = menu.addMenu(QMenu::tr("&Go to Pane"));
    QMenu* shown = menu.addMenu(QMenu::tr("Show &Panes"));
    int number = 0;
    for (Pane* pane : docks.panes()) {
        ++number;
        const QKeySequence keys = number <= 10 ? QMenu::tr("Alt+%1").arg(number % 10) : QString();
        addCommand(*goTo, qPrintable("goTo." + pane->objectName()), pane->windowTitle(), keys,
                   [&docks, pane] {
                       docks.reveal(*pane);
                       pane->setFocus();
                   });
        shown->addAction(docks.dockOf(*pane)->toggleViewAction());
    }

    menu.addSeparator();
    for (const Pane* pane : docks.panes()) {
        if (!pane->commands().isEmpty()) {
            menu.addMenu(pane->windowTitle())->addActions(pane->commands());
        }
    }
}

void addThemeMenu(QMenu& menu, Appearance& appearance) {
    QMenu& themes = *menu.addMenu(QMenu::tr("&Theme"));
    auto* choices = new QActionGroup(&themes);
    for (const Appearance::Scheme scheme : Appearance::schemes) {
        QAction* choice = choices->addAction(
            addCommand(themes, Appearance::nameOf(scheme), Appearance::titleOf(scheme), {},
                       [&appearance, scheme] { appearance.setScheme(scheme); }));
        const auto check = [choice, &appearance, scheme] {
            choice->setChecked(appearance.scheme() == scheme);
        };
        choice->setCheckable(true);
        QObject::connect(&appearance, &Appearance::schemeChanged, choice, check);
        check();
    }
}

} // namespace

QMenu* makeViewMenu(QWidget& window, Workspace& workspace, Docks& docks, Appearance& appearance) {
    auto& menu = *new QMenu(QMenu::tr("&View"), &window);
    Theme& theme = workspace.theme;
    addCommand(menu, "exploreLayout", QMenu::tr("Layout: Explore"), QMenu::tr("Ctrl+1"),
               [&docks] { docks.arrange(Layout::Explore); });
    addCommand(menu, "teachLayout", QMenu::tr("Layout: Teach"), QMenu::tr("Ctrl+2"),
               [&docks] { docks.arrange(Layout::Teach); });
    addCommand(menu, "triageLayout", QMenu::tr("Layout: Triage"), QMenu::tr("Ctrl+3"),
               [&docks] { docks.arrange(Layout::Triage); });
    addCommand(menu, "resetLayout", QMenu::tr("&Reset Layout"), {},
               [&docks] { docks.arrange(Layout::Explore); });
    addPaneMenus(menu, docks);
    menu.addSeparator();
    addThemeMenu(menu, appearance);
    addCommand(menu, "zoomIn", QMenu::tr("L&arger Text"), {}, [&theme] {
        theme.setZoom(theme.zoom() + 1);
    })->setShortcuts({QMenu::tr("Ctrl++"), QMenu::tr("Ctrl+=")});
    addCommand(menu, "zoomOut", QMenu::tr("S&maller Text"), QKeySequence::ZoomOut,
               [&theme] { theme.setZoom(theme.zoom() - 1); });
    addCommand(menu, "zoomReset", QMenu::tr("&Normal Text"), QMenu::tr("Ctrl+0"),
               [&theme] { theme.setZoom(0); });
    addCommand(menu, "present", QMenu::tr("Presentation &Zoom"), QMenu::tr("F11"),
               [&theme](bool isOn) { theme.setPresenting(isOn); })
        ->setCheckable(true);
    return &menu;
}

} // namespace howdah::views
