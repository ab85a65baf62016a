// Builds and runs the current document in the background, and keeps the record of each run.
#pragma once

#include "compiler/driver/run.h"
#include "views/models/document.h"
#include "views/models/latest_task.h"

#include <QObject>
#include <QPointer>
#include <QStringList>
#include <QTime>
#include <QTimer>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

namespace howdah::views {

class Build;
class DocumentSet;

struct OutputChunk {
    driver::Stream stream = driver::Stream::Output;
    QByteArray bytes;
};

struct Run {
    int number = 0;
    QTime started;
    QPointer<Document> document; ///< Null once it is closed.
    QString name;
    QByteArray text; ///< As it was run. The spans of the leak sites index it.
    QString options; ///< As `howdahc` would take them.
    std::vector<OutputChunk> output;
    std::optional<driver::RunResult> result; ///< Empty while it runs.

    /// Null unless the program got as far as its heap report.
    const driver::HeapSummary* heap() const;
    /// What the run shows about leaks, or why it shows nothing.
    QString leakSentence() const;
};

class Runs : public QObject {
    Q_OBJECT

public:
    enum class Verify : uint8_t { Yes, No };

    Runs(DocumentSet& documents, Build& build);
    ~Runs() override;

    /// Why `start` would do nothing, as a sentence; empty if it would start a run.
    QString obstacle() const;
    void start(Verify verify = Verify::Yes);
    void stop();
    bool isRunning() const { return running.isPending(); }

    const QStringList& arguments() const { return programArguments; }
    void setArguments(QStringList arguments) { programArguments = std::move(arguments); }

    /// Oldest first.
    const std::deque<Run>& all() const { return records; }
    /// The run whose output and leaks the window shows; null before the first.
    const Run* shown() const { return records.empty() ? nullptr : &records[shownIndex]; }
    void show(size_t index);

Q_SIGNALS:
    /// A run has started or ended.
    void changed();
    void shownChanged();
    void outputGrew();

private:
    struct Mailbox;

    void collectOutput();
    void finish(driver::RunResult result);

    DocumentSet& documents;
    Build& build;
    QStringList programArguments;
    std::deque<Run> records;
    size_t shownIndex = 0;

    std::shared_ptr<Mailbox> mailbox;
    driver::Cancellation stopRequest;
    QTimer outputTimer;
    LatestTask running;
};

} // namespace howdah::views
