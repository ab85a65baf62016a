// Scans quoted strings, heredocs and the variables inside them.
#include "compiler/syntax/characters.h"
#include "compiler/syntax/scanner.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace howdah::syntax {

// A `b` before a string means nothing.
std::optional<TokenKind> Scanner::scanStringStart() {
    const size_t start = lowerCase(at(position)) == 'b' ? position + 1 : position;
    switch (at(start)) {
    case '\'':
        return scanSingleQuoted(start);
    case '"':
        return scanDoubleQuoted(start);
    case '<':
        return scanHeredocStart(start);
    default:
        return std::nullopt;
    }
}

TokenKind Scanner::scanSingleQuoted(size_t quote) {
    for (size_t offset = quote + 1; offset < text.size(); ++offset) {
        if (text[offset] == '\'') {
            return take(TokenKind::QuotedString, offset + 1);
        }
        if (text[offset] == '\\') {
            ++offset;
        }
    }
    return take(TokenKind::StringContent, text.size());
}

TokenKind Scanner::scanDoubleQuoted(size_t quote) {
    const size_t end = skipStringContent(quote + 1, '"');
    if (at(end) == '"') {
        return take(TokenKind::QuotedString, end + 1);
    }
    enter(Mode::DoubleQuotes);
    return take(TokenKind::DoubleQuote, quote + 1);
}

std::optional<TokenKind> Scanner::scanHeredocStart(size_t arrows) {
    if (!matches(arrows, "<<<")) {
        return std::nullopt;
    }
    const size_t opening = skip(arrows + 3, isBlank);
    const char quote = at(opening);
    const size_t quoteSize = quote == '\'' || quote == '"' ? 1 : 0;
    const size_t labelBegin = opening + quoteSize;
    const size_t labelEnd = skip(labelBegin, continuesLabel);
    if (!startsLabel(at(labelBegin)) || (quoteSize != 0 && at(labelEnd) != quote) ||
        !isNewline(at(labelEnd + quoteSize))) {
        return std::nullopt;
    }
    enter(quote == '\'' ? Mode::Nowdoc : Mode::Heredoc,
          text.substr(labelBegin, labelEnd - labelBegin));
    return take(TokenKind::HeredocStart, skipNewline(labelEnd + quoteSize));
}

bool Scanner::startsInterpolation(size_t offset) const {
    const char second = at(offset + 1);
    return (at(offset) == '$' && (startsLabel(second) || second == '{')) ||
           (at(offset) == '{' && second == '$');
}

size_t Scanner::skipStringContent(size_t offset, char quote) const {
    while (offset < text.size() && text[offset] != quote && !startsInterpolation(offset)) {
        offset += text[offset] == '\\' ? 2 : 1;
    }
    return std::min(offset, text.size());
}

// Where the closing label ends, if this line holds it. PHP needs a byte after the label.
std::optional<size_t> Scanner::heredocEnd(size_t lineStart) const {
    const std::string_view label = states.back().label;
    const size_t begin = skip(lineStart, isBlank);
    const size_t end = begin + label.size();
    if (end < text.size() && text.substr(begin).starts_with(label) && !continuesLabel(text[end])) {
        return end;
    }
    return std::nullopt;
}

TokenKind Scanner::scanInterpolation() {
    if (at(position) == '{') {
        enter(Mode::Code);
        return take(TokenKind::BraceDollar, position + 1);
    }
    if (at(position + 1) == '{') {
        enter(Mode::VariableName);
        return take(TokenKind::DollarBrace, position + 2);
    }
    const size_t end = skip(position + 1, continuesLabel);
    const size_t arrow = at(end) == '?' ? end + 1 : end;
    if (at(end) == '[') {
        enter(Mode::Offset);
    } else if (matches(arrow, "->") && startsLabel(at(arrow + 2))) {
        enter(Mode::PropertyName);
    }
    return take(TokenKind::Variable, end);
}

TokenKind Scanner::scanQuotedPart(char quote, TokenKind closer) {
    if (at(position) == quote) {
        states.pop_back();
        return take(closer, position + 1);
    }
    if (startsInterpolation(position)) {
        return scanInterpolation();
    }
    return take(TokenKind::StringContent, skipStringContent(position, quote));
}

// The last piece of content holds the newline before the closing label, and HeredocEnd holds the
// label's indentation.
TokenKind Scanner::scanHeredocPart() {
    if (isNewline(text[position - 1])) {
        if (const auto end = heredocEnd(position)) {
            states.pop_back();
            return take(TokenKind::HeredocEnd, *end);
        }
    }
    const bool interpolates = states.back().mode == Mode::Heredoc;
    if (interpolates && startsInterpolation(position)) {
        return scanInterpolation();
    }
    size_t end = position;
    while (end < text.size() && !(interpolates && startsInterpolation(end))) {
        if (isNewline(text[end])) {
            end = skipNewline(end);
            if (heredocEnd(end)) {
                break;
            }
        } else {
            end += interpolates && text[end] == '\\' && !isNewline(at(end + 1)) ? 2 : 1;
        }
    }
    return take(TokenKind::StringContent, end);
}

TokenKind Scanner::scanOffset() {
    const char first = at(position);
    if (isDigit(first)) {
        const size_t end = std::max(skipRadixNumber(position), skipDigits(position, 10));
        return take(TokenKind::OffsetNumber, end);
    }
    if (first == '$' && startsLabel(at(position + 1))) {
        return take(TokenKind::Variable, skip(position + 1, continuesLabel));
    }
    if (startsLabel(first)) {
        return take(TokenKind::Identifier, skip(position, continuesLabel));
    }
    if (isWhitespace(first) || first == '\\' || first == '\'' || first == '#') {
        states.pop_back();
        return TokenKind::StringContent; // Empty, as in PHP: it only serves the parse error.
    }
    if (first == ']') {
        states.pop_back();
    }
    return scanOperator();
}

std::optional<TokenKind> Scanner::scanVariableName() {
    states.back().mode = Mode::Code;
    const size_t end = skip(position, continuesLabel);
    if (startsLabel(at(position)) && (at(end) == '[' || at(end) == '}')) {
        return take(TokenKind::VariableName, end);
    }
    return std::nullopt;
}

} // namespace howdah::syntax
