// The summary of an analysis.
#include "compiler/triage/findings.h"

#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

std::string_view nameOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Lost:
        return "lost";
    case Verdict::Cycle:
        return "cycle";
    case Verdict::Growth:
        break;
    }
    return "growth";
}

bool Analysis::hasLeak() const {
    return misuse || std::ranges::any_of(findings, [](const Finding& finding) {
               return finding.verdict != Verdict::Growth;
           });
}

std::string Analysis::summary() const {
    if (misuse) {
        return misuse->sentence;
    }
    uint64_t leaked = 0;
    uint64_t bytes = 0;
    uint64_t causes = 0;
    for (const Finding& finding : findings) {
        if (finding.verdict != Verdict::Growth) {
            leaked += finding.blocks;
            bytes += finding.bytes;
            ++causes;
        }
    }
    const uint64_t growing = findings.size() - causes;
    if (causes == 0 && growing == 0) {
        return caveat.empty() ? "No leaks." : caveat;
    }
    std::string text = causes == 0
                           ? "No block leaked."
                           : fmt::format("{} ({}) leaked, from {}.", counted(leaked, "block"),
                                         counted(bytes, "byte"), counted(causes, "cause"));
    if (growing > 0) {
        text += fmt::format(" {} kept growing.", counted(growing, "structure"));
    }
    return caveat.empty() ? text : text + " " + caveat;
}

} // namespace howdah::triage
