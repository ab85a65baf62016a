// What the shown run adds to the margins of the code: blame, and how often each instruction ran.
#pragma once

#include "views/models/run.h"

#include <QObject>
#include <map>
#include <optional>
#include <unordered_map>

namespace howdah::views {

class Build;
class Runs;

/// It has no marks unless the run was of the very text and passes that the build now shows.
class RunMarks : public QObject {
    Q_OBJECT

public:
    RunMarks(const Build& build, const Runs& runs);

    bool hasExecutions() const { return evidence && !evidence->analysis().executions.empty(); }
    std::optional<uint64_t> executionsOf(ir::InstructionId instruction) const;
    // Null where no finding lays its blame.
    const triage::Finding* blameOfInstruction(ir::InstructionId instruction) const;
    const triage::Finding* blameOfLine(uint32_t file, uint32_t line) const;

Q_SIGNALS:
    void changed();

private:
    void refresh(const Build& build, const Runs& runs);

    std::shared_ptr<const Evidence> evidence;
    std::unordered_map<ir::InstructionId, const triage::Finding*> instructions;
    std::map<std::pair<uint32_t, uint32_t>, const triage::Finding*> lines; ///< By file and line.
};

} // namespace howdah::views
