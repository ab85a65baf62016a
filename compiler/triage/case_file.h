// A `.howdah` case file: a program with all that is needed to repeat its runs. docs/triage.md gives
// the format.
#pragma once

#include "compiler/triage/run_record.h"

#include <optional>

namespace howdah::triage {

constexpr uint32_t caseFileVersion = 1;
constexpr size_t largestCaseFile = size_t{256} << 20;

struct Case {
    struct Source {
        std::string name; ///< Relative, and never leading out of its folder.
        std::string text;

        bool operator==(const Source&) const = default;
    };

    std::vector<Source> sources; ///< The main script first; never empty.
    int optimization = 0;        ///< 0 or 2.
    bool runsOptionalPasses = true;
    std::vector<std::string> disabledPasses;
    std::vector<std::string> faults;
    std::vector<ir::InstructionId> switchedOff;
    std::vector<std::string> arguments;
    std::string input;
    std::string reportedOutput; ///< From an imported bug report.
    std::string reportedHeap;
    std::vector<RunRecord> runs;

    // For a program of several files.
    /// The absolute folder in which the names began, for includes by an absolute path.
    std::string root;
    std::vector<Source> manifests;           ///< Composer's.
    std::vector<std::string> includeFolders; ///< Named like the sources.

    bool operator==(const Case&) const = default;
};

std::string printCase(const Case& stored);

struct ParsedCase {
    std::optional<Case> contents;
    std::string error; ///< A sentence that names the cause.
};

ParsedCase parseCase(std::string_view text);

} // namespace howdah::triage
