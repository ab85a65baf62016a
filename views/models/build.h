// Recompiles the current document in the background as it is edited.
#pragma once

#include "compiler/backend/options.h"
#include "compiler/driver/build.h"
#include "views/models/latest_task.h"
#include "views/models/offset_map.h"
#include "views/models/problems.h"
#include "views/models/snapshot.h"

#include <QObject>
#include <QPointer>
#include <QTimer>
#include <memory>
#include <string>
#include <vector>

namespace howdah::views {

class Document;
class DocumentSet;

driver::Source sourceOf(const Document& document);

class Build : public QObject {
    Q_OBJECT

public:
    explicit Build(DocumentSet& documents);

    const backend::CodeOptions& codeOptions() const { return code; }
    void setCodeOptions(const backend::CodeOptions& options);
    const passes::PipelineOptions& pipelineOptions() const { return pipeline; }
    void setPipelineOptions(passes::PipelineOptions options);
    bool isPassEnabled(std::string_view name) const;
    void setPassEnabled(std::string_view name, bool isEnabled);

    void setFault(const std::string& name, bool isOn);
    bool canSwitchOff(ir::InstructionId instruction) const;
    /// Drops a retain or release, until the text is edited.
    void switchOff(ir::InstructionId instruction);
    void removeFaults();

    /// The last compilation of the current document that gave IR; null if none has.
    const std::shared_ptr<const Snapshot>& snapshot() const { return good; }
    /// The snapshot's LLVM IR and assembly; null until they are ready.
    const std::shared_ptr<const driver::Listings>& listings() const { return machineCode; }
    /// Those of the last compilation, whether or not it gave IR.
    const std::vector<Problem>& problems() const { return found; }

    /// The last compilation failed, so the snapshot is of an earlier text.
    bool isStale() const { return stale; }
    /// A compilation or its listings are still to come.
    bool isBusy() const;
    /// As `isBusy`, but not while it only waits for typing to pause.
    bool isCompiling() const { return compiling.isPending() || generating.isPending(); }
    /// The document is suspect, and awaits an edit.
    bool isHeld() const;
    /// From the snapshot's text to the document's.
    const OffsetMap& editsSinceSnapshot() const { return edits; }

Q_SIGNALS:
    void optionsChanged();
    void snapshotChanged();
    void listingsChanged();
    void problemsChanged();
    void busyChanged();

private:
    struct Outcome {
        std::shared_ptr<const Snapshot> snapshot;
        std::vector<Problem> problems;
    };

    void follow(Document* current);
    void noteEdit();
    void compile();
    void accept(Outcome outcome);
    void generateListings();
    void reportFailure(const QString& sentence);

    QPointer<Document> document;
    backend::CodeOptions code{.optimization = backend::Optimization::O0};
    passes::PipelineOptions pipeline;

    std::shared_ptr<const Snapshot> good;
    std::shared_ptr<const driver::Listings> machineCode;
    std::vector<Problem> found;
    bool stale = false;
    OffsetMap edits;

    QTimer typingPause;
    LatestTask compiling;
    LatestTask generating;
};

} // namespace howdah::views
