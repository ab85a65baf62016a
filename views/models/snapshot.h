// One compilation of a program, with the indexes that link its text to its instructions.
#pragma once

#include "compiler/driver/compilation.h"
#include "compiler/ir/printer.h"

#include <QString>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace howdah::views {

/// The entry may have been saved under another name.
bool haveSameText(const syntax::SourceSet& one, const syntax::SourceSet& other);

/// Retain or Release for those ops, and otherwise None.
ir::OwnershipMark countingMarkOf(ir::Op op);

/// Where an instruction comes from. In an IR document that is its own line of the text.
struct Site {
    syntax::Span span{};
    uint32_t line = 0; ///< The span's first line in its file; 0 for an empty span.
    uint32_t function = 0;
    ir::OwnershipMark mark = ir::OwnershipMark::None; ///< Only Retain and Release are noted.
    int firstStage = 0;
};

/// Made on a worker thread and never changed, so any thread may read it.
class Snapshot {
public:
    explicit Snapshot(std::shared_ptr<const driver::Compilation> compilation);

    const driver::Compilation& compilation() const { return *compiled; }
    /// File 0 is the entry.
    const syntax::SourceFile& source(uint32_t file = 0) const {
        return compiled->sources.file(file);
    }
    uint32_t fileCount() const { return compiled->sources.size(); }
    std::optional<uint32_t> findFile(std::string_view path) const;
    /// The files with an error, whose code does nothing but report it.
    const std::set<uint32_t>& brokenFiles() const { return broken; }
    /// "line 7" in the entry, and "line 7 of cart.php" in another file.
    QString describeLine(uint32_t file, uint32_t line) const;

    /// Whether the IR is the entry's own and well formed. It may still break ownership rules.
    bool isShowable() const { return showable; }

    /// Null unless the stage is an IR pass that the compilation reached.
    const passes::Stage* pass(int stage) const;
    /// The stage if it has IR, else the nearest that has.
    int nearestIrStage(int stage) const;
    /// Null if the stage has no such function.
    const ir::Function* function(int stage, uint32_t index) const;
    const std::vector<ir::Function>& functions() const { return compiled->module->functions; }
    std::optional<uint32_t> findFunction(std::string_view symbol) const;

    /// Whether both have the same files with the same text.
    bool hasTextOf(const Snapshot& other) const;
    /// Whether it was compiled with the same passes and faults as the options ask for.
    bool hasPassesOf(const passes::PipelineOptions& theirs) const;
    /// Whether both number their instructions alike: they are of one text, with the same passes.
    bool hasIdsOf(const Snapshot& other) const;
    /// Null for an id that no stage has.
    const Site* site(ir::InstructionId instruction) const;
    /// The innermost expression with instructions that starts on the offset's line and holds the
    /// offset; failing that, the line.
    Site siteAt(uint32_t file, uint32_t offset) const;
    /// The function whose text holds the offset.
    uint32_t functionAt(uint32_t file, uint32_t offset) const;
    /// The function's text, if it has any.
    std::optional<syntax::Span> spanOfFunction(uint32_t index) const;

    bool hasCode(uint32_t function, uint32_t file, uint32_t line) const;
    /// Counts the lines with code, so that those which follow one another never share a tint.
    uint32_t rankOfLine(uint32_t file, uint32_t line) const {
        return lineRanks[slotOf(file, line)];
    }
    /// Exception cleanup and inlined copies are not counted.
    passes::Counts countsOfLine(int stage, uint32_t file, uint32_t line) const;

private:
    /// Numbers the lines of all the files in one sequence, in which 0 stands for no line.
    uint32_t slotOf(uint32_t file, uint32_t line) const;
    void indexFiles();
    void indexStage(int stage);
    void count(int stage, const Site& counting);
    Site locate(const ir::Instruction& instruction, uint32_t function) const;

    std::shared_ptr<const driver::Compilation> compiled;
    bool showable = false;
    int firstIrStage = 0;
    std::unordered_map<std::string_view, uint32_t> filesByPath;
    std::set<uint32_t> broken;
    std::vector<uint32_t> linesBefore;          ///< By file, and then the total.
    std::vector<std::optional<Site>> sites;     ///< By instruction id.
    std::vector<std::vector<Site>> sitesByLine; ///< By slot, as are the next two.
    std::vector<uint32_t> lineRanks;
    std::vector<std::vector<passes::Counts>> lineCounts; ///< By stage first.
};

} // namespace howdah::views
