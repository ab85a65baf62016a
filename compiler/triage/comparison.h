// What changed between two runs: their findings and their output.
#pragma once

#include "compiler/triage/run_record.h"

#include <optional>

namespace howdah::triage {

struct ComparedFinding {
    enum class Change : uint8_t { Fixed, New, Unchanged };

    Change change = Change::Unchanged;
    std::optional<RecordedFinding> before;
    std::optional<RecordedFinding> after;

    const RecordedFinding& latest() const { return after ? *after : before.value(); }
};

struct DiffLine {
    enum class Kind : uint8_t { Same, Removed, Added };

    Kind kind = Kind::Same;
    std::string text; ///< Without its line ending.
};

struct Comparison {
    std::vector<ComparedFinding> findings; ///< New, then fixed, then unchanged.
    std::vector<DiffLine> output;          ///< Empty when the output is the same.

    /// "1 fixed, 0 new, 2 unchanged. The output is the same."
    std::string sentence() const;
};

/// "fixed", "new" or "unchanged".
std::string_view nameOf(ComparedFinding::Change change);

/// Findings match by verdict, function, op and the text of the blamed line, not by its number.
Comparison compareRuns(const RunRecord& before, const RunRecord& after);

/// Empty for equal texts.
std::vector<DiffLine> diffLines(std::string_view before, std::string_view after);

} // namespace howdah::triage
