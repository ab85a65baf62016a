// Reads fences, indented blocks and bare code from Markdown or plain text.
#include "compiler/triage/report_pieces.h"

#include "compiler/syntax/characters.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace howdah::triage {
namespace {

size_t indentationOf(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

// The run of three or more backticks or tildes that starts the line; otherwise empty.
std::string_view fenceOf(std::string_view line) {
    line = trimBlanks(line);
    const bool isFence = line.starts_with("```") || line.starts_with("~~~");
    return isFence ? line.substr(0, line.find_first_not_of(line.front())) : "";
}

bool isOutputHeading(std::string_view line) {
    constexpr size_t longestHeading = 60;
    const std::string text = syntax::lowerCase(trimBlanks(line));
    const bool isHeading = text.starts_with('#') || text.ends_with(':') || text.ends_with("**");
    const auto mentions = [&](const char* word) {
        return text.find(word) != std::string::npos;
    };
    return isHeading && text.size() < longestHeading && !looksLikePhp(line) &&
           (mentions("expect") || mentions("actual") || mentions("output") || mentions("result"));
}

// Whether the code stops inside a bracket, a string or a comment.
bool isUnfinished(const std::string& code) {
    using syntax::TokenKind;
    const std::string text = code.find("<?") == std::string::npos ? "<?php " + code : code;
    int depth = 0;
    syntax::Token last;
    for (const syntax::Token& token : syntax::tokenize(text)) {
        depth += syntax::bracketDepthChange(token.kind);
        last = token.kind == TokenKind::End ? last : token;
    }
    return depth > 0 || last.kind == TokenKind::StringContent ||
           last.kind == TokenKind::HeredocStart || last.kind == TokenKind::Comment;
}

class PieceReader {
public:
    explicit PieceReader(const ReportLines& all) : lines(all) {}

    std::vector<ReportPiece> read() && {
        while (next < lines.size()) {
            const std::string_view line = lines[next];
            if (!fenceOf(line).empty()) {
                readFenced();
            } else if (trimBlanks(line).empty()) {
                ++next;
            } else if (expectsOutput && !isOutputHeading(line) &&
                       !trimBlanks(line).starts_with("<?")) {
                readParagraph();
            } else if (looksLikePhp(line)) {
                readBareCode();
            } else {
                label = syntax::lowerCase(line);
                expectsOutput = isOutputHeading(line);
                ++next;
            }
        }
        return std::move(pieces);
    }

private:
    ReportPiece& startPiece() {
        margin = indentationOf(lines[next]);
        expectsOutput = false;
        return pieces.emplace_back(ReportPiece{.label = std::exchange(label, "")});
    }

    void takeLine(ReportPiece& piece) {
        const std::string_view line = lines[next++];
        piece.text += line.substr(std::min(margin, indentationOf(line)));
        piece.text += '\n';
    }

    void readFenced() {
        ReportPiece& piece = startPiece();
        const std::string_view opener = trimBlanks(lines[next++]);
        const std::string_view fence = fenceOf(opener);
        piece.language = syntax::lowerCase(trimBlanks(opener.substr(fence.size())));
        while (next < lines.size() && !fenceOf(lines[next]).starts_with(fence)) {
            takeLine(piece);
        }
        ++next;
    }

    // Prose between a heading and a fence is no output.
    void readParagraph() {
        size_t end = next;
        while (end < lines.size() && !trimBlanks(lines[end]).empty() &&
               fenceOf(lines[end]).empty() && !isOutputHeading(lines[end])) {
            ++end;
        }
        const size_t after = nextFilledLine(end);
        if (after < lines.size() && !fenceOf(lines[after]).empty()) {
            next = after;
            return;
        }
        ReportPiece& piece = startPiece();
        while (next < end) {
            takeLine(piece);
        }
    }

    void readBareCode() {
        ReportPiece& piece = startPiece();
        piece.language = "php";
        do {
            const size_t filled = nextFilledLine(next);
            while (next <= filled) {
                takeLine(piece);
            }
        } while (continuesCode(piece.text));
    }

    // Lexing the code again for each doubtful line is quadratic, so their number is bounded.
    bool continuesCode(const std::string& code) {
        const size_t filled = nextFilledLine(next);
        if (filled == lines.size() || !fenceOf(lines[filled]).empty()) {
            return false;
        }
        const std::string_view line = lines[filled];
        return looksLikePhp(line) || indentationOf(line) > margin ||
               (--doubtsLeft > 0 && isUnfinished(code));
    }

    size_t nextFilledLine(size_t index) const {
        while (index < lines.size() && trimBlanks(lines[index]).empty()) {
            ++index;
        }
        return index;
    }

    const ReportLines& lines;
    size_t next = 0;
    size_t margin = 0;
    int doubtsLeft = 500;
    std::string label;
    bool expectsOutput = false;
    std::vector<ReportPiece> pieces;
};

} // namespace

ReportLines splitReportLines(std::string_view text) {
    // Beside LF, a lone CR is part of what a program printed.
    const char separator = text.find('\n') == text.npos ? '\r' : '\n';
    ReportLines lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        lines.push_back(line);
    }
    return lines;
}

std::string_view trimBlanks(std::string_view line) {
    line.remove_prefix(indentationOf(line));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool looksLikePhp(std::string_view line) {
    line = trimBlanks(line);
    const auto startsWith = [&](const char* prefix) {
        return line.starts_with(prefix);
    };
    if (std::ranges::any_of(std::vector{"<?", "?>", "//", "/*", "#[", "}"}, startsWith)) {
        return true;
    }
    const std::string_view code = trimBlanks(line.substr(0, line.find(" //")));
    if (code.ends_with(';') || code.ends_with('{') || code.ends_with('}')) {
        return code.find('`') == std::string_view::npos;
    }
    if (code.size() > 1 && code.front() == '$') {
        return syntax::startsLabel(code[1]);
    }
    const bool declares = std::ranges::any_of(std::vector{"function ", "class ", "final class ",
                                                          "interface ", "trait ", "enum ", "echo "},
                                              startsWith);
    return declares && !code.ends_with('.');
}

std::vector<ReportPiece> findReportPieces(const ReportLines& lines) {
    return PieceReader(lines).read();
}

} // namespace howdah::triage
