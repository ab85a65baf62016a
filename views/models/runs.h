// Builds and runs the program in the background, and keeps the record of each run.
#pragma once

#include "views/models/latest_task.h"
#include "views/models/progress_meter.h"
#include "views/models/run.h"
#include "views/models/run_settings.h"

#include <QObject>
#include <QTimer>
#include <deque>
#include <memory>

namespace howdah::views {

class Build;
class Program;
class RunMailbox;

class Runs : public QObject {
    Q_OBJECT

public:
    enum class Verify : uint8_t { Yes, No };

    Runs(Program& program, Build& build);
    ~Runs() override;

    /// Why `start` would do nothing, as a sentence; empty if it would start a run.
    QString obstacle() const;
    void start(Verify verify = Verify::Yes);
    void stop();
    bool isRunning() const { return running.isPending(); }
    /// The run has been asked for, and its program has not yet started.
    bool isBuilding() const;
    /// Lists a run that a case file remembers.
    void restore(Document& document, const triage::RunRecord& record);

    /// Oldest first.
    const std::deque<Run>& all() const { return records; }
    /// The run whose output and leaks the window shows; null before the first.
    const Run* shown() const { return records.empty() ? nullptr : &records[shownIndex]; }
    /// Null if the shown run has none.
    const Evidence* evidence() const { return records.empty() ? nullptr : shown()->evidence.get(); }
    void show(size_t index);

    /// The finding of the shown run that the triage panes explain: at first, its first. May be
    /// null.
    const triage::Finding* finding() const;
    void focusFinding(size_t index);
    /// The serial of the block whose history is shown, or 0.
    uint64_t block() const { return focusedBlock; }
    void focusBlock(uint64_t serial);

    RunSettings settings;
    ProgressMeter meter; ///< Of the build that precedes a run.

Q_SIGNALS:
    /// A run has started or ended.
    void changed();
    void shownChanged();
    void outputGrew();
    /// These follow `changed` and `shownChanged` too.
    void findingChanged();
    void blockChanged();

private:
    struct Outcome;

    Run& addRun(Document& document);
    Run& activeRun();
    void collectOutput();
    void finish(Outcome outcome);
    /// Ends the run without waiting for its thread.
    void abandon(const QString& reason);

    Program& program;
    Build& build;
    std::deque<Run> records;
    size_t shownIndex = 0;
    size_t focusedFinding = 0;
    uint64_t focusedBlock = 0;

    int activeNumber = 0;
    std::shared_ptr<RunMailbox> mailbox;
    driver::Cancellation stopRequest;
    QTimer outputTimer;
    LatestTask running;
};

} // namespace howdah::views
