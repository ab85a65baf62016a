// Copies out of an analysis what can be shown without the IR and the trace.
#include "compiler/triage/run_record.h"

#include "compiler/ir/printer.h"
#include "compiler/triage/render.h"

#include <algorithm>
#include <filesystem>

namespace howdah::triage {

namespace {

std::vector<RecordedLine> recordLines(const std::vector<Site>& sites, const ir::Module& module,
                                      const syntax::SourceSet& sources) {
    std::vector<RecordedLine> lines;
    lines.reserve(sites.size());
    for (const Site& site : sites) {
        lines.push_back(
            {.file = std::filesystem::path(site.file).filename().string(),
             .line = site.line,
             .function = site.instruction != 0 ? module.functions[site.function].symbol : "",
             .op = site.op,
             .pass = site.pass,
             .text = sourceLineOf(site, sources)});
    }
    return lines;
}

std::string excerptAround(const Site& site, const ir::Module& module) {
    if (site.instruction == 0) {
        return {};
    }
    constexpr ptrdiff_t context = 5;
    const std::vector<ir::ListingLine> lines = ir::listFunction(module, site.function);
    const ptrdiff_t marked =
        std::ranges::find(lines, site.instruction, &ir::ListingLine::instruction) - lines.begin();
    std::string excerpt;
    for (ptrdiff_t index = std::max<ptrdiff_t>(marked - context, 0);
         index < std::min(marked + context + 1, std::ssize(lines)); ++index) {
        excerpt += (index == marked ? ">" : " ") + lines[index].text + "\n";
    }
    return excerpt;
}

} // namespace

RunRecord recordRun(const Analysis& analysis, const ir::Module& module,
                    const syntax::SourceSet& sources) {
    RunRecord record{.summary = analysis.summary()};
    for (const Finding& finding : analysis.findings) {
        record.findings.push_back({.verdict = finding.verdict,
                                   .sentence = finding.sentence,
                                   .blocks = finding.blocks,
                                   .bytes = finding.bytes,
                                   .blame = recordLines(finding.blame, module, sources),
                                   .allocatedAt = recordLines(finding.allocatedAt, module, sources),
                                   .irExcerpt = excerptAround(finding.blame.front(), module)});
    }
    return record;
}

} // namespace howdah::triage
