// Parses statement lists, with recovery from errors, and the simple statements.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/token_stream.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {
namespace {

constexpr std::string_view commaOrSemicolon = R"("," or ";")";

// PHP's parser ends a list at a token that begins no statement, and then says what may end it.
std::string_view expectedAfterStatements(std::initializer_list<TokenKind> closers) {
    if (closers.size() == 0) {
        return "end of file";
    }
    switch (*closers.begin()) {
    case TokenKind::Elseif:
        return R"("elseif" or "else" or "endif")";
    case TokenKind::Case:
        return *(closers.end() - 1) == TokenKind::Endswitch
                   ? R"("endswitch" or "case" or "default")"
                   : R"("case" or "default" or "}")";
    default:
        return "";
    }
}

} // namespace

// Stops before a closer. At the end of the file the caller reports what is missing.
void Grammar::parseStatements(std::vector<Statement*>& into, StatementLevel level,
                              std::initializer_list<TokenKind> closers) {
    while (std::ranges::find(closers, tokens.kind()) == closers.end()) {
        if (tokens.at(TokenKind::End)) {
            if (closers.size() != 0) {
                tokens.unexpected(expectedAfterStatements(closers));
            }
            return;
        }
        const size_t start = tokens.position();
        try {
            Statement* statement = parseStatement(level);
            if (statement == nullptr) {
                tokens.unexpected(expectedAfterStatements(closers));
            }
            into.push_back(statement);
        } catch (const SyntaxError&) {
            tokens.recover(start);
        }
    }
}

// Null when the current token begins no statement, except for a body, which must be there.
Statement* Grammar::parseStatement(StatementLevel level) {
    const Nesting depth(*this);
    Statement* statement =
        level == StatementLevel::Body ? nullptr : parseDeclarationStatement(level);
    if (statement == nullptr) {
        statement = parsePlainStatement();
    }
    if (statement == nullptr && level == StatementLevel::Body) {
        tokens.unexpected();
    }
    return statement;
}

Statement* Grammar::parsePlainStatement() {
    switch (tokens.kind()) {
    case TokenKind::LeftBrace:
        return parseBlock();
    case TokenKind::Semicolon: {
        auto* nothing = open<Block>();
        tokens.advance();
        return nothing;
    }
    case TokenKind::If:
        return parseIf();
    case TokenKind::While:
        return parseWhile();
    case TokenKind::Do:
        return parseDoWhile();
    case TokenKind::For:
        return parseFor();
    case TokenKind::Foreach:
        return parseForeach();
    case TokenKind::Switch:
        return parseSwitch();
    case TokenKind::Try:
        return parseTry();
    case TokenKind::Break:
    case TokenKind::Continue:
        return parseBreak();
    case TokenKind::Return:
        return parseReturn();
    case TokenKind::Echo:
    case TokenKind::InlineHtml:
        return parseEcho();
    case TokenKind::Global:
        return parseGlobal();
    case TokenKind::Unset:
        return parseUnset();
    case TokenKind::Goto:
        return parseGoto();
    case TokenKind::Declare:
        return parseDeclare();
    default:
        break;
    }
    if (tokens.at(TokenKind::Static) && tokens.kind(1) == TokenKind::Variable) {
        return parseStatic();
    }
    if (tokens.at(TokenKind::Identifier) && tokens.kind(1) == TokenKind::Colon) {
        return parseLabel();
    }
    return atExpression() || tokens.at(TokenKind::VoidCast) ? parseExpressionStatement() : nullptr;
}

Block* Grammar::parseBlock(StatementLevel level) {
    auto* block = open<Block>();
    tokens.expect(TokenKind::LeftBrace);
    parseStatements(block->statements, level, {TokenKind::RightBrace});
    tokens.advance();
    return close(block);
}

Statement* Grammar::parseExpressionStatement() {
    auto* statement = open<ExpressionStatement>();
    statement->expression = tokens.at(TokenKind::VoidCast) ? parseCast() : parseExpression();
    tokens.expect(TokenKind::Semicolon, "");
    return close(statement);
}

Statement* Grammar::parseEcho() {
    auto* echo = open<Echo>();
    if (tokens.at(TokenKind::InlineHtml)) {
        echo->isInlineHtml = true;
        echo->values.push_back(takeLiteral(std::string(tokens.text(tokens.current()))));
        return close(echo);
    }
    tokens.advance();
    do {
        echo->values.push_back(parseExpression());
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, commaOrSemicolon);
    return closeOperation(echo);
}

Expression* Grammar::parseOptionalExpression() {
    return atExpression() ? parseExpression() : nullptr;
}

Statement* Grammar::parseReturn() {
    auto* statement = open<Return>();
    tokens.advance();
    statement->value = parseOptionalExpression();
    tokens.expect(TokenKind::Semicolon);
    return statement->value == nullptr ? close(statement) : closeOperation(statement);
}

Statement* Grammar::parseBreak() {
    auto* statement = open<Break>();
    statement->isContinue = tokens.advance().kind == TokenKind::Continue;
    statement->operand = parseOptionalExpression();
    tokens.expect(TokenKind::Semicolon);
    return close(statement);
}

Statement* Grammar::parseGlobal() {
    auto* statement = open<Global>();
    tokens.advance();
    do {
        statement->variables.push_back(parseSimpleVariable());
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, commaOrSemicolon);
    return close(statement);
}

Statement* Grammar::parseStatic() {
    auto* statement = open<Static>();
    tokens.advance();
    do {
        auto* variable = open<StaticVariable>();
        variable->name = variableName(tokens.expect(TokenKind::Variable));
        if (tokens.accept(TokenKind::Assign)) {
            variable->initializer = parseExpression();
        }
        statement->variables.push_back(close(variable));
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, commaOrSemicolon);
    return close(statement);
}

Statement* Grammar::parseUnset() {
    auto* statement = open<Unset>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    do {
        statement->targets.push_back(parseVariable());
        if (!tokens.at(TokenKind::Comma) && !tokens.at(TokenKind::RightParen)) {
            tokens.unexpected(R"("->" or "?->" or "[")");
        }
    } while (tokens.accept(TokenKind::Comma) && atExpression());
    tokens.expect(TokenKind::RightParen);
    tokens.expect(TokenKind::Semicolon);
    return close(statement);
}

Statement* Grammar::parseGoto() {
    auto* statement = open<Goto>();
    tokens.advance();
    statement->label = tokens.text(tokens.expect(TokenKind::Identifier));
    tokens.expect(TokenKind::Semicolon);
    return close(statement);
}

Statement* Grammar::parseLabel() {
    auto* statement = open<Label>();
    statement->name = tokens.text(tokens.advance());
    tokens.advance();
    return close(statement);
}

} // namespace howdah::syntax
