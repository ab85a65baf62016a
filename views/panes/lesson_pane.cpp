// Shows a lesson's Markdown, and compares the student's prediction with the run.
#include "views/panes/lesson_pane.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/markdown_style.h"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTextBrowser>

namespace howdah::views {

LessonPane::LessonPane(Workspace& workspace)
    : Pane(workspace, "lesson", tr("Lesson")), chooser(new QComboBox), text(new QTextBrowser),
      form(new QWidget), guess(new QLineEdit), revealButton(new QPushButton(tr("Reveal"))),
      verdict(new Banner(workspace.theme)),
      previous(addCommand("previousLesson", "previous", tr("&Previous Lesson"), tr("Ctrl+F7"))),
      next(addCommand("nextLesson", "next", tr("&Next Lesson"), tr("Ctrl+F8"))) {
    chooser->setObjectName("lessonChooser");
    chooser->setAccessibleName(tr("Lesson"));
    chooser->setPlaceholderText(tr("Choose a lesson"));
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser->setMaxVisibleItems(20);
    text->setObjectName("lessonText");
    text->setAccessibleName(tr("Lesson text"));
    text->setOpenLinks(false);
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(10);
    guess->setObjectName("prediction");
    guess->setAccessibleName(tr("Your prediction"));
    guess->setPlaceholderText(tr("Your prediction"));
    auto* row = new QHBoxLayout(form);
    row->setContentsMargins(8, 6, 8, 6);
    row->addWidget(guess);
    row->addWidget(revealButton);
    addControl(chooser);
    addView(text);
    addBelow(verdict);
    addBelow(form);

    Course& course = workspace.course;
    connect(previous, &QAction::triggered, &course,
            [&course] { course.open(course.currentIndex() - 1); });
    connect(next, &QAction::triggered, &course,
            [&course] { course.open(course.currentIndex() + 1); });
    connect(chooser, &QComboBox::activated, &course, &Course::open);
    connect(guess, &QLineEdit::returnPressed, &course, &Course::reveal);
    connect(revealButton, &QPushButton::clicked, &course, &Course::reveal);
    connect(verdict, &Banner::buttonClicked, next, &QAction::trigger, Qt::QueuedConnection);
    connect(&course, &Course::entriesChanged, this, &LessonPane::listLessons);
    connect(&course, &Course::answerChanged, this, &LessonPane::showAnswer);
    connect(&workspace.theme, &Theme::changed, this, &LessonPane::showAnswer);
    // Queued, so that the layout has changed before the focus does.
    connect(
        &course, &Course::opened, this,
        [this] {
            guess->clear();
            showAnswer();
            guess->setFocus();
        },
        Qt::QueuedConnection);
    listLessons();
}

void LessonPane::listLessons() {
    chooser->clear();
    for (const Course::Entry& entry : workspace.course.entries()) {
        chooser->addItem(tr("%1. %2").arg(chooser->count() + 1).arg(entry.title));
    }
    showAnswer();
}

void LessonPane::showLesson() {
    const Course& course = workspace.course;
    const Course::Entry* entry = course.current();
    chooser->setCurrentIndex(course.currentIndex());
    previous->setEnabled(course.currentIndex() > 0);
    next->setEnabled(course.currentIndex() + 1 < chooser->count());
    const bool isReadable = entry != nullptr && entry->lesson && entry->error.isEmpty();
    form->setVisible(isReadable);
    if (!isReadable) {
        showPlaceholder(entry != nullptr
                            ? entry->error
                            : tr("Choose a lesson above. Each has a short text, a program "
                                 "that you can edit, and a question that its run answers."));
        return;
    }
    const teach::Lesson& lesson = *entry->lesson;
    QString markdown = toQString(lesson.text) + tr("\n#### Predict\n") + toQString(lesson.question);
    const bool explains = course.answer() && !lesson.explanation.empty();
    if (explains) {
        markdown += tr("\n#### Why\n") + toQString(lesson.explanation);
    }
    QFont font = this->font();
    font.setPointSizeF(font.pointSizeF() + workspace.theme.zoom());
    text->document()->setDefaultFont(font);
    text->document()->setMarkdown(
        markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                      QTextDocument::MarkdownNoHTML);
    styleMarkdown(*text->document(), workspace.theme);
    showView(text);
    // Queued, because the verdict that appears below changes the room for the text.
    QMetaObject::invokeMethod(
        text,
        [this, explains] {
            text->moveCursor(explains ? QTextCursor::End : QTextCursor::Start);
            text->verticalScrollBar()->triggerAction(explains ? QScrollBar::SliderToMaximum
                                                              : QScrollBar::SliderToMinimum);
        },
        Qt::QueuedConnection);
}

void LessonPane::showAnswer() {
    const Course& course = workspace.course;
    const std::optional<teach::Answer>& answer = course.answer();
    revealButton->setEnabled(!course.isRevealing());
    if (!answer) {
        verdict->say(Theme::Muted, course.isRevealing() ? tr("Running the program…") : QString());
    } else if (!answer->error.empty()) {
        verdict->say(Theme::Error, toQString(answer->error));
    } else {
        constexpr qsizetype longest = 300;
        const QString value = toQString(answer->value).trimmed().left(longest);
        const bool isLast = course.currentIndex() + 1 == chooser->count();
        const QString onward = isLast ? QString() : tr("Next lesson");
        if (guess->text().trimmed().isEmpty()) {
            verdict->say(Theme::Muted, tr("The run gave: %1").arg(value), onward);
        } else if (answer->accepts(guess->text().toStdString())) {
            verdict->say(Theme::Good, tr("Right. The run gave: %1").arg(value), onward);
        } else {
            verdict->say(Theme::Warning, tr("Not quite. The run gave: %1").arg(value), onward);
        }
    }
    showLesson();
}

} // namespace howdah::views
