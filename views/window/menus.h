// The menus that hold no state of their own.
#pragma once

class QMenu;
class QWidget;

namespace howdah::views {

class Appearance;
class Docks;
struct Workspace;

QMenu* makeEditMenu(QWidget& window, Workspace& workspace, Docks& docks, Appearance& appearance);
QMenu* makeViewMenu(QWidget& window, Workspace& workspace, Docks& docks, Appearance& appearance);
QMenu* makeLessonMenu(QWidget& window, Workspace& workspace, Docks& docks);
QMenu* makeHelpMenu(QWidget& window, Workspace& workspace);

} // namespace howdah::views
