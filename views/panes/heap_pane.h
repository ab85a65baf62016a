// Steps through a real run: the frames and heap, a sentence on the step, and the output so far.
#pragma once

#include "views/panes/pane.h"

class QLabel;
class QSlider;

namespace howdah::views {

class Banner;
class HeapView;

class HeapPane : public Pane {
    Q_OBJECT

public:
    explicit HeapPane(Workspace& workspace);

private:
    void addStepCommands();
    void addBlockCommands();
    void showRun();
    void showStep();
    void exportDiagram();

    HeapView* view;
    QWidget* strip;
    QSlider* slider;
    QLabel* position;
    QLabel* narration;
    QLabel* output;
    Banner* note;
    QAction* play = nullptr;
    QAction* focus = nullptr;
    QList<QAction*> needBlock;
    QAction* exportCommand = nullptr;
};

} // namespace howdah::views
