// The two forms in which `howdahc leaks` prints.
#include "compiler/triage/render.h"

#include "compiler/triage/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace howdah::triage {

namespace {

using Json = nlohmann::ordered_json;

Json siteJson(const Site& site) {
    return {{"file", site.file},
            {"line", site.line},
            {"instruction", site.instruction},
            {"op", site.op},
            {"pass", site.pass}};
}

Json sitesJson(const std::vector<Site>& sites) {
    Json list = Json::array();
    for (const Site& site : sites) {
        list.push_back(siteJson(site));
    }
    return list;
}

std::string renderFinding(const Finding& finding, const syntax::SourceSet& sources) {
    std::string text =
        fmt::format("\n{}: {}\n  {}, {}", nameOf(finding.verdict), finding.sentence,
                    counted(finding.blocks, "block"), counted(finding.bytes, "byte"));
    if (finding.heldBlocks > 0) {
        text += fmt::format(", {} of them only held by the others", finding.heldBlocks);
    }
    text += fmt::format("; for example {}\n", finding.examplePreview);
    for (const Site& site : finding.blame) {
        text += fmt::format("  blame      {}:{}  {}  [{} #{}, from {}]\n", site.file, site.line,
                            sourceLineOf(site, sources), site.op, site.instruction, site.pass);
    }
    for (const Site& site : finding.allocatedAt) {
        text += fmt::format("  allocated  {}:{}  {}\n", site.file, site.line,
                            sourceLineOf(site, sources));
    }
    return text;
}

} // namespace

std::string sourceLineOf(const Site& site, const syntax::SourceSet& sources) {
    if (site.span.file >= sources.size() || sources.file(site.span.file).path() != site.file) {
        return {};
    }
    const std::string_view line = sources.file(site.span.file).lineText(site.line);
    return std::string(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

std::string renderText(const Analysis& analysis, const syntax::SourceSet& sources) {
    std::string text = analysis.summary() + "\n";
    for (const Finding& finding : analysis.findings) {
        text += renderFinding(finding, sources);
    }
    if (!analysis.collected.empty()) {
        text += "\nThe collector freed these cycles during the run:\n";
    }
    for (const Collected& collected : analysis.collected) {
        text += fmt::format("  {} allocated by {}\n", counted(collected.blocks, "block"),
                            lineOf(collected.allocatedAt));
    }
    return text;
}

std::string renderJson(const Analysis& analysis) {
    Json root{{"version", 1},
              {"findings", Json::array()},
              {"collected", Json::array()},
              {"complete", analysis.caveat.empty()},
              {"summary", analysis.summary()}};
    for (const Finding& finding : analysis.findings) {
        root["findings"].push_back({{"verdict", nameOf(finding.verdict)},
                                    {"blocks", finding.blocks},
                                    {"bytes", finding.bytes},
                                    {"held_blocks", finding.heldBlocks},
                                    {"sentence", finding.sentence},
                                    {"allocated_at", sitesJson(finding.allocatedAt)},
                                    {"blame", sitesJson(finding.blame)}});
    }
    for (const Collected& collected : analysis.collected) {
        root["collected"].push_back({{"blocks", collected.blocks},
                                     {"bytes", collected.bytes},
                                     {"allocated_at", sitesJson({collected.allocatedAt})}});
    }
    if (const std::optional<Misuse>& misuse = analysis.misuse) {
        root["misuse"] = {{"sentence", misuse->sentence},
                          {"at", siteJson(misuse->at)},
                          {"allocated_at", siteJson(misuse->allocatedAt)},
                          {"freed_at", siteJson(misuse->freedAt)}};
    }
    return root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace howdah::triage
