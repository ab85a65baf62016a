// Takes the program and what was observed from a bug report. Nothing in the report is run.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::triage {

struct ImportedReport {
    std::string title; ///< May be empty.
    /// Each is a whole file, given an opening tag if it had none. The likeliest comes first.
    std::vector<std::string> programs;

    std::optional<std::string> expectedOutput;
    /// The expected output is from a `.phpt` and holds placeholders such as %d, or is a regex.
    bool expectedIsPattern = false;
    std::optional<std::string> reportedOutput; ///< What the reporter saw, less the heap lines.

    std::vector<std::string> heapLines; ///< Each from its "HEAP DEBUG" on.
    /// Such as `live_blocks`. The first mention counts, since a later one is often after a fix.
    std::map<std::string, uint64_t, std::less<>> heapFigures;

    std::string error; ///< Why there is no program, as a sentence.
};

/// Takes Markdown, plain text or a `.phpt`, and tells which from the text.
ImportedReport importReport(std::string_view text);

} // namespace howdah::triage
