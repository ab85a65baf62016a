// Parses branches, loops and `try`, with braces or in the alternative syntax.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"

#include <initializer_list>
#include <utility>
#include <vector>

namespace howdah::syntax {

Block* Grammar::parseAlternativeBlock(std::initializer_list<TokenKind> closers) {
    auto* block = open<Block>();
    tokens.expect(TokenKind::Colon);
    parseStatements(block->statements, StatementLevel::Inner, closers);
    return close(block);
}

Statement* Grammar::parseLoopBody(TokenKind closer) {
    if (!tokens.at(TokenKind::Colon)) {
        return parseStatement(StatementLevel::Body);
    }
    Block* block = parseAlternativeBlock({closer});
    tokens.advance();
    tokens.expect(TokenKind::Semicolon);
    return close(block);
}

Statement* Grammar::parseIf() {
    auto* statement = open<If>();
    bool isAlternative = false;
    do {
        auto* branch = open<IfBranch>();
        tokens.advance();
        branch->condition = parseParenthesized();
        if (statement->branches.empty()) {
            isAlternative = tokens.at(TokenKind::Colon);
        }
        branch->body =
            isAlternative
                ? parseAlternativeBlock({TokenKind::Elseif, TokenKind::Else, TokenKind::Endif})
                : parseStatement(StatementLevel::Body);
        statement->branches.push_back(close(branch));
    } while (tokens.at(TokenKind::Elseif));
    if (tokens.accept(TokenKind::Else)) {
        statement->otherwise = isAlternative ? parseAlternativeBlock({TokenKind::Endif})
                                             : parseStatement(StatementLevel::Body);
    }
    if (isAlternative) {
        tokens.advance();
        tokens.expect(TokenKind::Semicolon);
    }
    return close(statement);
}

Statement* Grammar::parseWhile() {
    auto* loop = open<While>();
    tokens.advance();
    loop->condition = parseParenthesized();
    loop->body = parseLoopBody(TokenKind::Endwhile);
    return close(loop);
}

Statement* Grammar::parseDoWhile() {
    auto* loop = open<DoWhile>();
    tokens.advance();
    loop->body = parseStatement(StatementLevel::Body);
    tokens.expect(TokenKind::While);
    loop->condition = parseParenthesized();
    tokens.expect(TokenKind::Semicolon);
    return close(loop);
}

Statement* Grammar::parseFor() {
    auto* loop = open<For>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    loop->initializers = parseForClause(TokenKind::Semicolon, false);
    loop->conditions = parseForClause(TokenKind::Semicolon, true);
    loop->steps = parseForClause(TokenKind::RightParen, false);
    loop->body = parseLoopBody(TokenKind::Endfor);
    return close(loop);
}

std::vector<Expression*> Grammar::parseForClause(TokenKind closer, bool lastIsUsed) {
    std::vector<Expression*> expressions;
    bool isDiscarded = false;
    if (atExpression() || tokens.at(TokenKind::VoidCast)) {
        do {
            isDiscarded = tokens.at(TokenKind::VoidCast);
            expressions.push_back(isDiscarded ? parseCast() : parseExpression());
        } while (tokens.accept(TokenKind::Comma));
    }
    if (lastIsUsed && !expressions.empty() && (isDiscarded || !tokens.at(closer))) {
        tokens.unexpected(R"(",")");
    }
    tokens.expect(closer);
    return expressions;
}

Statement* Grammar::parseForeach() {
    auto* loop = open<Foreach>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    loop->subject = parseExpression();
    loop->line = leafLine;
    tokens.expect(TokenKind::As, "");
    loop->value = parseForeachTarget(loop->byReference);
    if (tokens.accept(TokenKind::DoubleArrow)) {
        loop->keyByReference = loop->byReference;
        loop->key = std::exchange(loop->value, parseForeachTarget(loop->byReference));
    }
    const bool isList = loop->value->is<ArrayLiteral>() &&
                        loop->value->as<ArrayLiteral>().syntax == ArraySyntax::ListKeyword;
    if (!isList && !tokens.at(TokenKind::RightParen)) {
        tokens.unexpected(R"("->" or "?->" or "[")");
    }
    tokens.expect(TokenKind::RightParen);
    loop->body = parseLoopBody(TokenKind::Endforeach);
    return close(loop);
}

Expression* Grammar::parseForeachTarget(bool& byReference) {
    byReference = acceptAmpersand();
    if (!byReference && tokens.at(TokenKind::List)) {
        return parseArray();
    }
    if (byReference || !tokens.at(TokenKind::LeftBracket)) {
        return parseVariable();
    }
    Expression* target = parseChain();
    if (!target->is<ArrayLiteral>() && !isVariableSyntax(*target)) {
        tokens.unexpected(R"("->" or "?->" or "[")");
    }
    return target;
}

Statement* Grammar::parseSwitch() {
    auto* statement = open<Switch>();
    tokens.advance();
    statement->subject = parseParenthesized();
    const bool isAlternative = tokens.accept(TokenKind::Colon);
    if (!isAlternative) {
        tokens.expect(TokenKind::LeftBrace, R"(":" or "{")");
    }
    const TokenKind closer = isAlternative ? TokenKind::Endswitch : TokenKind::RightBrace;
    tokens.accept(TokenKind::Semicolon);
    while (tokens.at(TokenKind::Case) || tokens.at(TokenKind::Default)) {
        statement->cases.push_back(parseSwitchCase(closer));
    }
    tokens.expect(closer, isAlternative ? R"("endswitch" or "case" or "default")"
                                        : R"("case" or "default" or "}")");
    if (isAlternative) {
        tokens.expect(TokenKind::Semicolon);
    }
    return close(statement);
}

SwitchCase* Grammar::parseSwitchCase(TokenKind closer) {
    auto* clause = open<SwitchCase>();
    if (tokens.advance().kind == TokenKind::Case) {
        clause->value = parseExpression();
    }
    clause->endsWithSemicolon = tokens.accept(TokenKind::Semicolon);
    if (!clause->endsWithSemicolon) {
        tokens.expect(TokenKind::Colon, clause->value == nullptr ? R"(":" or ";")" : "");
    }
    parseStatements(clause->statements, StatementLevel::Inner,
                    {TokenKind::Case, TokenKind::Default, closer});
    return close(clause);
}

Statement* Grammar::parseTry() {
    auto* statement = open<Try>();
    tokens.advance();
    statement->body = parseBlock();
    while (tokens.at(TokenKind::Catch)) {
        statement->catches.push_back(parseCatch());
    }
    if (tokens.accept(TokenKind::Finally)) {
        statement->finally = parseBlock();
    }
    return close(statement);
}

Catch* Grammar::parseCatch() {
    auto* clause = open<Catch>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    do {
        clause->types.push_back(parseClassName());
    } while (tokens.accept(TokenKind::Bar));
    if (tokens.at(TokenKind::Variable)) {
        clause->variable = parseSimpleVariable();
    }
    tokens.expect(TokenKind::RightParen);
    clause->body = parseBlock();
    return close(clause);
}

} // namespace howdah::syntax
