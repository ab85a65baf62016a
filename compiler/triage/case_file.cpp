// Writes and reads case files as JSON.
#include "compiler/triage/case_file.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <limits>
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

/// The library would convert a fraction, a negative number or one too large without a word.
template <typename Number>
Number loadNumber(const Document& stored) {
    constexpr uint64_t largest = std::numeric_limits<Number>::max();
    if (!stored.is_number_unsigned() || stored.get<uint64_t>() > largest) {
        throw std::runtime_error(
            fmt::format("{} is not a whole number from 0 to {}",
                        stored.is_number() ? stored.dump() : stored.type_name(), largest));
    }
    return stored.get<Number>();
}

template <typename Load>
auto loadAll(const Document& list, Load load) {
    std::vector<decltype(load(list))> elements;
    for (const Document& element : list.get_ref<const Document::array_t&>()) {
        elements.push_back(load(element));
    }
    return elements;
}

std::string loadText(const Document& stored) {
    if (!stored.is_array()) {
        return stored.get<std::string>();
    }
    const std::vector<uint8_t> bytes = loadAll(stored, loadNumber<uint8_t>);
    return {bytes.begin(), bytes.end()};
}

RecordedLine loadLine(const Document& stored) {
    return {loadText(stored.at("file")),     loadNumber<uint32_t>(stored.at("line")),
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
            loadNumber<uint64_t>(stored.at("blocks")),
            loadNumber<uint64_t>(stored.at("bytes")),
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
                .optimization = loadNumber<int>(options.at("optimization")),
                .runsOptionalPasses = options.at("optional_passes").get<bool>(),
                .disabledPasses = loadAll(options.at("disabled_passes"), loadText),
                .faults = loadAll(options.at("faults"), loadText),
                .switchedOff = loadAll(options.at("switched_off"), loadNumber<ir::InstructionId>),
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
        if (const auto version = loadNumber<uint64_t>(root.at("version"));
            version > caseFileVersion) {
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
