// Decides what each part of a bug report is.
#include "compiler/triage/report_import.h"

#include "compiler/syntax/characters.h"
#include "compiler/triage/report_pieces.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace howdah::triage {
namespace {

constexpr std::string_view heapMarker = "HEAP DEBUG";

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

void readHeapLine(std::string_view line, ImportedReport& report) {
    line = trimBlanks(line.substr(0, line.find('`')));
    report.heapLines.emplace_back(line);
    for (size_t sign = line.find('='); sign != std::string_view::npos;
         sign = line.find('=', sign + 1)) {
        const size_t keyBegin = line.find_last_of(" :", sign) + 1;
        uint64_t value = 0;
        if (std::from_chars(line.data() + sign + 1, line.data() + line.size(), value).ec ==
            std::errc()) {
            report.heapFigures.emplace(line.substr(keyBegin, sign - keyBegin), value);
        }
    }
}

// Without heap lines and shell prompts; nothing if that is all there was.
std::optional<std::string> programOutput(std::string_view text) {
    std::string output;
    for (const std::string_view line : splitReportLines(text)) {
        if (!line.starts_with(heapMarker) && !line.starts_with("$ ")) {
            output += line;
            output += '\n';
        }
    }
    return output.empty() ? std::nullopt : std::optional(output);
}

bool isSectionHeader(std::string_view line) {
    constexpr size_t dashes = 2;
    return line.size() > 2 * dashes && line.starts_with("--") && line.ends_with("--") &&
           line.substr(dashes, line.size() - (2 * dashes))
                   .find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
}

void readTestFile(const ReportLines& lines, ImportedReport& report) {
    std::map<std::string_view, std::string> sections;
    std::string_view header;
    for (const std::string_view line : lines) {
        if (isSectionHeader(line)) {
            header = line;
            sections[header];
        } else {
            sections[header] += std::string(line) + '\n';
        }
    }
    const std::string& description = sections["--TEST--"];
    report.title = description.substr(0, description.find('\n'));
    if (!sections["--FILE--"].empty()) {
        report.programs.push_back(sections["--FILE--"]);
    }
    for (const std::string_view name : {"--EXPECT--", "--EXPECTF--", "--EXPECTREGEX--"}) {
        if (sections.contains(name)) {
            report.expectedOutput = sections[name];
            report.expectedIsPattern = name != "--EXPECT--";
        }
    }
}

bool isProgram(const ReportPiece& piece, bool isLabelledOutput) {
    const ReportLines lines = splitReportLines(piece.text);
    if (lines.empty() || lines.front().starts_with("$ ")) {
        return false;
    }
    if (mentionsAny(piece.text, {"<?php"}) || piece.language == "php") {
        return true;
    }
    return piece.language.empty() && !isLabelledOutput && mentionsAny(piece.text, {";"}) &&
           2 * static_cast<size_t>(std::ranges::count_if(lines, looksLikePhp)) >= lines.size();
}

void readPiece(const ReportPiece& piece, ImportedReport& report) {
    const bool isReported =
        mentionsAny(piece.label, {"actual", "observed", "resulted", "got", "unexpected"});
    const bool isExpected =
        !isReported && mentionsAny(piece.label, {"expect", "should", "php prints", "php output"});
    const bool isOutput =
        isExpected || isReported || mentionsAny(piece.label, {"output", "prints", "result"});
    if (isProgram(piece, isOutput)) {
        const bool hasTag = mentionsAny(syntax::lowerCase(piece.text), {"<?php", "<?="});
        report.programs.push_back(hasTag ? piece.text : "<?php\n" + piece.text);
    } else if (isExpected && !report.expectedOutput) {
        report.expectedOutput = programOutput(piece.text);
    } else if (isOutput && !isExpected && !report.reportedOutput) {
        report.reportedOutput = programOutput(piece.text);
    }
}

// Prose often quotes a line or two of the program before giving all of it.
void putLikeliestFirst(std::vector<std::string>& programs) {
    constexpr long longestQuotation = 3;
    const auto whole = std::ranges::find_if(programs, [](const std::string& program) {
        return std::ranges::count(program, '\n') > longestQuotation;
    });
    if (whole != programs.end()) {
        std::rotate(programs.begin(), whole, whole + 1);
    }
}

void readProse(const ReportLines& lines, ImportedReport& report) {
    if (!lines.empty() && !lines.front().starts_with("```") && !looksLikePhp(lines.front())) {
        const std::string_view first = lines.front();
        report.title =
            trimBlanks(first.substr(std::min(first.find_first_not_of('#'), first.size())));
    }
    for (const ReportPiece& piece : findReportPieces(lines)) {
        readPiece(piece, report);
    }
    putLikeliestFirst(report.programs);
}

} // namespace

ImportedReport importReport(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    const ReportLines lines = splitReportLines(text);
    ImportedReport report;
    if (std::ranges::find(lines, "--FILE--") != lines.end()) {
        readTestFile(lines, report);
    } else {
        readProse(lines, report);
    }
    for (const std::string_view line : lines) {
        if (const size_t start = line.find(heapMarker); start != std::string_view::npos) {
            readHeapLine(line.substr(start), report);
        }
    }
    if (report.programs.empty()) {
        report.error =
            "The report holds no PHP program. Put the code in a fenced block, or begin it with <?php.";
    }
    return report;
}

} // namespace howdah::triage
