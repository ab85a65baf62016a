// Cuts a bug report into blocks of code or output, each with the words that introduce it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace howdah::triage {

using ReportLines = std::vector<std::string_view>;

struct ReportPiece {
    std::string label;    ///< The prose just before it, in lower case.
    std::string language; ///< Of a fenced block, in lower case.
    std::string text;     ///< Each line ends with "\n".
};

/// Without their endings, which may be CRLF.
ReportLines splitReportLines(std::string_view text);

std::string_view trimBlanks(std::string_view line);

/// Whether the line reads like a line of PHP and not like prose.
bool looksLikePhp(std::string_view line);

/// Fenced blocks; runs of PHP outside any fence; and the paragraph after a line such as
/// "Expected:".
std::vector<ReportPiece> findReportPieces(const ReportLines& lines);

} // namespace howdah::triage
