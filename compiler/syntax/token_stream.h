// The parser's cursor over a file's tokens, and the reporting of syntax errors.
#pragma once

#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"
#include "compiler/syntax/span.h"
#include "compiler/syntax/token.h"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

// Unwinds to the nearest statement or member list. The error is already reported.
struct SyntaxError : std::exception {};

// Ends the parse, past a limit or after too many errors.
struct ParseAbandoned : std::exception {};

// PHP's lexer checks a token when its parser first looks at it, and so does this, which keeps the
// two kinds of error in PHP's order.
class TokenStream {
public:
    TokenStream(const SourceFile& sourceFile, uint32_t fileIndex, Diagnostics& sink);

    void start() { inspectCurrent(); }

    const Token& current() const { return tokens[index]; }
    const Token& previous() const { return tokens[index == 0 ? 0 : index - 1]; }
    TokenKind kind(size_t ahead = 0) const;
    bool at(TokenKind expected) const { return current().kind == expected; }
    size_t position() const { return index; }

    Token advance();
    bool accept(TokenKind expected);
    // PHP names what it expected only when four tokens or fewer could follow. The first form names
    // the token; the second takes PHP's words, which are empty when an operator could follow too.
    Token expect(TokenKind expected);
    Token expect(TokenKind expected, std::string_view expecting);

    std::string_view text(const Token& token) const;
    Span span(const Token& token) const { return {file, token.begin, token.end}; }
    // From an offset to the end of the last token consumed.
    Span spanFrom(uint32_t begin) const;
    uint32_t lineAt(uint32_t offset) const { return source.line(offset); }
    uint32_t line() const { return lineAt(current().begin); }

    [[noreturn]] void unexpected(std::string_view expecting = {});
    // Reports without unwinding.
    void report(PhpLevel level, Span where, uint32_t reportedLine, std::string message);
    [[noreturn]] void refuse(Span where, std::string message);

    // After an error, skips the rest of the statement or member that began at `start`.
    void recover(size_t start);

private:
    void inspectCurrent();
    void checkCast(const Token& token);
    void checkBracket(const Token& token);
    void reportUnclosed(std::string_view suffix);

    const SourceFile& source;
    uint32_t file;
    Diagnostics& diagnostics;
    std::vector<Token> tokens;
    size_t index = 0;
    std::vector<Token> openBrackets;
    std::optional<Token> openComment;
    bool halted = false;
    std::optional<size_t> lastErrorIndex;
    int errorCount = 0;
};

} // namespace howdah::syntax
