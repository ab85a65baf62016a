// What is kept of a run to compare, export or store it: it needs neither the IR nor the trace.
#pragma once

#include "compiler/triage/findings.h"

#include <string>
#include <vector>

namespace howdah::syntax {
class SourceSet;
} // namespace howdah::syntax

namespace howdah::triage {

struct RecordedLine {
    std::string file; ///< Without its folder.
    uint32_t line = 0;
    std::string function;
    std::string op;
    std::string pass;
    std::string text; ///< Of the PHP line, which identifies it after it has moved.

    bool operator==(const RecordedLine&) const = default;
};

struct RecordedFinding {
    Verdict verdict = Verdict::Lost;
    std::string sentence;
    uint64_t blocks = 0;
    uint64_t bytes = 0;
    std::vector<RecordedLine> blame;
    std::vector<RecordedLine> allocatedAt;
    std::string irExcerpt; ///< Around the first blamed instruction, which is marked.

    bool operator==(const RecordedFinding&) const = default;
};

struct RunRecord {
    std::string title;  ///< Such as "Run 2, -O0, with the fault coercion-source".
    std::string ending; ///< As `RunResult::sentence` gives it.
    std::string summary;
    std::string output;
    std::vector<RecordedFinding> findings;

    bool operator==(const RunRecord&) const = default;
};

/// Fills in the summary and the findings.
RunRecord recordRun(const Analysis& analysis, const ir::Module& module,
                    const syntax::SourceSet& sources);

} // namespace howdah::triage
