// Indexes a compilation by instruction and by source line.
#include "views/models/snapshot.h"

#include "views/models/stages.h"

#include <algorithm>

namespace howdah::views {
namespace {

bool hasOwnWellFormedIr(const driver::Compilation& compilation) {
    if (compilation.wasCancelled || !compilation.module || compilation.pipeline.stages.empty()) {
        return false;
    }
    if (!compilation.isIrText && compilation.diagnostics.hasErrors()) {
        return false;
    }
    return std::ranges::all_of(compilation.pipeline.failures, &ir::Failure::isOwnership);
}

} // namespace

ir::OwnershipMark countingMarkOf(ir::Op op) {
    if (op == ir::Op::Retain) {
        return ir::OwnershipMark::Retain;
    }
    return op == ir::Op::Release ? ir::OwnershipMark::Release : ir::OwnershipMark::None;
}

Snapshot::Snapshot(std::shared_ptr<const driver::Compilation> compilation)
    : compiled(std::move(compilation)), showable(hasOwnWellFormedIr(*compiled)) {
    if (!showable) {
        return;
    }
    firstIrStage = findStage(compiled->pipeline.stages.front().pass->name);
    sitesByLine.resize(source().lineCount() + 1);
    lineCounts.resize(stageCount());
    for (int stage = firstIrStage; pass(stage) != nullptr; ++stage) {
        indexStage(stage);
    }
    uint32_t rank = 0;
    for (const std::vector<Site>& onLine : sitesByLine) {
        lineRanks.push_back(onLine.empty() ? rank : ++rank);
    }
}

void Snapshot::indexStage(int stage) {
    lineCounts[stage].resize(sitesByLine.size());
    const auto& stageFunctions = pass(stage)->module->functions;
    for (uint32_t index = 0; index < stageFunctions.size(); ++index) {
        for (const ir::Block& block : stageFunctions[index].blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                const auto [entry, isNew] = sites.try_emplace(instruction.id);
                if (isNew) {
                    entry->second = locate(instruction, index);
                    entry->second.firstStage = stage;
                    sitesByLine[entry->second.line].push_back(entry->second);
                }
                if (!block.isCleanup && entry->second.mark != ir::OwnershipMark::None) {
                    count(stage, entry->second);
                }
            }
        }
    }
}

void Snapshot::count(int stage, const Site& counting) {
    const bool isInlinedCopy =
        std::ranges::none_of(sitesByLine[counting.line], [&](const Site& other) {
            return other.function == counting.function && other.firstStage == firstIrStage;
        });
    if (!isInlinedCopy) {
        passes::Counts& counts = lineCounts[stage][counting.line];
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
    const bool isInDocument = span.file == 0 && !span.empty();
    return {span, isInDocument ? source().line(span.begin) : 0, function,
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

bool Snapshot::hasIdsOf(const Snapshot& other) const {
    const passes::PipelineOptions& ours = compiled->options.pipeline;
    const passes::PipelineOptions& theirs = other.compiled->options.pipeline;
    return source().text() == other.source().text() &&
           ours.disabledPasses == theirs.disabledPasses && ours.faults == theirs.faults &&
           ours.switchedOff == theirs.switchedOff;
}

const Site* Snapshot::site(ir::InstructionId instruction) const {
    const auto found = sites.find(instruction);
    return found == sites.end() ? nullptr : &found->second;
}

Site Snapshot::siteAt(uint32_t offset) const {
    const uint32_t line = source().line(offset);
    const Site* innermost = nullptr;
    for (const Site& candidate : sitesByLine[line]) {
        const bool isSmaller = !innermost || candidate.span.size() < innermost->span.size();
        if (candidate.span.contains(offset) && isSmaller) {
            innermost = &candidate;
        }
    }
    if (innermost != nullptr) {
        return *innermost;
    }
    const std::string_view text = source().lineText(line);
    const uint32_t start = source().lineStart(line);
    const auto indentation = std::min(text.find_first_not_of(" \t"), text.size());
    const syntax::Span span{0, static_cast<uint32_t>(start + indentation),
                            static_cast<uint32_t>(start + text.size())};
    return {span, line,
            sitesByLine[line].empty() ? functionAt(offset) : sitesByLine[line][0].function};
}

std::optional<syntax::Span> Snapshot::spanOfFunction(uint32_t index) const {
    if (!compiled->isIrText) {
        const syntax::Span span = functions()[index].span;
        return span.file == 0 && !span.empty() ? std::optional(span) : std::nullopt;
    }
    const auto& ranges = compiled->textMap.functions;
    if (index >= ranges.size()) {
        return std::nullopt;
    }
    const bool isLast = index + 1 == ranges.size();
    const size_t end = isLast ? source().text().size() : ranges[index + 1].header.begin;
    return syntax::Span{0, ranges[index].header.begin, static_cast<uint32_t>(end)};
}

uint32_t Snapshot::functionAt(uint32_t offset) const {
    uint32_t innermost = 0;
    uint32_t smallest = UINT32_MAX;
    for (uint32_t index = 0; index < functions().size(); ++index) {
        const auto span = spanOfFunction(index);
        if (span && span->contains(offset) && span->size() < smallest) {
            innermost = index;
            smallest = span->size();
        }
    }
    return innermost;
}

bool Snapshot::hasCode(uint32_t function, uint32_t line) const {
    return line < sitesByLine.size() &&
           std::ranges::find(sitesByLine[line], function, &Site::function) !=
               sitesByLine[line].end();
}

passes::Counts Snapshot::countsOfLine(int stage, uint32_t line) const {
    const auto& counts = lineCounts[nearestIrStage(stage)];
    return line < counts.size() ? counts[line] : passes::Counts{};
}

} // namespace howdah::views
