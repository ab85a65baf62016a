// Indexes a compilation by instruction and by source line.
#include "views/models/snapshot.h"

#include "compiler/ir/prefetch.h"
#include "views/models/stages.h"
#include "views/models/wording.h"

#include <QFileInfo>
#include <algorithm>

namespace howdah::views {
namespace {

bool hasWellFormedIr(const driver::Compilation& compilation) {
    if (compilation.wasCancelled || !compilation.module || compilation.pipeline.stages.empty()) {
        return false;
    }
    return std::ranges::all_of(compilation.pipeline.failures, &ir::Failure::isOwnership);
}

} // namespace

bool haveSameText(const syntax::SourceSet& one, const syntax::SourceSet& other) {
    bool areSame = one.size() == other.size();
    for (uint32_t file = 0; areSame && file < one.size(); ++file) {
        areSame = one.file(file).text() == other.file(file).text() &&
                  (file == 0 || one.file(file).path() == other.file(file).path());
    }
    return areSame;
}

ir::OwnershipMark countingMarkOf(ir::Op op) {
    if (op == ir::Op::Retain) {
        return ir::OwnershipMark::Retain;
    }
    return op == ir::Op::Release ? ir::OwnershipMark::Release : ir::OwnershipMark::None;
}

Snapshot::Snapshot(std::shared_ptr<const driver::Compilation> compilation)
    : compiled(std::move(compilation)) {
    indexFiles();
    showable = hasWellFormedIr(*compiled) && (compiled->isIrText || !broken.contains(0));
    if (!showable) {
        return;
    }
    firstIrStage = findStage(compiled->pipeline.stages.front().pass->name);
    sitesByLine.resize(linesBefore.back() + 1);
    sites.resize(compiled->module->nextInstructionId);
    lineCounts.resize(stageCount());
    for (int stage = firstIrStage; pass(stage) != nullptr; ++stage) {
        indexStage(stage);
    }
    uint32_t rank = 0;
    for (const std::vector<Site>& onLine : sitesByLine) {
        lineRanks.push_back(onLine.empty() ? rank : ++rank);
    }
}

void Snapshot::indexFiles() {
    linesBefore.push_back(0);
    for (uint32_t file = 0; file < fileCount(); ++file) {
        filesByPath.emplace(source(file).path(), file);
        linesBefore.push_back(linesBefore.back() + source(file).lineCount());
    }
    for (const syntax::Diagnostic& diagnostic : compiled->diagnostics.all()) {
        if (diagnostic.severity == syntax::Severity::Error) {
            broken.insert(diagnostic.span.file);
        }
    }
}

uint32_t Snapshot::slotOf(uint32_t file, uint32_t line) const {
    return line == 0 || line > source(file).lineCount() ? 0 : linesBefore[file] + line;
}

std::optional<uint32_t> Snapshot::findFile(std::string_view path) const {
    const auto found = filesByPath.find(path);
    return found == filesByPath.end() ? std::nullopt : std::optional(found->second);
}

QString Snapshot::describeLine(uint32_t file, uint32_t line) const {
    if (file == 0) {
        return QObject::tr("line %1").arg(line);
    }
    const QString name = QFileInfo(toQString(source(file).path())).fileName();
    return QObject::tr("line %1 of %2").arg(line).arg(name);
}

void Snapshot::indexStage(int stage) {
    lineCounts[stage].resize(sitesByLine.size());
    const auto& stageFunctions = pass(stage)->module->functions;
    for (uint32_t index = 0; index < stageFunctions.size(); ++index) {
        for (const ir::Block& block : stageFunctions[index].blocks) {
            ir::prefetchAfter(stageFunctions[index], block);
            for (const ir::Instruction& instruction : block.instructions) {
                std::optional<Site>& known = sites[instruction.id];
                if (!known) {
                    known = locate(instruction, index);
                    known->firstStage = stage;
                    sitesByLine[slotOf(known->span.file, known->line)].push_back(*known);
                }
                if (!block.isCleanup && known->mark != ir::OwnershipMark::None &&
                    known->line != 0) {
                    count(stage, *known);
                }
            }
        }
    }
}

void Snapshot::count(int stage, const Site& counting) {
    const uint32_t slot = slotOf(counting.span.file, counting.line);
    const bool isInlinedCopy = std::ranges::none_of(sitesByLine[slot], [&](const Site& other) {
        return other.function == counting.function && other.firstStage == firstIrStage;
    });
    if (!isInlinedCopy) {
        passes::Counts& counts = lineCounts[stage][slot];
        ++(counting.mark == ir::OwnershipMark::Retain ? counts.retains : counts.releases);
    }
}

Site Snapshot::locate(const ir::Instruction& instruction, uint32_t function) const {
    syntax::Span span = instruction.span;
    if (compiled->isIrText) {
        const auto& ranges = compiled->textMap.instructions;
        const auto found = ranges.find(instruction.id);
        span = found == ranges.end() ? syntax::Span{}
                                     : syntax::Span{0, found->second.begin, found->second.end};
    }
    return {span, span.empty() ? 0 : compiled->sources.line(span), function,
            countingMarkOf(instruction.op)};
}

const passes::Stage* Snapshot::pass(int stage) const {
    const auto& stages = compiled->pipeline.stages;
    const int index = stage - firstIrStage;
    return showable && index >= 0 && index < std::ssize(stages) ? &stages[index] : nullptr;
}

int Snapshot::nearestIrStage(int stage) const {
    const int count = static_cast<int>(compiled->pipeline.stages.size());
    return std::clamp(stage, firstIrStage, firstIrStage + count - 1);
}

const ir::Function* Snapshot::function(int stage, uint32_t index) const {
    const passes::Stage* reached = pass(stage);
    if (reached == nullptr || index >= reached->module->functions.size()) {
        return nullptr;
    }
    return &reached->module->functions[index];
}

std::optional<uint32_t> Snapshot::findFunction(std::string_view symbol) const {
    const auto found = std::ranges::find(functions(), symbol, &ir::Function::symbol);
    if (found == functions().end()) {
        return std::nullopt;
    }
    return found - functions().begin();
}

bool Snapshot::hasTextOf(const Snapshot& other) const {
    return this == &other || haveSameText(compiled->sources, other.compiled->sources);
}

bool Snapshot::hasPassesOf(const passes::PipelineOptions& theirs) const {
    const passes::PipelineOptions& ours = compiled->options.pipeline;
    return ours.disabledPasses == theirs.disabledPasses && ours.faults == theirs.faults &&
           ours.switchedOff == theirs.switchedOff;
}

bool Snapshot::hasIdsOf(const Snapshot& other) const {
    return hasPassesOf(other.compiled->options.pipeline) && hasTextOf(other);
}

const Site* Snapshot::site(ir::InstructionId instruction) const {
    if (instruction >= sites.size()) {
        return nullptr;
    }
    const std::optional<Site>& known = sites[instruction];
    return known ? &*known : nullptr;
}

Site Snapshot::siteAt(uint32_t file, uint32_t offset) const {
    const uint32_t line = source(file).line(offset);
    const std::vector<Site>& onLine = sitesByLine[slotOf(file, line)];
    const Site* innermost = nullptr;
    for (const Site& candidate : onLine) {
        const bool isSmaller = !innermost || candidate.span.size() < innermost->span.size();
        if (candidate.span.contains(offset) && isSmaller) {
            innermost = &candidate;
        }
    }
    if (innermost != nullptr) {
        return *innermost;
    }
    const std::string_view text = source(file).lineText(line);
    const uint32_t start = source(file).lineStart(line);
    const auto indentation = std::min(text.find_first_not_of(" \t"), text.size());
    const syntax::Span span{file, static_cast<uint32_t>(start + indentation),
                            static_cast<uint32_t>(start + text.size())};
    return {span, line, onLine.empty() ? functionAt(file, offset) : onLine[0].function};
}

std::optional<syntax::Span> Snapshot::spanOfFunction(uint32_t index) const {
    if (!compiled->isIrText) {
        const syntax::Span span = functions()[index].span;
        return span.empty() ? std::nullopt : std::optional(span);
    }
    const auto& ranges = compiled->textMap.functions;
    if (index >= ranges.size()) {
        return std::nullopt;
    }
    const bool isLast = index + 1 == ranges.size();
    const size_t end = isLast ? source().text().size() : ranges[index + 1].header.begin;
    return syntax::Span{0, ranges[index].header.begin, static_cast<uint32_t>(end)};
}

uint32_t Snapshot::functionAt(uint32_t file, uint32_t offset) const {
    uint32_t innermost = file; // The scripts come first, in the order of their files.
    uint32_t smallest = UINT32_MAX;
    for (uint32_t index = 0; index < functions().size(); ++index) {
        const auto span = spanOfFunction(index);
        if (span && span->file == file && span->contains(offset) && span->size() < smallest) {
            innermost = index;
            smallest = span->size();
        }
    }
    return innermost;
}

bool Snapshot::hasCode(uint32_t function, uint32_t file, uint32_t line) const {
    const std::vector<Site>& onLine = sitesByLine[slotOf(file, line)];
    return std::ranges::find(onLine, function, &Site::function) != onLine.end();
}

passes::Counts Snapshot::countsOfLine(int stage, uint32_t file, uint32_t line) const {
    return lineCounts[nearestIrStage(stage)][slotOf(file, line)];
}

} // namespace howdah::views
