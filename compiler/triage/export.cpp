// One outline of the report, written in either of two markups.
#include "compiler/triage/export.h"

#include "compiler/driver/compilation.h"
#include "compiler/triage/comparison.h"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

using Row = std::vector<std::string>;

class MarkdownWriter {
public:
    std::string text;

    void heading(int level, std::string_view title) {
        text += std::string(level, '#') + " " + escaped(title) + "\n\n";
    }
    void paragraph(std::string_view sentence) { text += escaped(sentence) + "\n\n"; }

    void code(std::string_view language, std::string_view body) {
        std::string fence = "```";
        while (body.find(fence) != body.npos) {
            fence += fence;
        }
        text += fmt::format("{}{}\n{}{}{}\n\n", fence, language, body,
                            body.ends_with('\n') ? "" : "\n", fence);
    }

    void table(const std::vector<Row>& rows) {
        for (const Row& row : rows) {
            std::string rule;
            for (const std::string& cell : row) {
                text += "| " + escaped(cell) + " ";
                rule += "| --- ";
            }
            text += &row == &rows.front() ? "|\n" + rule + "|\n" : "|\n";
        }
        text += "\n";
    }

private:
    static std::string escaped(std::string_view plain) {
        constexpr std::string_view markup = "\\`*_[]<>&|#~!$@";
        std::string safe;
        for (const char letter : plain) {
            if (markup.find(letter) != markup.npos) {
                safe += '\\';
            }
            safe += letter == '\n' || letter == '\r' ? ' ' : letter;
        }
        return safe;
    }
};

class HtmlWriter {
public:
    std::string text;

    void heading(int level, std::string_view title) { element(fmt::format("h{}", level), title); }
    void paragraph(std::string_view sentence) { element("p", sentence); }
    void code(std::string_view /*language*/, std::string_view body) { element("pre", body); }

    void table(const std::vector<Row>& rows) {
        text += "<table>\n";
        for (const Row& row : rows) {
            text += "<tr>";
            for (const std::string& cell : row) {
                element(&row == &rows.front() ? "th" : "td", cell);
            }
            text += "</tr>\n";
        }
        text += "</table>\n";
    }

private:
    void element(std::string_view tag, std::string_view contents) {
        text += fmt::format("<{}>", tag);
        for (const char letter : contents) {
            if (letter == '<' || letter == '>' || letter == '&') {
                text += fmt::format("&#{};", static_cast<int>(letter));
            } else {
                text += letter;
            }
        }
        text += fmt::format("</{}>\n", tag);
    }
};

constexpr std::string_view htmlHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Howdah leak report</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
pre { background: #8882; padding: .75rem; overflow-x: auto; font-size: 14px; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8886; padding: .25rem .75rem; text-align: left; }
</style>
)";

std::string sizeOf(const std::optional<RecordedFinding>& finding) {
    return finding ? fmt::format("{} blocks, {} bytes", finding->blocks, finding->bytes) : "none";
}

std::string quoteForShell(const std::string& word) {
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

std::string commandFor(const Case& exported) {
    const std::string& name = exported.sources.front().name;
    const bool isPlain = std::ranges::all_of(name, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("._-/").find(letter) != std::string::npos;
    });
    std::string command = "howdahc leaks " + (isPlain ? name : quoteForShell(name));
    for (const std::string& fault : exported.faults) {
        command += " --fault " + fault;
    }
    for (const std::string& folder : exported.includeFolders) {
        command += " --include " + folder;
    }
    command += exported.arguments.empty() ? "" : " --";
    for (const std::string& argument : exported.arguments) {
        command += ' ' + quoteForShell(argument);
    }
    return command;
}

template <typename Writer>
void writeFinding(Writer& writer, const RecordedFinding& finding) {
    writer.heading(3, fmt::format("{}: {}", nameOf(finding.verdict), sizeOf(finding)));
    writer.paragraph(finding.sentence);
    std::vector<Row> rows{{"Role", "Place", "Source", "Op", "Made by"}};
    for (const auto& [role, lines] :
         {std::pair("blamed", &finding.blame), std::pair("allocates", &finding.allocatedAt)}) {
        for (const RecordedLine& line : *lines) {
            rows.push_back(
                {role, fmt::format("{}:{}", line.file, line.line), line.text, line.op, line.pass});
        }
    }
    writer.table(rows);
    if (!finding.irExcerpt.empty()) {
        writer.code("text", finding.irExcerpt);
    }
}

template <typename Writer>
void writeComparison(Writer& writer, const RunRecord& before, const RunRecord& after) {
    const Comparison comparison = compareRuns(before, after);
    writer.heading(2, "Before and after");
    writer.paragraph(comparison.sentence());
    std::vector<Row> rows{{"Change", "Finding", before.title, after.title}};
    for (const ComparedFinding& finding : comparison.findings) {
        rows.push_back({std::string(nameOf(finding.change)), finding.latest().sentence,
                        sizeOf(finding.before), sizeOf(finding.after)});
    }
    if (rows.size() > 1) {
        writer.table(rows);
    }
    std::string diff;
    for (const DiffLine& line : comparison.output) {
        if (line.kind != DiffLine::Kind::Same) {
            diff += (line.kind == DiffLine::Kind::Added ? "+" : "-") + line.text + "\n";
        }
    }
    if (!diff.empty()) {
        writer.code("diff", diff);
    }
}

template <typename Writer>
std::string writeReport(const Case& exported) {
    Writer writer;
    writer.heading(1, "Leak report: " + exported.sources.front().name);
    writer.paragraph(exported.runs.empty() ? "The program has not been run."
                                           : exported.runs.back().summary);
    writer.code("sh", commandFor(exported));
    for (const Case::Source& source : exported.sources) {
        writer.heading(2, source.name);
        writer.code(driver::namesIrText(source.name) ? "text" : "php", source.text);
    }
    if (exported.runs.empty()) {
        return writer.text;
    }
    const RunRecord& run = exported.runs.back();
    if (!run.findings.empty()) {
        writer.heading(2, "Findings");
    }
    for (const RecordedFinding& finding : run.findings) {
        writeFinding(writer, finding);
    }
    if (exported.runs.size() > 1) {
        writeComparison(writer, exported.runs[exported.runs.size() - 2], run);
    }
    writer.heading(2, "Output");
    writer.paragraph(run.ending);
    writer.code("text", run.output);
    return writer.text;
}

} // namespace

std::string exportMarkdown(const Case& exported) {
    return writeReport<MarkdownWriter>(exported);
}

std::string exportHtml(const Case& exported) {
    return std::string(htmlHead) + writeReport<HtmlWriter>(exported) + "</html>\n";
}

} // namespace howdah::triage
