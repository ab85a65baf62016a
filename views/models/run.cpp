// Puts a run's outcome and places into words.
#include "views/models/run.h"

#include "views/models/snapshot.h"
#include "views/models/wording.h"

#include <algorithm>

namespace howdah::views {

const driver::HeapSummary* Evidence::heap() const {
    return investigation.run.heap ? &*investigation.run.heap : nullptr;
}

QString Evidence::placeOf(ir::InstructionId instruction) const {
    const Site* site = snapshot->site(instruction);
    if (site == nullptr || site->span.empty()) {
        return site == nullptr ? QObject::tr("the runtime") : QObject::tr("code that a pass added");
    }
    return snapshot->describeLine(site->span.file, site->line);
}

QString Evidence::codeOf(ir::InstructionId instruction) const {
    constexpr size_t longest = 120;
    const Site* site = snapshot->site(instruction);
    if (site == nullptr) {
        return {};
    }
    const std::string_view code = snapshot->compilation().sources.text(site->span);
    return toQString(code.substr(0, std::min(longest, code.find('\n')))).simplified();
}

QString summarize(const triage::Investigation& investigation) {
    const triage::Analysis& analysis = investigation.analysis;
    if (investigation.run.ending == driver::RunResult::Ending::NotStarted) {
        return toQString(investigation.run.sentence());
    }
    const auto& heap = investigation.run.heap;
    const bool isPlainlyClean =
        heap && heap->isClean() && analysis.findings.empty() && analysis.caveat.empty();
    return toQString(isPlainlyClean ? heap->sentence() : analysis.summary());
}

Theme::Color toneOf(const triage::Investigation& investigation) {
    const triage::Analysis& analysis = investigation.analysis;
    if (analysis.misuse) {
        return Theme::Error;
    }
    if (!analysis.findings.empty()) {
        return lookOf(analysis.findings.front().verdict).color;
    }
    const auto& heap = investigation.run.heap;
    return heap && heap->isClean() && analysis.caveat.empty() ? Theme::Good : Theme::Warning;
}

VerdictLook lookOf(triage::Verdict verdict) {
    switch (verdict) {
    case triage::Verdict::Lost:
        return {"✖", Theme::Error, QObject::tr("lost")};
    case triage::Verdict::Cycle:
        return {"↻", Theme::Warning, QObject::tr("cycle")};
    case triage::Verdict::Growth:
        break;
    }
    return {"↗", Theme::Warning, QObject::tr("growth")};
}

} // namespace howdah::views
