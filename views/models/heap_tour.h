// Records the program's run in the background, and steps through it.
#pragma once

#include "compiler/teach/scene.h"
#include "views/models/latest_task.h"

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

namespace howdah::views {

struct Workspace;

class HeapTour : public QObject {
    Q_OBJECT

public:
    enum class Stride : uint8_t { Statement, Event };

    explicit HeapTour(Workspace& workspace);
    ~HeapTour() override;

    /// Runs the program afresh, and goes to the step, or else to the first.
    void record(std::optional<size_t> step = {});
    /// Ends the run that is being recorded; what it did so far can be stepped through.
    void stopRecording() { stopRequest.cancel(); }
    bool isRecording() const { return recording.isPending(); }

    /// Null until a run of the current text has been recorded.
    const teach::Timeline* timeline() const { return recorded.get(); }
    /// Why there is no timeline or why it is incomplete, as a sentence; may be empty.
    const QString& remark() const { return note; }
    const teach::Scene& scene() const { return shown; }
    /// Code stands between backquotes.
    const QString& narration() const { return sentence; }

    // Each of these records the run first if need be.
    void step(Stride stride, teach::Direction direction);
    void goTo(size_t position);
    void runToCursor();
    void setPlaying(bool plays);
    bool isPlaying() const { return player.isActive(); }

    /// The block that the user has picked, or 0.
    teach::NodeId picked() const { return pickedBlock; }
    void pick(teach::NodeId block);
    void stepToEventOfPicked(teach::Direction direction);
    bool isFocused() const { return options.focus != 0; }
    /// Shows only what is near the picked block.
    void setFocused(bool isOn);
    void toggleFolding(teach::NodeId node);

Q_SIGNALS:
    /// There is a new timeline, or none.
    void runChanged();
    void changed();

private:
    void forget();
    void whenRecorded(std::function<void()> action);
    void show(size_t position, Stride stride);
    void redraw();

    Workspace& workspace;
    std::shared_ptr<teach::Timeline> recorded;
    QString note;
    teach::SceneOptions options;
    teach::Scene shown;
    QString sentence;
    teach::NodeId pickedBlock = 0;
    uint32_t cursorFile = 0;
    uint32_t cursorLine = 0;
    Stride lastStride = Stride::Statement;
    std::function<void()> afterRecording;
    QTimer player;
    driver::Cancellation stopRequest;
    LatestTask recording;
};

} // namespace howdah::views
