// Parses functions and closures, with their parameters, types and attributes.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace howdah::syntax {

// A function's line is that of the current token, its keyword, and not that of its attributes.
Function* Grammar::openFunction(FunctionKind kind, uint32_t begin,
                                std::vector<Attribute*> attributes) {
    auto* function = open<Function>();
    function->nameSpan = function->span;
    function->span.begin = begin;
    function->functionKind = kind;
    function->attributes = std::move(attributes);
    return function;
}

Function* Grammar::closeFunction(Function* function) {
    function->endLine = tokens.lineAt(tokens.previous().begin);
    leafLine = function->endLine;
    return close(function);
}

Function* Grammar::parseFunction(uint32_t begin, std::vector<Attribute*> attributes) {
    Function* function = openFunction(FunctionKind::Function, begin, std::move(attributes));
    tokens.advance();
    function->returnsReference = acceptAmpersand();
    if (!tokens.at(TokenKind::Identifier) && !tokens.at(TokenKind::Readonly)) {
        tokens.unexpected(R"("(")");
    }
    function->nameSpan = tokens.span(tokens.current());
    function->name = parseIdentifier();
    parseParameters(*function);
    parseReturnType(*function);
    function->body = parseBlock();
    return closeFunction(function);
}

Expression* Grammar::parseClosure(uint32_t begin, std::vector<Attribute*> attributes) {
    const bool isStatic = tokens.accept(TokenKind::Static);
    const bool isArrow = tokens.at(TokenKind::Fn);
    if (!isArrow && !tokens.at(TokenKind::Function)) {
        tokens.unexpected(isStatic ? R"("function" or "fn")"
                                   : R"("function" or "fn" or "static" or "#[")");
    }
    Function* function = openFunction(isArrow ? FunctionKind::Arrow : FunctionKind::Closure, begin,
                                      std::move(attributes));
    tokens.advance();
    function->modifiers.isStatic = isStatic;
    function->returnsReference = acceptAmpersand();
    parseParameters(*function);
    if (!isArrow && tokens.accept(TokenKind::Use)) {
        parseCaptures(*function);
    }
    parseReturnType(*function);
    if (isArrow) {
        parseShortBody(*function);
    } else {
        function->body = parseBlock();
    }
    auto* closure = openAt<Closure>(begin);
    closure->function = closeFunction(function);
    closure->line = function->line;
    return closure;
}

void Grammar::parseCaptures(Function& function) {
    const auto atCapture = [&] {
        return tokens.at(TokenKind::Variable) || tokens.at(TokenKind::ReferenceAmpersand) ||
               tokens.at(TokenKind::Ampersand);
    };
    tokens.expect(TokenKind::LeftParen);
    if (!atCapture()) {
        tokens.unexpected(R"(variable or "&" or token "&")");
    }
    do {
        auto* capture = open<Capture>();
        capture->byReference = acceptAmpersand();
        capture->name = variableName(tokens.expect(TokenKind::Variable));
        function.captures.push_back(close(capture));
    } while (tokens.accept(TokenKind::Comma) && atCapture());
    tokens.expect(TokenKind::RightParen);
}

void Grammar::parseParameters(Function& function) {
    tokens.expect(TokenKind::LeftParen);
    while (!tokens.at(TokenKind::RightParen)) {
        function.parameters.push_back(parseParameter());
        if (!tokens.accept(TokenKind::Comma)) {
            break;
        }
    }
    tokens.expect(TokenKind::RightParen);
}

Parameter* Grammar::parseParameter() {
    auto* parameter = open<Parameter>();
    parameter->attributes = parseAttributes();
    parameter->modifiers = modifiersFor(ModifierTarget::Parameter, parseModifierTokens());
    parameter->line = tokens.line();
    if (atType()) {
        parameter->type = parseType(false);
    }
    parameter->byReference = tokens.accept(TokenKind::ReferenceAmpersand);
    parameter->variadic = tokens.accept(TokenKind::Ellipsis);
    parameter->nameSpan = tokens.span(tokens.current());
    parameter->name = variableName(tokens.expect(TokenKind::Variable));
    if (tokens.accept(TokenKind::Assign)) {
        parameter->defaultValue = parseExpression();
    }
    parameter->hasHookList = tokens.at(TokenKind::LeftBrace);
    if (parameter->hasHookList) {
        parameter->hooks = parseHooks();
    }
    return close(parameter);
}

void Grammar::parseReturnType(Function& function) {
    if (tokens.accept(TokenKind::Colon)) {
        function.returnType = parseType(true);
    }
}

void Grammar::parseShortBody(Function& function) {
    tokens.expect(TokenKind::DoubleArrow);
    auto* result = open<Return>();
    result->value = parseExpression();
    closeOperation(result);
    function.body = ast.make<Block>(result->span, result->line);
    function.body->statements.push_back(result);
    function.hasShortBody = true;
}

std::vector<Attribute*> Grammar::parseAttributes() {
    std::vector<Attribute*> attributes;
    while (tokens.accept(TokenKind::AttributeStart)) {
        bool startsGroup = true;
        do {
            auto* attribute = open<Attribute>();
            attribute->startsGroup = std::exchange(startsGroup, false);
            attribute->name = parseClassName();
            if (tokens.at(TokenKind::LeftParen)) {
                attribute->arguments = parseArguments();
            }
            attributes.push_back(close(attribute));
        } while (tokens.accept(TokenKind::Comma) && (atName() || tokens.at(TokenKind::Static)));
        tokens.expect(TokenKind::RightBracket);
    }
    return attributes;
}

bool Grammar::atType() const {
    return atName() || tokens.at(TokenKind::Question) || tokens.at(TokenKind::LeftParen) ||
           tokens.at(TokenKind::Array) || tokens.at(TokenKind::Callable);
}

Type* Grammar::parseType(bool allowsStatic) {
    if (tokens.at(TokenKind::Question)) {
        auto* nullable = open<Type>();
        tokens.advance();
        nullable->form = TypeForm::Nullable;
        nullable->members.push_back(parseNamedType(allowsStatic));
        return close(nullable);
    }
    const uint32_t begin = tokens.current().begin;
    Type* first = parseUnionMember(allowsStatic);
    if (first->form == TypeForm::Named && !tokens.at(TokenKind::Bar)) {
        return tokens.at(TokenKind::Ampersand) ? parseIntersection(first, allowsStatic) : first;
    }
    auto* alternatives = openAt<Type>(begin);
    alternatives->form = TypeForm::Union;
    alternatives->members.push_back(first);
    do {
        tokens.expect(TokenKind::Bar);
        alternatives->members.push_back(parseUnionMember(allowsStatic));
    } while (tokens.at(TokenKind::Bar));
    return close(alternatives);
}

Type* Grammar::parseNamedType(bool allowsStatic) {
    if (!atName() && !tokens.at(TokenKind::Array) && !tokens.at(TokenKind::Callable) &&
        !(allowsStatic && tokens.at(TokenKind::Static))) {
        tokens.unexpected();
    }
    auto* type = open<Type>();
    type->name = parseName();
    return type;
}

Type* Grammar::parseIntersection(Type* first, bool allowsStatic) {
    auto* intersection = openAt<Type>(first->span.begin);
    intersection->form = TypeForm::Intersection;
    intersection->members.push_back(first);
    do {
        tokens.expect(TokenKind::Ampersand, R"(token "&")");
        intersection->members.push_back(parseNamedType(allowsStatic));
    } while (tokens.at(TokenKind::Ampersand));
    return close(intersection);
}

Type* Grammar::parseUnionMember(bool allowsStatic) {
    if (!tokens.accept(TokenKind::LeftParen)) {
        return parseNamedType(allowsStatic);
    }
    Type* intersection = parseIntersection(parseNamedType(allowsStatic), allowsStatic);
    tokens.expect(TokenKind::RightParen, "token \"&\" or \")\"");
    return intersection;
}

} // namespace howdah::syntax
