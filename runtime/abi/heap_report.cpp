// Reads the text of a heap report.
#include "runtime/abi/heap_report.h"

#include "runtime/abi/declaration_text.h"

#include <charconv>
#include <initializer_list>
#include <utility>

namespace howdah::abi {
namespace {

/// The fields of one line. After a mistake each read gives a default, and `failed` is set.
class ReportFields {
public:
    explicit ReportFields(std::string_view line) : rest(line) {}

    bool failed = false;

    std::string_view word() {
        const size_t space = rest.find(' ');
        const std::string_view found = rest.substr(0, space);
        rest.remove_prefix(space == std::string_view::npos ? rest.size() : space + 1);
        return found;
    }

    template <typename Number>
    void read(Number& number) {
        const std::string_view digits = word();
        const char* end = digits.data() + digits.size();
        const auto result = std::from_chars(digits.data(), end, number);
        failed = failed || result.ec != std::errc() || result.ptr != end;
    }

    void read(std::string& text) {
        Parsed<Constant> parsed = parseConstant(rest);
        if (!parsed.value || parsed.value->kind != Constant::Kind::String) {
            failed = true;
            return;
        }
        text = std::move(parsed.value->text);
        rest.remove_prefix(parsed.offset);
    }

    void read(HeapSite& site) { readAll(site.file, site.line, site.instruction); }
    void read(HeapEdge& edge) { readAll(edge.target, edge.label); }

    void read(HeapBlock& block) {
        block.state = choose<HeapBlock::State>({"lost", "cycle", "reachable", "freed"});
        block.kind =
            choose<Tag>({"string", "array", "object", "resource", "reference"}, Tag::String);
        readAll(block.serial, block.address, block.bytes, block.count, block.references,
                block.length, block.allocatedAt, block.type, block.preview);
    }

    template <typename... Fields>
    void readAll(Fields&... fields) {
        (read(fields), ...);
    }

    /// The words name the enumerators from `first` on.
    template <typename Enum>
    Enum choose(std::initializer_list<std::string_view> words, Enum first = {}) {
        const std::string_view found = word();
        auto index = static_cast<size_t>(first);
        for (const std::string_view candidate : words) {
            if (candidate == found) {
                return static_cast<Enum>(index);
            }
            ++index;
        }
        failed = true;
        return first;
    }

private:
    std::string_view rest;
};

class ReportReader {
public:
    HeapReport report;

    /// A line of an unknown kind is skipped, so that a later writer may add some.
    void readLine(ReportFields& fields) {
        const std::string_view kind = fields.word();
        if (kind == "file") {
            fields.read(report.files.emplace_back());
        } else if (kind == "block") {
            readBlock(fields);
        } else if (kind == "edge" && holder == nullptr) {
            fields.failed = true;
        } else if (kind == "edge") {
            fields.read(holder->edges.emplace_back());
        } else if (kind == "root") {
            fields.read(report.roots.emplace_back());
        } else if (kind == "collected") {
            CollectedSite& site = report.collected.emplace_back();
            fields.readAll(site.allocatedAt, site.blocks, site.bytes);
        } else if (kind == "misuse") {
            HeapMisuse& misuse = report.misuse.emplace();
            misuse.kind = fields.choose<HeapMisuse::Kind>({"use-after-free", "double-release"});
            fields.readAll(misuse.at, misuse.freedAt, misuse.block);
        } else if (kind == "summary") {
            HeapSummary& sum = report.summary;
            fields.readAll(sum.allocations, sum.frees, sum.liveBlocks, sum.liveBytes,
                           sum.peakLiveBytes, sum.lostBlocks, sum.cycleBlocks);
        } else if (kind == "end") {
            report.ending =
                fields.choose({"finished", "fatal-error", "misuse"}, HeapReport::Ending::Finished);
        }
    }

private:
    void readBlock(ReportFields& fields) {
        HeapBlock block;
        fields.read(block);
        auto& list = block.state == HeapBlock::State::Reachable ? report.reachable : report.leaks;
        holder = &list.emplace_back(std::move(block));
    }

    HeapBlock* holder = nullptr;
};

std::string checkReportTitle(ReportFields& fields) {
    uint32_t version = 0;
    const bool hasTitle = fields.word() == heapReportTitle;
    fields.read(version);
    if (!hasTitle || fields.failed) {
        return "this is not a heap report";
    }
    if (version != heapReportVersion) {
        return "the heap report has version " + std::to_string(version) + ", but only version " +
               std::to_string(heapReportVersion) + " can be read";
    }
    return {};
}

} // namespace

ParsedHeapReport parseHeapReport(std::string_view text) {
    ReportReader reader;
    size_t lineNumber = 0;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        ReportFields fields(text.substr(0, end));
        text.remove_prefix(end + 1);
        if (++lineNumber == 1) {
            if (std::string error = checkReportTitle(fields); !error.empty()) {
                return {{}, std::move(error)};
            }
            continue;
        }
        reader.readLine(fields);
        if (fields.failed) {
            return {{}, "line " + std::to_string(lineNumber) + " of the heap report is malformed"};
        }
    }
    return {std::move(reader.report), {}};
}

} // namespace howdah::abi
