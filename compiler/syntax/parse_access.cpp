// Parses variables, calls, `new` and the chains of `[]`, `->` and `::` after them.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"

#include <cstdint>
#include <string>

namespace howdah::syntax {
namespace {

// In an argument list PHP takes a keyword that cannot begin an expression here for a name.
bool isStrandedKeyword(TokenKind keyword, TokenKind next) {
    switch (keyword) {
    case TokenKind::Static:
        return next != TokenKind::DoubleColon && next != TokenKind::Function &&
               next != TokenKind::Fn;
    case TokenKind::New:
        return next == TokenKind::Namespace || next == TokenKind::RightParen ||
               next == TokenKind::LeftBracket;
    case TokenKind::Array:
    case TokenKind::List:
    case TokenKind::Isset:
    case TokenKind::Empty:
    case TokenKind::Match:
    case TokenKind::Readonly:
        return next != TokenKind::LeftParen;
    default:
        return false;
    }
}

} // namespace

bool isVariableSyntax(const Expression& expression) {
    switch (expression.kind) {
    case NodeKind::Variable:
    case NodeKind::Index:
    case NodeKind::Property:
    case NodeKind::StaticProperty:
    case NodeKind::Call:
    case NodeKind::MethodCall:
    case NodeKind::StaticCall:
        return !expression.parenthesized;
    default:
        return false;
    }
}

Expression* Grammar::parseChain() {
    const uint32_t begin = tokens.current().begin;
    const bool startsWithNew = tokens.at(TokenKind::New);
    Expression* chain = parseChainStart();
    if (startsWithNew && !newIsDereferenceable) {
        return chain;
    }
    while (true) {
        const bool isBareConstant =
            !chain->parenthesized && (chain->is<MagicConstant>() || chain->is<Constant>());
        if (tokens.at(TokenKind::LeftBracket)) {
            chain = parseIndex(begin, chain);
        } else if (tokens.at(TokenKind::Arrow) || tokens.at(TokenKind::NullsafeArrow)) {
            chain = parseMember(begin, chain, true);
        } else if (tokens.at(TokenKind::DoubleColon) && !isBareConstant) {
            chain = parseStaticMember(begin, chain);
        } else if (tokens.at(TokenKind::LeftParen) && !isBareConstant) {
            chain = parseCall(begin, chain);
        } else {
            return chain;
        }
    }
}

Expression* Grammar::parseChainStart() {
    switch (tokens.kind()) {
    case TokenKind::Variable:
    case TokenKind::Dollar:
        return parseSimpleVariable();
    case TokenKind::QuotedString:
        return parseQuotedString();
    case TokenKind::DoubleQuote:
        return parseTemplate();
    case TokenKind::LeftBracket:
    case TokenKind::Array:
        return parseArray();
    case TokenKind::New:
        return parseNew();
    case TokenKind::LeftParen: {
        Expression* inner = parseParenthesized();
        inner->parenthesized = true;
        return inner;
    }
    default:
        break;
    }
    if (!isMagicConstant(tokens.kind())) {
        return parseNamed();
    }
    // The magic tokens are in Magic's order.
    auto* magic = open<MagicConstant>();
    magic->which = static_cast<Magic>(static_cast<int>(tokens.advance().kind) -
                                      static_cast<int>(TokenKind::MagicLine));
    return closeLeaf(magic);
}

// A call, a static member or a constant. A function may be called `readonly`.
Expression* Grammar::parseNamed() {
    const Token first = tokens.current();
    if (!atName() && first.kind != TokenKind::Static && first.kind != TokenKind::Readonly) {
        tokens.unexpected();
    }
    Name* name = parseName();
    if (first.kind == TokenKind::Readonly ||
        (first.kind != TokenKind::Static && tokens.at(TokenKind::LeftParen))) {
        return parseCall(first.begin, name);
    }
    if (first.kind == TokenKind::Static || tokens.at(TokenKind::DoubleColon)) {
        return parseStaticMember(first.begin, name);
    }
    auto* constant = openAt<Constant>(first.begin);
    constant->name = name;
    return constant;
}

Expression* Grammar::parseVariable() {
    const Nesting level(*this);
    Expression* chain = parseChain();
    if (!isVariableSyntax(*chain)) {
        tokens.unexpected(R"("->" or "?->" or "[")");
    }
    return chain;
}

Variable* Grammar::parseSimpleVariable() {
    auto* variable = open<Variable>();
    if (tokens.at(TokenKind::Variable)) {
        variable->name = variableName(tokens.advance());
        return closeLeaf(variable);
    }
    const Nesting level(*this);
    tokens.expect(TokenKind::Dollar, R"(variable or "$")");
    if (tokens.accept(TokenKind::LeftBrace)) {
        Expression* name = parseExpression();
        tokens.expect(TokenKind::RightBrace, "");
        if (const std::string* text = stringLiteral(*name)) {
            variable->name = *text;
        } else {
            variable->dynamicName = name;
        }
    } else if (tokens.at(TokenKind::Variable) || tokens.at(TokenKind::Dollar)) {
        variable->dynamicName = parseSimpleVariable();
    } else {
        tokens.unexpected(R"(variable or "{" or "$")");
    }
    return closeOperation(variable);
}

Expression* Grammar::parseIndex(uint32_t begin, Expression* base) {
    auto* index = openAt<Index>(begin);
    tokens.advance();
    index->base = base;
    index->index = parseOptionalExpression();
    tokens.expect(TokenKind::RightBracket);
    return closeOperation(index);
}

Expression* Grammar::parseMember(uint32_t begin, Expression* object, bool mayCall) {
    const bool nullsafe = tokens.advance().kind == TokenKind::NullsafeArrow;
    if (atIdentifier() && !tokens.at(TokenKind::Identifier)) {
        tokens.unexpected(R"(identifier or variable or "{" or "$")");
    }
    Expression* name = parseMemberName();
    if (mayCall && tokens.at(TokenKind::LeftParen)) {
        auto* call = openAt<MethodCall>(begin);
        call->object = object;
        call->name = name;
        call->nullsafe = nullsafe;
        call->line = name->line;
        call->arguments = parseArguments();
        return close(call);
    }
    auto* property = openAt<Property>(begin);
    property->object = object;
    property->name = name;
    property->nullsafe = nullsafe;
    return closeOperation(property);
}

Expression* Grammar::parseMemberName() {
    if (atIdentifier()) {
        auto* name = open<Literal>();
        name->value = parseIdentifier();
        return closeLeaf(name);
    }
    if (tokens.accept(TokenKind::LeftBrace)) {
        Expression* name = parseExpression();
        tokens.expect(TokenKind::RightBrace, "");
        return name;
    }
    if (!tokens.at(TokenKind::Variable) && !tokens.at(TokenKind::Dollar)) {
        const bool afterArrow = tokens.previous().kind != TokenKind::DoubleColon;
        tokens.unexpected(afterArrow ? R"(identifier or variable or "{" or "$")" : "");
    }
    return parseSimpleVariable();
}

Expression* Grammar::parseStaticMember(uint32_t begin, Expression* className) {
    tokens.expect(TokenKind::DoubleColon);
    const TokenKind first = tokens.kind();
    Expression* name = parseMemberName();
    if (tokens.at(TokenKind::LeftParen)) {
        auto* call = openAt<StaticCall>(begin);
        call->className = className;
        call->name = name;
        call->line = name->line;
        call->arguments = parseArguments();
        return close(call);
    }
    if (first == TokenKind::Variable || first == TokenKind::Dollar) {
        return staticProperty(begin, className, &name->as<Variable>());
    }
    if (first == TokenKind::Class) {
        auto* nameOfClass = openAt<ClassName>(begin);
        nameOfClass->className = className;
        return nameOfClass;
    }
    auto* constant = openAt<ClassConstant>(begin);
    constant->className = className;
    constant->name = name;
    return closeOperation(constant);
}

Expression* Grammar::staticProperty(uint32_t begin, Expression* className, Variable* variable) {
    auto* property = openAt<StaticProperty>(begin);
    property->className = className;
    property->name = variable->dynamicName;
    if (property->name == nullptr) {
        auto* name = ast.make<Literal>(variable->span, variable->line);
        name->value = variable->name;
        property->name = name;
    }
    return closeOperation(property);
}

Expression* Grammar::parseCall(uint32_t begin, Expression* callee) {
    auto* call = openAt<Call>(begin);
    call->callee = callee;
    if (!callee->is<Name>()) {
        call->line = tokens.line();
    }
    call->arguments = parseArguments();
    return close(call);
}

Expression* Grammar::parseNew() {
    auto* creation = open<New>();
    tokens.advance();
    bool dereferenceable = true;
    switch (tokens.kind()) {
    case TokenKind::Class:
    case TokenKind::AttributeStart:
    case TokenKind::Abstract:
    case TokenKind::Final:
    case TokenKind::Readonly:
        creation->anonymousClass = parseAnonymousClass(creation->arguments);
        break;
    default:
        creation->className = parseClassReference();
        creation->line = creation->className->line;
        dereferenceable = tokens.at(TokenKind::LeftParen);
        if (dereferenceable) {
            creation->arguments = parseArguments();
        }
    }
    newIsDereferenceable = dereferenceable;
    return close(creation);
}

// What follows `new` or `instanceof`: a chain without calls.
Expression* Grammar::parseClassReference() {
    const uint32_t begin = tokens.current().begin;
    if (tokens.at(TokenKind::LeftParen)) {
        return parseChainStart();
    }
    const bool isCreated = tokens.previous().kind == TokenKind::New;
    Expression* chain = nullptr;
    if (atName() || tokens.at(TokenKind::Static)) {
        chain = parseName();
    } else if (tokens.at(TokenKind::Variable) || tokens.at(TokenKind::Dollar)) {
        chain = parseSimpleVariable();
    } else {
        tokens.unexpected(isCreated ? R"("class")" : "");
    }
    while (true) {
        const bool isVariable = !chain->is<Name>();
        if (tokens.accept(TokenKind::DoubleColon)) {
            chain = staticProperty(begin, chain, parseSimpleVariable());
        } else if (isVariable && tokens.at(TokenKind::LeftBracket)) {
            chain = parseIndex(begin, chain);
        } else if (isVariable &&
                   (tokens.at(TokenKind::Arrow) || tokens.at(TokenKind::NullsafeArrow))) {
            chain = parseMember(begin, chain, false);
        } else {
            return chain;
        }
    }
}

Arguments Grammar::parseArguments() {
    Arguments arguments;
    tokens.expect(TokenKind::LeftParen);
    if (tokens.at(TokenKind::Ellipsis) && tokens.kind(1) == TokenKind::RightParen) {
        tokens.advance();
        arguments.makesCallable = true;
    } else if (!tokens.at(TokenKind::RightParen)) {
        do {
            arguments.items.push_back(parseArgument());
        } while (tokens.accept(TokenKind::Comma) &&
                 (atExpression() || atIdentifier() || tokens.at(TokenKind::Ellipsis)));
    }
    tokens.expect(TokenKind::RightParen);
    return arguments;
}

Argument* Grammar::parseArgument() {
    auto* argument = open<Argument>();
    if (atIdentifier() && (tokens.kind(1) == TokenKind::Colon || !atExpression() ||
                           isStrandedKeyword(tokens.kind(), tokens.kind(1)))) {
        argument->name = parseIdentifier();
        tokens.expect(TokenKind::Colon);
    } else {
        argument->spread = tokens.accept(TokenKind::Ellipsis);
    }
    argument->value = parseExpression();
    return closeOperation(argument);
}

} // namespace howdah::syntax
