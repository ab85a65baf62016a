// Scans PHP code and the text around its tags.
#include "compiler/syntax/lexer.h"

#include "compiler/syntax/characters.h"
#include "compiler/syntax/scanner.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace howdah::syntax {
namespace {

struct SpelledToken {
    std::string_view text;
    TokenKind kind;
};

#define HOWDAH_SPELLED_TOKEN(name, text) SpelledToken{text, TokenKind::name},
constexpr auto operatorTokens = std::to_array(
    {SpelledToken{"<>", TokenKind::NotEqual}, HOWDAH_OPERATOR_TOKENS(HOWDAH_SPELLED_TOKEN)});
#undef HOWDAH_SPELLED_TOKEN

constexpr auto castWords = std::to_array<SpelledToken>({
    {"int", TokenKind::IntCast},
    {"integer", TokenKind::IntCast},
    {"float", TokenKind::FloatCast},
    {"double", TokenKind::FloatCast},
    {"real", TokenKind::FloatCast},
    {"string", TokenKind::StringCast},
    {"binary", TokenKind::StringCast},
    {"bool", TokenKind::BoolCast},
    {"boolean", TokenKind::BoolCast},
    {"array", TokenKind::ArrayCast},
    {"object", TokenKind::ObjectCast},
    {"unset", TokenKind::UnsetCast},
    {"void", TokenKind::VoidCast},
});

std::optional<TokenKind> setVisibilityToken(TokenKind keyword) {
    switch (keyword) {
    case TokenKind::Public:
        return TokenKind::PublicSet;
    case TokenKind::Protected:
        return TokenKind::ProtectedSet;
    case TokenKind::Private:
        return TokenKind::PrivateSet;
    default:
        return std::nullopt;
    }
}

} // namespace

std::vector<Token> tokenize(std::string_view text) {
    Scanner scanner(text);
    std::vector<Token> tokens;
    do {
        tokens.push_back(scanner.next());
    } while (tokens.back().kind != TokenKind::End);
    return tokens;
}

Token Scanner::next() {
    const auto begin = static_cast<uint32_t>(position);
    std::optional<TokenKind> kind;
    while (!kind) {
        kind = scan();
    }
    if (kind == TokenKind::HaltCompiler) {
        tokensBeforeHalt = 3;
    } else if (tokensBeforeHalt && !isTrivia(*kind)) {
        --*tokensBeforeHalt;
    }
    return {*kind, begin, static_cast<uint32_t>(position)};
}

bool Scanner::matches(size_t offset, std::string_view lowerCaseText) const {
    return offset <= text.size() &&
           equalsIgnoringCase(text.substr(offset, lowerCaseText.size()), lowerCaseText);
}

size_t Scanner::skip(size_t offset, bool (*accepts)(char)) const {
    while (offset < text.size() && accepts(text[offset])) {
        ++offset;
    }
    return offset;
}

size_t Scanner::skipNewline(size_t offset) const {
    if (at(offset) == '\r' && at(offset + 1) == '\n') {
        return offset + 2;
    }
    return isNewline(at(offset)) ? offset + 1 : offset;
}

size_t Scanner::skipComment(size_t offset) const {
    const char first = at(offset);
    const char second = at(offset + 1);
    if (first == '/' && second == '*') {
        const size_t close = text.find("*/", offset + 2);
        return close == std::string_view::npos ? text.size() : close + 2;
    }
    if ((first == '/' && second == '/') || (first == '#' && second != '[')) {
        while (offset < text.size() && !isNewline(text[offset]) &&
               (text[offset] != '?' || at(offset + 1) != '>')) {
            ++offset;
        }
    }
    return offset;
}

size_t Scanner::skipTrivia(size_t offset) const {
    while (true) {
        const size_t after = skipComment(skip(offset, isWhitespace));
        if (after == offset) {
            return offset;
        }
        offset = after;
    }
}

// An underscore counts only between two digits.
size_t Scanner::skipDigits(size_t offset, int base) const {
    while (digitValue(at(offset)) < base) {
        ++offset;
        if (at(offset) == '_' && digitValue(at(offset + 1)) < base) {
            ++offset;
        }
    }
    return offset;
}

size_t Scanner::skipRadixNumber(size_t offset) const {
    const int base = at(offset) == '0' ? radixOfPrefix(at(offset + 1)) : 0;
    return digitValue(at(offset + 2)) < base ? skipDigits(offset + 2, base) : offset;
}

TokenKind Scanner::take(TokenKind kind, size_t end) {
    position = std::min(end, text.size());
    return kind;
}

std::optional<TokenKind> Scanner::scan() {
    if (position >= text.size()) {
        return TokenKind::End;
    }
    if (tokensBeforeHalt == 0) {
        return take(TokenKind::HaltedData, text.size());
    }
    switch (states.back().mode) {
    case Mode::Html:
        return scanHtml();
    case Mode::Code:
        return scanCode();
    case Mode::PropertyName:
        return scanPropertyName();
    case Mode::DoubleQuotes:
        return scanQuotedPart('"', TokenKind::DoubleQuote);
    case Mode::Backticks:
        return scanQuotedPart('`', TokenKind::Backtick);
    case Mode::Heredoc:
    case Mode::Nowdoc:
        return scanHeredocPart();
    case Mode::Offset:
        return scanOffset();
    case Mode::VariableName:
        break;
    }
    return scanVariableName();
}

// The short tag `<?` opens code, as it does in PHP without a php.ini.
TokenKind Scanner::scanHtml() {
    if (position == 0 && matches(0, "#!")) {
        // As for the system, only a line feed ends this line.
        return take(TokenKind::Comment, std::min(text.find('\n'), text.size() - 1) + 1);
    }
    if (!matches(position, "<?")) {
        return take(TokenKind::InlineHtml, text.find("<?", position));
    }
    states.back().mode = Mode::Code;
    if (at(position + 2) == '=') {
        return take(TokenKind::Echo, position + 3);
    }
    const size_t afterWord = position + 5;
    const bool isLong =
        matches(position, "<?php") && (afterWord == text.size() || isWhitespace(at(afterWord)));
    return take(TokenKind::OpenTag, isLong ? afterWord : position + 2);
}

TokenKind Scanner::scanCode() {
    if (const auto trivia = scanTrivia()) {
        return *trivia;
    }
    if (const auto string = scanStringStart()) {
        return *string;
    }
    const char first = at(position);
    const char second = at(position + 1);
    if (first == '$' && startsLabel(second)) {
        return take(TokenKind::Variable, skip(position + 1, continuesLabel));
    }
    if (startsLabel(first) || (first == '\\' && startsLabel(second))) {
        return scanName();
    }
    if (isDigit(first) || (first == '.' && isDigit(second))) {
        return scanNumber();
    }
    if (first == '?' && second == '>') {
        states.back().mode = Mode::Html;
        return take(TokenKind::Semicolon, skipNewline(position + 2));
    }
    if (const auto cast = scanCast()) {
        return *cast;
    }
    return followOperator(scanOperator());
}

std::optional<TokenKind> Scanner::scanTrivia() {
    if (isWhitespace(at(position))) {
        return take(TokenKind::Whitespace, skip(position, isWhitespace));
    }
    if (const size_t end = skipComment(position); end != position) {
        return take(TokenKind::Comment, end);
    }
    return std::nullopt;
}

std::optional<TokenKind> Scanner::scanPropertyName() {
    if (const auto trivia = scanTrivia()) {
        return trivia;
    }
    if (matches(position, "->") || matches(position, "?->")) {
        return scanOperator();
    }
    states.pop_back();
    if (startsLabel(at(position))) {
        return take(TokenKind::Identifier, skip(position, continuesLabel));
    }
    return std::nullopt;
}

TokenKind Scanner::scanNumber() {
    if (const size_t end = skipRadixNumber(position); end != position) {
        return take(TokenKind::Integer, end);
    }
    const size_t integerEnd = skipDigits(position, 10);
    size_t end = at(integerEnd) == '.' ? skipDigits(integerEnd + 1, 10) : integerEnd;
    if (lowerCase(at(end)) == 'e') {
        const size_t digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
        if (isDigit(at(digits))) {
            end = skipDigits(digits, 10);
        }
    }
    return take(end == integerEnd ? TokenKind::Integer : TokenKind::Float, end);
}

TokenKind Scanner::scanName() {
    const size_t wordEnd = skip(position, continuesLabel);
    size_t end = wordEnd;
    while (at(end) == '\\' && startsLabel(at(end + 1))) {
        end = skip(end + 1, continuesLabel);
    }
    if (wordEnd == position) {
        return take(TokenKind::FullyQualifiedName, end);
    }
    const auto keyword = findKeyword(text.substr(position, wordEnd - position));
    if (end != wordEnd) {
        const bool isRelative = keyword == TokenKind::Namespace;
        return take(isRelative ? TokenKind::RelativeName : TokenKind::QualifiedName, end);
    }
    return keyword ? scanKeyword(*keyword, end) : take(TokenKind::Identifier, end);
}

TokenKind Scanner::scanKeyword(TokenKind keyword, size_t end) {
    if (keyword == TokenKind::Yield) {
        const size_t word = skipTrivia(end);
        if (matches(word, "from") && !continuesLabel(at(word + 4))) {
            return take(TokenKind::YieldFrom, word + 4);
        }
    } else if (keyword == TokenKind::Enum) {
        const size_t word = skipTrivia(end);
        if (!startsLabel(at(word)) || matches(word, "extends") || matches(word, "implements")) {
            return take(TokenKind::Identifier, end);
        }
    } else if (const auto forWrites = setVisibilityToken(keyword)) {
        if (matches(end, "(set)")) {
            return take(*forWrites, end + 5);
        }
    }
    return take(keyword, end);
}

std::optional<TokenKind> Scanner::scanCast() {
    if (at(position) != '(') {
        return std::nullopt;
    }
    const size_t wordBegin = skip(position + 1, isBlank);
    const size_t wordEnd = skip(wordBegin, continuesLabel);
    const size_t close = skip(wordEnd, isBlank);
    if (at(close) != ')') {
        return std::nullopt;
    }
    for (const SpelledToken& cast : castWords) {
        if (equalsIgnoringCase(text.substr(wordBegin, wordEnd - wordBegin), cast.text)) {
            return take(cast.kind, close + 1);
        }
    }
    return std::nullopt;
}

TokenKind Scanner::scanOperator() {
    const std::string_view rest = text.substr(position);
    const char first = rest.front();
    for (const SpelledToken& candidate : operatorTokens) {
        if (*candidate.text.data() == first && rest.starts_with(candidate.text)) {
            return take(candidate.kind, position + candidate.text.size());
        }
    }
    return take(TokenKind::BadCharacter, position + 1);
}

// Braces push and pop the mode, so that the `}` of "{$a}" returns to the string.
TokenKind Scanner::followOperator(TokenKind kind) {
    if (kind == TokenKind::LeftBrace) {
        enter(Mode::Code);
    } else if (kind == TokenKind::RightBrace && states.size() > 1) {
        states.pop_back();
    } else if (kind == TokenKind::Arrow || kind == TokenKind::NullsafeArrow) {
        enter(Mode::PropertyName);
    } else if (kind == TokenKind::Backtick) {
        enter(Mode::Backticks);
    } else if (kind == TokenKind::Ampersand) {
        const size_t following = skipTrivia(position);
        if (at(following) == '$' || matches(following, "...")) {
            return TokenKind::ReferenceAmpersand;
        }
    }
    return kind;
}

} // namespace howdah::syntax
