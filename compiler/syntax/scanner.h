// The lexer's state machine, shared by the files that scan code and strings.
#pragma once

#include "compiler/syntax/token.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace howdah::syntax {

class Scanner {
public:
    explicit Scanner(std::string_view source) : text(source) {}

    Token next();

private:
    enum class Mode : uint8_t {
        Html,
        Code,
        PropertyName, // After `->`, where a keyword is a plain name.
        DoubleQuotes,
        Backticks,
        Heredoc,
        Nowdoc,
        Offset,       // Inside "$a[...]".
        VariableName, // After "${".
    };
    struct State {
        Mode mode = Mode::Html;
        std::string_view label; // Of a heredoc or nowdoc.
    };

    // NUL past the end.
    char at(size_t offset) const { return offset < text.size() ? text[offset] : '\0'; }
    bool matches(size_t offset, std::string_view lowerCaseText) const;
    size_t skip(size_t offset, bool (*accepts)(char)) const;
    size_t skipNewline(size_t offset) const;
    size_t skipComment(size_t offset) const;
    size_t skipTrivia(size_t offset) const;
    size_t skipDigits(size_t offset, int base) const;
    size_t skipRadixNumber(size_t offset) const;
    TokenKind take(TokenKind kind, size_t end);
    void enter(Mode mode, std::string_view label = {}) { states.push_back({mode, label}); }

    // lexer.cpp. No token means that only the mode changed.
    std::optional<TokenKind> scan();
    TokenKind scanHtml();
    TokenKind scanCode();
    std::optional<TokenKind> scanTrivia();
    std::optional<TokenKind> scanPropertyName();
    TokenKind scanNumber();
    TokenKind scanName();
    TokenKind scanKeyword(TokenKind keyword, size_t end);
    std::optional<TokenKind> scanCast();
    TokenKind scanOperator();
    TokenKind followOperator(TokenKind kind);

    // lexer_strings.cpp
    std::optional<TokenKind> scanStringStart();
    TokenKind scanSingleQuoted(size_t quote);
    TokenKind scanDoubleQuoted(size_t quote);
    std::optional<TokenKind> scanHeredocStart(size_t arrows);
    bool startsInterpolation(size_t offset) const;
    size_t skipStringContent(size_t offset, char quote) const;
    std::optional<size_t> heredocEnd(size_t lineStart) const;
    TokenKind scanInterpolation();
    TokenKind scanQuotedPart(char quote, TokenKind closer);
    TokenKind scanHeredocPart();
    TokenKind scanOffset();
    std::optional<TokenKind> scanVariableName();

    std::string_view text;
    size_t position = 0;
    std::vector<State> states{State{}};
    // Counts down the `(`, `)` and `;` after __halt_compiler; the rest of the file is data.
    std::optional<int> tokensBeforeHalt;
};

} // namespace howdah::syntax
