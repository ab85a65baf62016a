// The main tool bar and the Build menu: running, stepping through passes, and the code options.
#pragma once

#include <QToolBar>

class QComboBox;
class QLabel;
class QMenu;

namespace howdah::views {

struct Workspace;

class BuildBar : public QToolBar {
    Q_OBJECT

public:
    BuildBar(QWidget& window, Workspace& workspace);

    QMenu* menu() const { return commands; }

private:
    void addRunControls();
    void addPassControls();
    void addFunctionPicker();
    void addCodeOptions();
    QComboBox* addChoice(const char* name, const QString& description);

    void showRunState();
    void chooseCodeOptions();

    Workspace& workspace;
    QMenu* commands;
    QAction* run = nullptr;
    QAction* runAnyway = nullptr;
    QAction* stop = nullptr;
    QComboBox* optimization = nullptr;
    QComboBox* target = nullptr;
    QLabel* obstacle = nullptr;
};

} // namespace howdah::views
