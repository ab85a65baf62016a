// Gives each token its style.
#include "compiler/syntax/highlight.h"

#include "compiler/syntax/lexer.h"
#include "compiler/syntax/token.h"

#include <string_view>
#include <vector>

namespace howdah::syntax {
namespace {

Highlight styleOfToken(TokenKind kind, std::string_view text) {
    switch (kind) {
    case TokenKind::Whitespace:
        return Highlight::Plain;
    case TokenKind::Comment:
        return Highlight::Comment;
    case TokenKind::OpenTag:
        return Highlight::Tag;
    case TokenKind::InlineHtml:
    case TokenKind::HaltedData:
        return Highlight::InlineHtml;
    case TokenKind::BadCharacter:
        return Highlight::Invalid;
    case TokenKind::Integer:
    case TokenKind::Float:
    case TokenKind::OffsetNumber:
        return Highlight::Number;
    case TokenKind::Variable:
    case TokenKind::VariableName:
        return Highlight::Variable;
    case TokenKind::QuotedString:
    case TokenKind::StringContent:
    case TokenKind::HeredocStart:
    case TokenKind::HeredocEnd:
    case TokenKind::DoubleQuote:
    case TokenKind::Backtick:
        return Highlight::String;
    default:
        break;
    }
    if (!hasFixedText(kind)) {
        return Highlight::Name;
    }
    if (text == "<?=" || text.starts_with("?>")) {
        return Highlight::Tag;
    }
    return kind <= TokenKind::VoidCast ? Highlight::Keyword : Highlight::Operator;
}

} // namespace

std::vector<HighlightRun> highlight(std::string_view text) {
    std::vector<HighlightRun> runs;
    for (const Token& token : tokenize(text)) {
        if (token.begin != token.end) {
            const std::string_view tokenText = text.substr(token.begin, token.end - token.begin);
            runs.push_back({token.begin, token.end, styleOfToken(token.kind, tokenText)});
        }
    }
    return runs;
}

} // namespace howdah::syntax
