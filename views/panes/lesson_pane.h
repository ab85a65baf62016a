// The text of the open lesson, and its question to predict and then reveal.
#pragma once

#include "views/panes/pane.h"

class QComboBox;
class QLineEdit;
class QPushButton;
class QTextBrowser;

namespace howdah::views {

class Banner;

class LessonPane : public Pane {
    Q_OBJECT

public:
    explicit LessonPane(Workspace& workspace);

private:
    void listLessons();
    void showLesson();
    void showAnswer();

    QComboBox* chooser;
    QTextBrowser* text;
    QWidget* form;
    QLineEdit* guess;
    QPushButton* revealButton;
    Banner* verdict;
    QAction* previous;
    QAction* next;
};

} // namespace howdah::views
