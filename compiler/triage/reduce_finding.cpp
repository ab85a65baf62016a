// The reducer's predicate for leaks: build, run under limits, and look for the finding.
#include "compiler/triage/reduce_finding.h"

#include "compiler/driver/compilation.h"
#include "runtime/abi/trace_format.h"

#include <algorithm>
#include <chrono>
#include <string>

namespace howdah::triage {
namespace {

bool isSameLine(const Site& one, const Site& other) {
    return one.line == other.line && one.file == other.file;
}

bool showsSameFault(const Investigation& candidate, const Investigation& original, size_t index) {
    if (candidate.run.ending != original.run.ending ||
        candidate.run.status != original.run.status) {
        return false;
    }
    if (const auto& misuse = original.analysis.misuse) {
        return candidate.analysis.misuse && isSameLine(candidate.analysis.misuse->at, misuse->at);
    }
    const Finding& wanted = original.analysis.findings[index];
    const auto isWantedLine = [&](const Site& site) {
        return isSameLine(site, wanted.blame.front());
    };
    return std::ranges::any_of(candidate.analysis.findings, [&](const Finding& finding) {
        return finding.verdict == wanted.verdict &&
               std::ranges::any_of(finding.blame, isWantedLine);
    });
}

// Many edits make a loop endless, and each would otherwise cost the whole limit on time.
Limits limitsForCandidates(Limits limits, const Investigation& original) {
    using namespace std::chrono;
    const milliseconds ample =
        duration_cast<milliseconds>(4 * original.run.time) + milliseconds(250);
    limits.time = limits.time == milliseconds(0) ? ample : std::min(limits.time, ample);
    const uint64_t ampleTrace =
        (4 * original.analysis.events * sizeof(abi::TraceEvent)) + (1U << 20);
    limits.traceBytes =
        limits.traceBytes == 0 ? ampleTrace : std::min(limits.traceBytes, ampleTrace);
    return limits;
}

} // namespace

Reduction reduceFinding(const driver::Compilation& compilation, const FindingReduction& request,
                        const driver::Cancellation& cancellation) {
    const syntax::SourceFile& file = compilation.sources.file(0);
    if (compilation.isIrText) {
        return {.text = file.text(), .error = "Only PHP can be reduced, and this is IR text."};
    }
    const Investigation original =
        investigate(compilation, request.code, request.run, request.limits, cancellation);
    if (cancellation.isCancelled()) {
        return {.text = file.text(), .wasCancelled = true};
    }
    if (original.run.ending != driver::RunResult::Ending::Exited) {
        return {.text = file.text(), .error = original.run.sentence()};
    }
    if (!original.analysis.misuse && request.finding >= original.analysis.findings.size()) {
        return {.text = file.text(),
                .error = "The program has no finding to keep, so there is nothing to reduce."};
    }
    const Limits limits = limitsForCandidates(request.limits, original);
    const auto keepsFinding = [&](const std::string& text) {
        const auto candidate =
            driver::compile({file.path(), text}, compilation.options, cancellation);
        return candidate->canGenerateCode() &&
               showsSameFault(
                   investigate(*candidate, request.code, request.run, limits, cancellation),
                   original, request.finding);
    };
    return reduce(file.text(), {keepsFinding, request.onProgress}, cancellation);
}

} // namespace howdah::triage
