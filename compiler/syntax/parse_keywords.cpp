// Parses the expressions that begin with a keyword and that nothing can dereference.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/precedence.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace howdah::syntax {

// Null when the current token begins none.
Expression* Grammar::parseKeywordExpression() {
    const uint32_t begin = tokens.current().begin;
    switch (tokens.kind()) {
    case TokenKind::Integer:
    case TokenKind::Float:
        return parseNumber();
    case TokenKind::HeredocStart:
        return parseHeredoc();
    case TokenKind::Backtick: {
        auto* shell = open<ShellCommand>();
        shell->command = parseTemplate();
        return close(shell);
    }
    case TokenKind::Isset:
        return parseIsset();
    case TokenKind::Empty: {
        auto* test = open<Empty>();
        tokens.advance();
        test->operand = parseParenthesized();
        return closeOperation(test);
    }
    case TokenKind::Eval: {
        auto* eval = open<Eval>();
        tokens.advance();
        eval->operand = parseParenthesized();
        return closeOperation(eval);
    }
    case TokenKind::Include:
    case TokenKind::IncludeOnce:
    case TokenKind::Require:
    case TokenKind::RequireOnce:
        return parseInclude();
    case TokenKind::Yield:
        return parseYield();
    case TokenKind::Match:
        return parseMatch();
    case TokenKind::Exit:
        return parseKeywordCall();
    case TokenKind::Static:
        if (tokens.kind(1) != TokenKind::Function && tokens.kind(1) != TokenKind::Fn) {
            return nullptr;
        }
        [[fallthrough]];
    case TokenKind::Function:
    case TokenKind::Fn:
    case TokenKind::AttributeStart:
        return parseClosure(begin, parseAttributes());
    default:
        return nullptr;
    }
}

Expression* Grammar::parseParenthesized() {
    tokens.expect(TokenKind::LeftParen);
    Expression* inner = parseExpression();
    tokens.expect(TokenKind::RightParen, "");
    return inner;
}

Expression* Grammar::parseIsset() {
    auto* test = open<Isset>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    do {
        test->operands.push_back(parseExpression());
    } while (tokens.accept(TokenKind::Comma) && atExpression());
    tokens.expect(TokenKind::RightParen);
    return closeOperation(test);
}

Expression* Grammar::parseInclude() {
    auto* include = open<Include>();
    const TokenKind keyword = tokens.advance().kind;
    include->required = keyword == TokenKind::Require || keyword == TokenKind::RequireOnce;
    include->once = keyword == TokenKind::IncludeOnce || keyword == TokenKind::RequireOnce;
    include->path = parseExpression();
    return closeOperation(include);
}

Expression* Grammar::parseYield() {
    auto* yield = open<Yield>();
    tokens.advance();
    if (!atExpression()) {
        return closeLeaf(yield);
    }
    yield->value = parseExpression(Precedence::Assignment);
    if (tokens.accept(TokenKind::DoubleArrow)) {
        yield->key = std::exchange(yield->value, parseExpression(Precedence::Assignment));
    }
    return closeOperation(yield);
}

Expression* Grammar::parseMatch() {
    auto* match = open<Match>();
    tokens.advance();
    match->subject = parseParenthesized();
    match->line = leafLine;
    tokens.expect(TokenKind::LeftBrace);
    while (atExpression() || tokens.at(TokenKind::Default)) {
        match->arms.push_back(parseMatchArm());
        if (!tokens.accept(TokenKind::Comma)) {
            break;
        }
    }
    tokens.expect(TokenKind::RightBrace);
    return close(match);
}

MatchArm* Grammar::parseMatchArm() {
    auto* arm = open<MatchArm>();
    if (tokens.accept(TokenKind::Default)) {
        tokens.accept(TokenKind::Comma);
    } else {
        do {
            arm->conditions.push_back(parseExpression());
        } while (tokens.accept(TokenKind::Comma) && atExpression());
    }
    tokens.expect(TokenKind::DoubleArrow);
    arm->result = parseExpression();
    return close(arm);
}

// `exit`, `die` or `clone`, which are functions too.
Expression* Grammar::parseKeywordCall() {
    auto* call = open<Call>();
    const Token keyword = tokens.advance();
    call->callee = globalName(keyword, std::string(spelling(keyword.kind)));
    if (tokens.at(TokenKind::LeftParen)) {
        call->arguments = parseArguments();
    }
    return close(call);
}

// In `clone ($a)->b` the parentheses belong to the operand; they hold arguments only when a single
// expression cannot fill them.
bool Grammar::atCloneArguments() const {
    if (tokens.kind(1) != TokenKind::LeftParen) {
        return false;
    }
    if (tokens.kind(2) == TokenKind::RightParen || tokens.kind(2) == TokenKind::Ellipsis ||
        tokens.kind(3) == TokenKind::Colon) {
        return true;
    }
    int depth = 1;
    for (size_t ahead = 2; depth > 0 && tokens.kind(ahead) != TokenKind::End; ++ahead) {
        if (tokens.kind(ahead) == TokenKind::Comma && depth == 1) {
            return true;
        }
        depth += bracketDepthChange(tokens.kind(ahead));
    }
    return false;
}

bool Grammar::atExpression() const {
    using T = TokenKind;
    static constexpr auto starters = std::to_array({
        T::Variable,    T::QuotedString, T::Integer,      T::Float,          T::LeftParen,
        T::LeftBracket, T::DoubleQuote,  T::HeredocStart, T::Backtick,       T::Dollar,
        T::Bang,        T::Tilde,        T::Plus,         T::Minus,          T::At,
        T::Increment,   T::Decrement,    T::New,          T::Clone,          T::Array,
        T::List,        T::Isset,        T::Empty,        T::Eval,           T::Include,
        T::IncludeOnce, T::Require,      T::RequireOnce,  T::Print,          T::Throw,
        T::Yield,       T::YieldFrom,    T::Match,        T::Exit,           T::Static,
        T::Function,    T::Fn,           T::Readonly,     T::AttributeStart,
    });
    const TokenKind kind = tokens.kind();
    return atName() || isMagicConstant(kind) || (kind >= T::BoolCast && kind <= T::UnsetCast) ||
           std::ranges::find(starters, kind) != starters.end();
}

} // namespace howdah::syntax
