// Recompiles the program in the background as it is edited.
#pragma once

#include "compiler/backend/options.h"
#include "compiler/driver/build.h"
#include "views/models/file_watch.h"
#include "views/models/latest_task.h"
#include "views/models/machine_code.h"
#include "views/models/offset_map.h"
#include "views/models/problems.h"
#include "views/models/recent_code.h"
#include "views/models/snapshot.h"

#include <QObject>
#include <QTimer>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace howdah::views {

class Document;
class DocumentSet;
class Program;

class Build : public QObject {
    Q_OBJECT

public:
    Build(DocumentSet& documents, Program& program);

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

    /// The last compilation of the program that gave IR; null if none has.
    const std::shared_ptr<const Snapshot>& snapshot() const { return good; }
    /// The last compilation, whether or not it gave IR; null before the first, and after a crash.
    const std::shared_ptr<const Snapshot>& attempt() const { return latest; }
    /// The visible function's LLVM IR and assembly; null until they are ready.
    MachineCode::Code listings() const { return machineCode.visible(); }
    /// Those of the last compilation, whether or not it gave IR.
    const std::vector<Problem>& problems() const { return found; }

    /// The last compilation failed, so the snapshot is of an earlier text.
    bool isStale() const { return stale; }
    /// A compilation or the visible function's listings are still to come.
    bool isBusy() const;
    /// The compiler is at work, if only on functions that are out of sight.
    bool isCompiling() const { return compiling.isPending() || machineCode.isGenerating(); }
    /// One of the program's documents is suspect, and awaits an edit.
    bool isHeld() const;
    /// Compiles now, without waiting for typing to pause.
    void compile();

    /// How an open document relates to the snapshot.
    struct Link {
        uint32_t file = 0;
        OffsetMap edits; ///< From the snapshot's text to the document's.
    };
    /// Null unless the document is one of the snapshot's files.
    const Link* linkOf(const Document* document) const;
    /// The snapshot's file that the current document holds, or else the entry's.
    uint32_t shownFile() const;

    /// Shared by every build and run of the window, so that unchanged functions are reused.
    const std::shared_ptr<RecentCode> cache = std::make_shared<RecentCode>();
    MachineCode machineCode{cache};
    ProgressMeter meter; ///< Of the way to the IR.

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

    void followEntry();
    void noteEdit();
    void noteOtherChange();
    void noteOpened(const Document* document);
    void linkDocuments();
    void accept(Outcome outcome);
    bool breaksAnIncludedFile();
    void publishFiles();
    void generateListings();
    void reportFailure(const QString& sentence);

    DocumentSet& documents;
    Program& program;
    backend::CodeOptions code{.optimization = backend::Optimization::O0};
    passes::PipelineOptions pipeline;

    std::shared_ptr<const Snapshot> good;
    std::shared_ptr<const Snapshot> latest;
    std::vector<Problem> found;
    bool stale = false;
    std::map<const Document*, Link> links;

    FileWatch includedFiles;
    QTimer typingPause;
    LatestTask compiling;
};

} // namespace howdah::views
