// Steps through tokens, checks brackets and casts, and recovers from errors.
#include "compiler/syntax/token_stream.h"

#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/source.h"
#include "compiler/syntax/span.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <utility>

namespace howdah::syntax {
namespace {

constexpr int maximumSyntaxErrors = 50;

int braceDepthChange(TokenKind kind) {
    if (kind == TokenKind::RightBrace) {
        return -1;
    }
    return bracketPair(kind) == "{}" ? 1 : 0;
}

bool isOpenComment(std::string_view comment) {
    return comment.starts_with("/*") && !comment.substr(2).ends_with("*/");
}

} // namespace

TokenStream::TokenStream(const SourceFile& sourceFile, uint32_t fileIndex, Diagnostics& sink)
    : source(sourceFile), file(fileIndex), diagnostics(sink), tokens(tokenize(sourceFile.text())) {
    if (tokens.size() > 1) {
        const Token& last = tokens[tokens.size() - 2];
        if (last.kind == TokenKind::Comment && isOpenComment(text(last))) {
            openComment = last;
        }
    }
    std::erase_if(tokens, [](const Token& token) { return isTrivia(token.kind); });
}

TokenKind TokenStream::kind(size_t ahead) const {
    return tokens[std::min(index + ahead, tokens.size() - 1)].kind;
}

Token TokenStream::advance() {
    const Token token = current();
    if (token.kind != TokenKind::End) {
        ++index;
        inspectCurrent();
    }
    return token;
}

bool TokenStream::accept(TokenKind expected) {
    if (!at(expected)) {
        return false;
    }
    advance();
    return true;
}

Token TokenStream::expect(TokenKind expected) {
    if (!at(expected)) {
        const std::string_view name = spelling(expected);
        unexpected(hasFixedText(expected) ? fmt::format("\"{}\"", name) : std::string(name));
    }
    return advance();
}

Token TokenStream::expect(TokenKind expected, std::string_view expecting) {
    if (!at(expected)) {
        unexpected(expecting);
    }
    return advance();
}

std::string_view TokenStream::text(const Token& token) const {
    return std::string_view(source.text()).substr(token.begin, token.end - token.begin);
}

Span TokenStream::spanFrom(uint32_t begin) const {
    return {file, begin, std::max(begin, previous().end)};
}

// PHP reports the line on which the token ends, but does not count the newline in `?>`.
void TokenStream::unexpected(std::string_view expecting) {
    const Token& token = current();
    std::string message = "syntax error, unexpected " + describeUnexpected(token.kind, text(token));
    if (!expecting.empty()) {
        message += fmt::format(", expecting {}", expecting);
    }
    const bool isOpenQuote =
        token.kind == TokenKind::StringContent && text(token).starts_with('\'');
    const bool usesFirstLine = token.kind == TokenKind::Semicolon || isOpenQuote;
    report(PhpLevel::ParseError, span(token), lineAt(usesFirstLine ? token.begin : token.end),
           std::move(message));
    throw SyntaxError();
}

// A second error at one token would only be a consequence of the first.
void TokenStream::report(PhpLevel level, Span where, uint32_t reportedLine, std::string message) {
    const bool isError = level == PhpLevel::ParseError || level == PhpLevel::FatalError;
    if (isError && lastErrorIndex == index) {
        return;
    }
    diagnostics.report(level, where, reportedLine, std::move(message));
    if (isError) {
        lastErrorIndex = index;
        if (++errorCount == maximumSyntaxErrors) {
            throw ParseAbandoned();
        }
    }
}

void TokenStream::refuse(Span where, std::string message) {
    diagnostics.refuse(where, lineAt(where.begin), std::move(message));
    throw ParseAbandoned();
}

void TokenStream::recover(size_t start) {
    int depth = 0;
    for (size_t earlier = start; earlier < index; ++earlier) {
        depth += braceDepthChange(tokens[earlier].kind);
    }
    while (!at(TokenKind::End)) {
        if (at(TokenKind::RightBrace) && depth <= 0 && index > start) {
            return;
        }
        const TokenKind skipped = advance().kind;
        depth += braceDepthChange(skipped);
        if (depth <= 0 && (skipped == TokenKind::Semicolon || skipped == TokenKind::RightBrace)) {
            return;
        }
    }
    lastErrorIndex = index;
}

void TokenStream::inspectCurrent() {
    const Token& token = current();
    halted = halted || token.kind == TokenKind::HaltCompiler;
    if (token.kind >= TokenKind::BoolCast && token.kind <= TokenKind::StringCast) {
        checkCast(token);
    } else if (token.kind != TokenKind::End) {
        checkBracket(token);
    } else if (openComment) {
        const uint32_t firstLine = lineAt(openComment->begin);
        report(PhpLevel::ParseError, span(*openComment), firstLine,
               fmt::format("Unterminated comment starting line {}", firstLine));
    } else if (!openBrackets.empty() && !halted && errorCount == 0) {
        reportUnclosed("");
    }
}

void TokenStream::checkCast(const Token& token) {
    std::string written = lowerCase(text(token));
    std::erase_if(written, isBlank);
    if (written == "(real)") {
        report(PhpLevel::ParseError, span(token), line(),
               "The (real) cast has been removed, use (float) instead");
    } else if (written != spelling(token.kind)) {
        report(PhpLevel::Deprecated, span(token), line(),
               fmt::format("Non-canonical cast {} is deprecated, use the {} cast instead", written,
                           spelling(token.kind)));
    }
}

// After a first error the brackets are no guide, so only the grammar speaks.
void TokenStream::checkBracket(const Token& token) {
    if (errorCount > 0) {
        return;
    }
    if (!bracketPair(token.kind).empty()) {
        openBrackets.push_back(token);
        return;
    }
    if (bracketDepthChange(token.kind) == 0) {
        return;
    }
    const char closer = text(token).front();
    if (openBrackets.empty()) {
        report(PhpLevel::ParseError, span(token), line(), fmt::format("Unmatched '{}'", closer));
    } else if (bracketPair(openBrackets.back().kind).back() != closer) {
        reportUnclosed(fmt::format(" does not match '{}'", closer));
    } else {
        openBrackets.pop_back();
    }
}

void TokenStream::reportUnclosed(std::string_view suffix) {
    const Token opener = openBrackets.back();
    const uint32_t openingLine = lineAt(opener.begin);
    const std::string place = openingLine == line() ? "" : fmt::format(" on line {}", openingLine);
    report(PhpLevel::ParseError, span(at(TokenKind::End) ? opener : current()), line(),
           fmt::format("Unclosed '{}'{}{}", bracketPair(opener.kind).front(), place, suffix));
}

} // namespace howdah::syntax
