// The controls of the heap tour.
#include "views/panes/heap_pane.h"

#include "views/models/wording.h"
#include "views/models/workspace.h"
#include "views/widgets/banner.h"
#include "views/widgets/heap_painter.h"
#include "views/widgets/heap_view.h"
#include "views/widgets/picture_export.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>

namespace howdah::views {
namespace {

using teach::Direction;
using Stride = HeapTour::Stride;

QString codeSpan(const QString& text, const Theme& theme) {
    return QString("<span style=\"font-family:'%1'; color:%2; white-space:pre-wrap\">%3</span>")
        .arg(theme.codeFont().family(), theme.color(Theme::Variable).name(), text.toHtmlEscaped());
}

/// The program's text stays text; only the narration's own backquotes mark code.
QString withCodeSpans(const QString& sentence, const Theme& theme) {
    QString rich;
    bool isCode = false;
    for (const QString& part : sentence.split('`')) {
        rich += isCode ? codeSpan(part, theme) : part.toHtmlEscaped();
        isCode = !isCode;
    }
    return rich;
}

QLabel* makeHeapLabel(const char* name, const QString& accessibleName) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setAccessibleName(accessibleName);
    label->setTextFormat(Qt::RichText);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return label;
}

} // namespace

HeapPane::HeapPane(Workspace& workspace)
    : Pane(workspace, "heap", tr("Heap")), view(new HeapView(workspace.theme, workspace.tour)),
      strip(new QWidget), slider(new QSlider(Qt::Horizontal)), position(new QLabel),
      narration(makeHeapLabel("narration", tr("What this step did"))),
      output(makeHeapLabel("outputSoFar", tr("Output so far"))), note(new Banner(workspace.theme)) {
    slider->setObjectName("heapSlider");
    slider->setAccessibleName(tr("Position in the run"));
    narration->setWordWrap(true);
    auto* grid = new QGridLayout(strip);
    grid->setContentsMargins(10, 6, 10, 6);
    grid->setVerticalSpacing(2);
    grid->addWidget(narration, 0, 0, 1, 2);
    grid->addWidget(output, 1, 0, 1, 2);
    grid->addWidget(slider, 2, 0);
    grid->addWidget(position, 2, 1);
    addView(view);
    addBelow(note);
    addBelow(strip);
    addStepCommands();
    addBlockCommands();

    HeapTour& tour = workspace.tour;
    connect(slider, &QSlider::valueChanged, &tour, [&tour](int step) { tour.goTo(step); });
    connect(note, &Banner::buttonClicked, &tour, [&tour] {
        tour.isRecording() ? tour.stopRecording()
                           : tour.step(Stride::Statement, Direction::Forward);
    });
    connect(&tour, &HeapTour::runChanged, this, &HeapPane::showRun);
    connect(&tour, &HeapTour::changed, this, &HeapPane::showStep);
    connect(&workspace.theme, &Theme::changed, this, &HeapPane::showStep);
    showRun();
}

void HeapPane::addStepCommands() {
    HeapTour& tour = workspace.tour;
    const auto add = [&](const char* name, const char* icon, const QString& text,
                         const QString& keys, auto action) {
        QAction* command = addCommand(name, icon, text, keys);
        connect(command, &QAction::triggered, this, [this, action] {
            Q_EMIT wantsAttention();
            action();
        });
        return command;
    };
    add("statementBack", "statement_back", tr("Previous &Statement"), tr("Shift+F10"),
        [&tour] { tour.step(Stride::Statement, Direction::Back); });
    add("eventBack", "previous", tr("Previous &Event"), tr("Shift+F9"),
        [&tour] { tour.step(Stride::Event, Direction::Back); });
    play = add("playRun", "run", tr("&Play"), tr("F6"),
               [&tour] { tour.setPlaying(!tour.isPlaying()); });
    play->setCheckable(true);
    add("eventForward", "next", tr("Next E&vent"), tr("F9"),
        [&tour] { tour.step(Stride::Event, Direction::Forward); });
    add("statementForward", "statement_forward", tr("&Next Statement"), tr("F10"),
        [&tour] { tour.step(Stride::Statement, Direction::Forward); });
    add("runToCursor", "to_cursor", tr("Run to &Cursor"), tr("Ctrl+F10"),
        [&tour] { tour.runToCursor(); });
}

void HeapPane::addBlockCommands() {
    HeapTour& tour = workspace.tour;
    QAction* back = addCommand("blockEventBack", "up", tr("P&revious Event of This Block"),
                               tr("Ctrl+Shift+F9"));
    QAction* forward =
        addCommand("blockEventForward", "down", tr("Next Event of This &Block"), tr("Ctrl+F9"));
    focus = addCommand("focusBlock", "focus", tr("&Focus on This Block"), tr("Ctrl+Shift+F"));
    focus->setCheckable(true);
    needBlock = {back, forward, focus};
    exportCommand = addCommand("exportHeap", "export", tr("E&xport Heap Diagram…"));
    connect(back, &QAction::triggered, &tour,
            [&tour] { tour.stepToEventOfPicked(Direction::Back); });
    connect(forward, &QAction::triggered, &tour,
            [&tour] { tour.stepToEventOfPicked(Direction::Forward); });
    connect(focus, &QAction::triggered, &tour, &HeapTour::setFocused);
    connect(exportCommand, &QAction::triggered, this, &HeapPane::exportDiagram);
}

void HeapPane::showRun() {
    const HeapTour& tour = workspace.tour;
    strip->setVisible(tour.timeline() != nullptr);
    if (tour.timeline() != nullptr) {
        const QSignalBlocker quiet(slider);
        slider->setRange(0, static_cast<int>(tour.timeline()->lastPosition()));
        note->say(Theme::Warning, tour.remark());
        showView(view);
    } else if (tour.isRecording()) {
        showPlaceholder(tr("Running the program and recording each step…"));
        note->say(Theme::Muted, tr("A long run can be cut short."), tr("Stop"));
    } else {
        showPlaceholder(tr("The variables of each frame will appear on the left, and the blocks "
                           "they point at on the right, each with its count. F10 steps by "
                           "statement and F9 by ownership event; add Shift to go back."));
        note->say(tour.remark().isEmpty() ? Theme::Muted : Theme::Error,
                  tour.remark().isEmpty() ? tr("The first step runs the program.") : tour.remark(),
                  tr("Step"));
    }
    showStep();
}

void HeapPane::showStep() {
    const HeapTour& tour = workspace.tour;
    const teach::Timeline* timeline = tour.timeline();
    play->setChecked(tour.isPlaying());
    focus->setChecked(tour.isFocused());
    exportCommand->setEnabled(timeline != nullptr);
    for (QAction* command : std::as_const(needBlock)) {
        command->setEnabled(tour.picked() != 0);
    }
    if (timeline == nullptr) {
        return;
    }
    const QSignalBlocker quiet(slider);
    slider->setValue(static_cast<int>(timeline->position()));
    position->setText(tr("Step %1 of %2").arg(timeline->position()).arg(timeline->lastPosition()));

    // A fixed height keeps the diagram still, whatever the sentence's length.
    QFont font = this->font();
    font.setPointSizeF(font.pointSizeF() + workspace.theme.zoom());
    narration->setFont(font);
    output->setFont(font);
    narration->setFixedHeight(QFontMetrics(font).lineSpacing() * 3 + 4);
    narration->setText(withCodeSpans(tour.narration(), workspace.theme));
    narration->setToolTip("<p>" + narration->text() + "</p>");

    const std::string_view printed = timeline->outputSoFar();
    const size_t longest = std::max(20, width() / QFontMetrics(font).horizontalAdvance('0') - 22);
    const size_t start = printed.size() - std::min(printed.size(), longest);
    const QString tail =
        (start > 0 ? "…" : "") + toQString(printed.substr(start)).replace('\n', "⏎");
    output->setText(tr("Output so far: %1")
                        .arg(printed.empty() ? tr("nothing") : codeSpan(tail, workspace.theme)));
    constexpr size_t longestTip = 2000;
    output->setToolTip(literally(
        toQString(printed.substr(printed.size() - std::min(printed.size(), longestTip)))));
}

void HeapPane::exportDiagram() {
    const HeapDiagram diagram = view->diagram();
    askAndExport(*this, *note, "heap",
                 {tr("Frames and heap"), diagram.bounds,
                  [&](QPainter& painter) {
                      paintHeap(painter, diagram, workspace.theme, 0);
                  }},
                 workspace.theme);
}

} // namespace howdah::views
