// Writes and reads case files as JSON.
#include "compiler/triage/case_file.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace howdah::triage {

namespace {

using Document = nlohmann::ordered_json;

constexpr const char* caseFormatName = "howdah-case";

/// JSON strings are Unicode, so text that is not UTF-8 is stored as an array of its bytes.
Document store(const std::string& text) {
    Document stored = text;
    try {
        static_cast<void>(stored.dump());
        return stored;
    } catch (const Document::type_error&) {
        return std::vector<uint8_t>(text.begin(), text.end());
    }
}

Document store(const RecordedLine& line) {
    return {{"file", store(line.file)},
            {"line", line.line},
            {"function", store(line.function)},
            {"op", line.op},
            {"pass", line.pass},
            {"text", store(line.text)}};
}

Document store(const Case::Source& source) {
    return {{"name", store(source.name)}, {"text", store(source.text)}};
}

Document store(const RecordedFinding& finding);
Document store(const RunRecord& run);

template <typename Element>
Document storeAll(const std::vector<Element>& elements) {
    Document list = Document::array();
    for (const Element& element : elements) {
        list.push_back(store(element));
    }
    return list;
}

Document store(const RecordedFinding& finding) {
    return {{"verdict", nameOf(finding.verdict)}, {"sentence", store(finding.sentence)},
            {"blocks", finding.blocks},           {"bytes", finding.bytes},
            {"blame", storeAll(finding.blame)},   {"allocated_at", storeAll(finding.allocatedAt)},
            {"ir", store(finding.irExcerpt)}};
}

Document store(const RunRecord& run) {
    return {{"title", store(run.title)},
            {"ending", store(run.ending)},
            {"summary", store(run.summary)},
            {"output", store(run.output)},
            {"findings", storeAll(run.findings)}};
}

std::string loadText(const Document& stored) {
    if (!stored.is_array()) {
        return stored.get<std::string>();
    }
    const auto bytes = stored.get<std::vector<uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

template <typename Load>
auto loadAll(const Document& list, Load load) {
    std::vector<decltype(load(list))> elements;
    for (const Document& element : list.get_ref<const Document::array_t&>()) {
        elements.push_back(load(element));
    }
    return elements;
}

RecordedLine loadLine(const Document& stored) {
    return {loadText(stored.at("file")),     stored.at("line").get<uint32_t>(),
            loadText(stored.at("function")), loadText(stored.at("op")),
            loadText(stored.at("pass")),     loadText(stored.at("text"))};
}

Verdict loadVerdict(const std::string& name) {
    for (const Verdict verdict : {Verdict::Lost, Verdict::Cycle, Verdict::Growth}) {
        if (nameOf(verdict) == name) {
            return verdict;
        }
    }
    throw std::runtime_error(fmt::format("\"{}\" is no verdict", name));
}

RecordedFinding loadFinding(const Document& stored) {
    return {loadVerdict(loadText(stored.at("verdict"))),
            loadText(stored.at("sentence")),
            stored.at("blocks").get<uint64_t>(),
            stored.at("bytes").get<uint64_t>(),
            loadAll(stored.at("blame"), loadLine),
            loadAll(stored.at("allocated_at"), loadLine),
            loadText(stored.at("ir"))};
}

RunRecord loadRun(const Document& stored) {
    return {loadText(stored.at("title")), loadText(stored.at("ending")),
            loadText(stored.at("summary")), loadText(stored.at("output")),
            loadAll(stored.at("findings"), loadFinding)};
}

std::string loadName(const Document& stored) {
    std::string name = loadText(stored);
    const std::filesystem::path path(name);
    if (!path.has_filename() || path.is_absolute() || name.find('\0') != name.npos ||
        std::find(path.begin(), path.end(), "..") != path.end()) {
        throw std::runtime_error(
            fmt::format("the source \"{}\" would lie outside the case's folder", name));
    }
    return name;
}

Case::Source loadSource(const Document& stored) {
    return {loadName(stored.at("name")), loadText(stored.at("text"))};
}

Case loadCase(const Document& root) {
    const Document& options = root.at("options");
    Case loaded{.sources = loadAll(root.at("sources"), loadSource),
                .optimization = options.at("optimization").get<int>(),
                .runsOptionalPasses = options.at("optional_passes").get<bool>(),
                .disabledPasses = loadAll(options.at("disabled_passes"), loadText),
                .faults = loadAll(options.at("faults"), loadText),
                .switchedOff = options.at("switched_off").get<std::vector<ir::InstructionId>>(),
                .arguments = loadAll(root.at("arguments"), loadText),
                .input = loadText(root.at("input")),
                .reportedOutput = loadText(root.at("reported_output")),
                .reportedHeap = loadText(root.at("reported_heap")),
                .runs = loadAll(root.at("runs"), loadRun)};
    if (const auto project = root.find("project"); project != root.end()) {
        loaded.root = loadText(project->at("root"));
        loaded.manifests = loadAll(project->at("manifests"), loadSource);
        loaded.includeFolders = loadAll(project->at("include_folders"), loadName);
    }
    if (loaded.sources.empty()) {
        throw std::runtime_error("it has no source");
    }
    return loaded;
}

bool limitDepth(int depth, Document::parse_event_t /*event*/, Document& /*parsed*/) {
    constexpr int deepest = 32;
    if (depth > deepest) {
        throw std::runtime_error("it is nested too deeply");
    }
    return true;
}

} // namespace

std::string printCase(const Case& stored) {
    Document root{{"format", caseFormatName},
                  {"version", caseFileVersion},
                  {"sources", storeAll(stored.sources)},
                  {"options",
                   {{"optimization", stored.optimization},
                    {"optional_passes", stored.runsOptionalPasses},
                    {"disabled_passes", storeAll(stored.disabledPasses)},
                    {"faults", storeAll(stored.faults)},
                    {"switched_off", stored.switchedOff}}},
                  {"arguments", storeAll(stored.arguments)},
                  {"input", store(stored.input)},
                  {"reported_output", store(stored.reportedOutput)},
                  {"reported_heap", store(stored.reportedHeap)},
                  {"runs", storeAll(stored.runs)}};
    if (!stored.root.empty()) {
        root["project"] = {{"root", store(stored.root)},
                           {"manifests", storeAll(stored.manifests)},
                           {"include_folders", storeAll(stored.includeFolders)}};
    }
    return root.dump(2) + "\n";
}

ParsedCase parseCase(std::string_view text) {
    if (text.size() > largestCaseFile) {
        return {.error = fmt::format("A case file may have at most {} MB.", largestCaseFile >> 20)};
    }
    try {
        const Document root = Document::parse(text, limitDepth);
        if (!root.is_object() || root.value("format", "") != caseFormatName) {
            return {.error = "This is not a Howdah case file."};
        }
        if (const auto version = root.at("version").get<uint64_t>(); version > caseFileVersion) {
            return {.error = fmt::format("This case file has version {}, and this Howdah reads up "
                                         "to version {}. Open it with a newer Howdah.",
                                         version, caseFileVersion)};
        }
        return {.contents = loadCase(root)};
    } catch (const std::exception& error) {
        // The JSON library starts its messages with a code in brackets.
        const std::string_view message = error.what();
        const size_t start = message.starts_with('[') ? message.find("] ") + 2 : 0;
        return {.error = fmt::format("The case file is damaged: {}.", message.substr(start))};
    }
}

} // namespace howdah::triage
