// The tables behind token names and keywords.
#include "compiler/syntax/token.h"

#include "compiler/syntax/characters.h"

#include <array>
#include <cstddef>
#include <fmt/core.h>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace howdah::syntax {
namespace {

struct TokenNames {
    std::string_view enumerator;
    std::string_view spelling;
};

#define HOWDAH_TOKEN_NAMES(name, text) TokenNames{#name, text},
constexpr auto tokenNames = std::to_array({HOWDAH_TOKENS(HOWDAH_TOKEN_NAMES)});
#undef HOWDAH_TOKEN_NAMES

std::unordered_map<std::string, TokenKind> makeKeywordTable() {
    std::unordered_map<std::string, TokenKind> table{{"die", TokenKind::Exit}};
    for (size_t index = 0; index < tokenNames.size(); ++index) {
        const auto kind = static_cast<TokenKind>(index);
        if (isKeyword(kind)) {
            table.emplace(lowerCase(spelling(kind)), kind);
        }
    }
    return table;
}

// The first line of the text, without its quotes and cut to PHP's length.
std::string quotedExcerpt(std::string_view text) {
    constexpr size_t shownBytes = 30;
    constexpr std::string_view cutMark = "...";
    const auto isQuote = [](char byte) {
        return byte == '"' || byte == '\'';
    };
    text = text.substr(0, text.find('\n'));
    if (!text.empty() && isQuote(text.front())) {
        text.remove_prefix(1);
    }
    if (!text.empty() && isQuote(text.back())) {
        text.remove_suffix(1);
    }
    if (text.size() > shownBytes + cutMark.size()) {
        return fmt::format("\"{}{}\"", text.substr(0, shownBytes), cutMark);
    }
    return fmt::format("\"{}\"", text);
}

} // namespace

std::string_view bracketPair(TokenKind kind) {
    switch (kind) {
    case TokenKind::LeftParen:
        return "()";
    case TokenKind::LeftBracket:
    case TokenKind::AttributeStart:
        return "[]";
    case TokenKind::LeftBrace:
    case TokenKind::DollarBrace:
    case TokenKind::BraceDollar:
        return "{}";
    default:
        return "";
    }
}

int bracketDepthChange(TokenKind kind) {
    if (kind == TokenKind::RightParen || kind == TokenKind::RightBracket ||
        kind == TokenKind::RightBrace) {
        return -1;
    }
    return bracketPair(kind).empty() ? 0 : 1;
}

std::string_view spelling(TokenKind kind) {
    return tokenNames[static_cast<size_t>(kind)].spelling;
}

std::string_view kindName(TokenKind kind) {
    return tokenNames[static_cast<size_t>(kind)].enumerator;
}

std::optional<TokenKind> findKeyword(std::string_view word) {
    static const auto table = makeKeywordTable();
    const auto found = table.find(lowerCase(word));
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::string describeUnexpected(TokenKind kind, std::string_view text) {
    if (kind == TokenKind::End) {
        return "end of file";
    }
    if (kind == TokenKind::DoubleQuote) {
        return "double-quote mark";
    }
    if (kind == TokenKind::BadCharacter) {
        return fmt::format("character 0x{:02X}", static_cast<unsigned char>(text.front()));
    }
    if (hasFixedText(kind)) {
        return fmt::format("token \"{}\"", spelling(kind));
    }
    std::string_view name = spelling(kind);
    if (kind == TokenKind::QuotedString && !startsLabel(text.front())) {
        name = text.front() == '"' ? "double-quoted string" : "single-quoted string";
    }
    return fmt::format("{} {}", name, quotedExcerpt(text));
}

} // namespace howdah::syntax
