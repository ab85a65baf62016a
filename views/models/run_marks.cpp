// Indexes the shown run's blame by instruction and by line.
#include "views/models/run_marks.h"

#include "views/models/build.h"
#include "views/models/runs.h"

namespace howdah::views {

RunMarks::RunMarks(const Build& build, const Runs& runs) {
    const auto update = [this, &build, &runs] {
        refresh(build, runs);
    };
    connect(&build, &Build::snapshotChanged, this, update);
    connect(&runs, &Runs::shownChanged, this, update);
    connect(&runs, &Runs::changed, this, update);
}

void RunMarks::refresh(const Build& build, const Runs& runs) {
    const bool applies = build.snapshot() && runs.evidence() != nullptr &&
                         runs.evidence()->snapshot->hasIdsOf(*build.snapshot());
    evidence = applies ? runs.shown()->evidence : nullptr;
    instructions.clear();
    lines.clear();
    for (size_t index = 0; evidence && index < evidence->analysis().findings.size(); ++index) {
        const triage::Finding& finding = evidence->analysis().findings[index];
        for (const triage::Site& blamed : finding.blame) {
            if (const Site* site = evidence->snapshot->site(blamed.instruction)) {
                instructions.emplace(blamed.instruction, &finding);
                lines.emplace(std::pair(site->span.file, site->line), &finding);
            }
        }
    }
    Q_EMIT changed();
}

std::optional<uint64_t> RunMarks::executionsOf(ir::InstructionId instruction) const {
    if (!evidence || instruction == 0) {
        return std::nullopt;
    }
    const auto& executions = evidence->analysis().executions;
    const auto found = executions.find(instruction);
    return found == executions.end() ? std::nullopt : std::optional(found->second);
}

const triage::Finding* RunMarks::blameOfInstruction(ir::InstructionId instruction) const {
    const auto found = instructions.find(instruction);
    return found == instructions.end() ? nullptr : found->second;
}

const triage::Finding* RunMarks::blameOfLine(uint32_t file, uint32_t line) const {
    const auto found = lines.find({file, line});
    return found == lines.end() || line == 0 ? nullptr : found->second;
}

} // namespace howdah::views
