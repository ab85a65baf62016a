// The foot of the window: the state of the build, and a key to the ownership glyphs.
#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace howdah::views {

struct Workspace;

class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Workspace& workspace);

private:
    void showBuildState();
    void showKey();

    Workspace& workspace;
    QLabel* state;
    QProgressBar* bar;
    QLabel* key;
};

} // namespace howdah::views
