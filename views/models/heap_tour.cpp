// Moves the timeline, and has the selection follow it.
#include "views/models/heap_tour.h"

#include "compiler/teach/narration.h"
#include "compiler/teach/record.h"
#include "views/models/wording.h"
#include "views/models/workspace.h"

namespace howdah::views {

using teach::Direction;

HeapTour::HeapTour(Workspace& workspace) : workspace(workspace) {
    constexpr std::chrono::milliseconds pace{1200};
    player.setInterval(pace);
    connect(&player, &QTimer::timeout, this, [this] { step(lastStride, Direction::Forward); });
    connect(&recording, &LatestTask::failed, this, [this](const QString& sentence) {
        note = sentence;
        Q_EMIT runChanged();
    });
    connect(&workspace.program, &Program::entryChanged, this, [this] {
        cursorLine = 0;
        forget();
    });
    connect(&workspace.program, &Program::edited, this, &HeapTour::forget);
    connect(&workspace.build, &Build::snapshotChanged, this, [this] {
        const auto& snapshot = this->workspace.build.snapshot();
        if (recorded && snapshot &&
            !haveSameText(recorded->recording().compilation->sources,
                          snapshot->compilation().sources)) {
            forget();
        }
    });
    connect(&workspace.build, &Build::optionsChanged, this,
            [this, faults = passes::PipelineOptions()]() mutable {
                const passes::PipelineOptions& now = this->workspace.build.pipelineOptions();
                if (now.faults != faults.faults || now.switchedOff != faults.switchedOff) {
                    faults = now;
                    forget();
                }
            });
    connect(&workspace.selection, &Selection::changed, this, [this](const QObject* origin) {
        const std::optional<syntax::Span>& span = this->workspace.selection.span();
        if (origin != nullptr && origin != this && span) {
            cursorFile = span->file;
            cursorLine = this->workspace.build.snapshot()->source(cursorFile).line(span->begin);
        }
    });
}

HeapTour::~HeapTour() {
    stopRecording();
}

void HeapTour::forget() {
    stopRecording();
    recording.cancel();
    player.stop();
    QThreadPool::globalInstance()->start([old = std::move(recorded)] {});
    note.clear();
    options = {};
    shown = {};
    pickedBlock = 0;
    afterRecording = nullptr;
    Q_EMIT runChanged();
}

void HeapTour::record(std::optional<size_t> step) {
    forget();
    if (workspace.program.entry() == nullptr) {
        return;
    }
    stopRequest = {};
    const RunSettings& settings = workspace.runs.settings;
    driver::RunOptions running = settings.toOptions();
    running.build.cache = workspace.build.cache;
    recording.start(
        [source = sourceOf(*workspace.program.entry()),
         compiling = workspace.program.compileOptions(workspace.build.pipelineOptions()), running,
         limits = settings.limits, stop = stopRequest](const driver::Cancellation& /*dropped*/) {
            return teach::recordRun(source, compiling, running, limits, stop);
        },
        [this, step](teach::RecordedRun run) {
            recorded = std::move(run.timeline);
            note = toQString(run.error);
            if (recorded && !recorded->recording().isWhole) {
                note = tr("%1 The recording ends early.")
                           .arg(toQString(run.investigation.run.sentence()));
            }
            Q_EMIT runChanged();
            if (recorded) {
                show(step.value_or(0), Stride::Statement);
            }
            if (const auto next = std::exchange(afterRecording, nullptr); next && recorded) {
                next();
            }
        });
    Q_EMIT runChanged();
}

void HeapTour::step(Stride stride, Direction direction) {
    if (!recorded) {
        whenRecorded([=, this] { step(stride, direction); });
        return;
    }
    lastStride = stride;
    show(stride == Stride::Statement ? recorded->nextStatement(direction)
                                     : recorded->nextEvent(direction),
         stride);
}

void HeapTour::whenRecorded(std::function<void()> action) {
    if (!isRecording()) {
        record();
    }
    afterRecording = std::move(action);
}

void HeapTour::goTo(size_t position) {
    if (!recorded) {
        record(position);
        return;
    }
    position = std::min(position, recorded->lastPosition());
    show(position,
         recorded->recording().steps[position].endsStatement ? Stride::Statement : Stride::Event);
}

void HeapTour::runToCursor() {
    if (!recorded) {
        whenRecorded([this] { runToCursor(); });
    } else if (const std::optional<size_t> found = recorded->nextOnLine(cursorFile, cursorLine)) {
        show(*found, Stride::Statement);
    } else {
        sentence = cursorLine == 0 ? tr("Click a line of the source first.")
                                   : tr("Line %1 never runs.").arg(cursorLine);
        Q_EMIT changed();
    }
}

void HeapTour::setPlaying(bool plays) {
    if (!plays) {
        player.stop();
    } else if (!recorded) {
        whenRecorded([this] { setPlaying(true); });
    } else {
        if (recorded->position() == recorded->lastPosition()) {
            goTo(0);
        }
        player.start();
    }
    Q_EMIT changed();
}

void HeapTour::pick(teach::NodeId block) {
    pickedBlock = block;
    setFocused(isFocused());
}

void HeapTour::setFocused(bool isOn) {
    options.focus = isOn ? pickedBlock : 0;
    redraw();
}

void HeapTour::toggleFolding(teach::NodeId node) {
    if (options.unfolded.erase(node) == 0) {
        options.unfolded.insert(node);
    }
    redraw();
}

void HeapTour::stepToEventOfPicked(Direction direction) {
    if (!recorded || pickedBlock == 0) {
        return;
    }
    if (const std::optional<size_t> found = recorded->nextEventOf(pickedBlock, direction)) {
        show(*found, Stride::Event);
    } else {
        sentence = direction == Direction::Forward ? tr("Nothing more happens to this block.")
                                                   : tr("This block has no earlier event.");
        Q_EMIT changed();
    }
}

void HeapTour::show(size_t position, Stride stride) {
    recorded->seek(position);
    const bool byStatement = stride == Stride::Statement;
    options.changedSince = byStatement ? recorded->nextStatement(Direction::Back)
                                       : recorded->nextEvent(Direction::Back);
    sentence =
        toQString(byStatement ? teach::narrateStatement(*recorded) : teach::narrateStep(*recorded));
    if (recorded->position() == recorded->lastPosition()) {
        player.stop();
    }
    if (const ir::InstructionId id = teach::leadingInstruction(*recorded, byStatement); id != 0) {
        workspace.selection.selectInstruction(id, this);
    } else {
        workspace.selection.clear();
    }
    redraw();
}

void HeapTour::redraw() {
    if (recorded) {
        shown = teach::sceneOf(*recorded, options);
    }
    Q_EMIT changed();
}

} // namespace howdah::views
