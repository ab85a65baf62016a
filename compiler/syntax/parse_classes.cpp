// Parses classes, interfaces, traits and enums, and their members.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/token_stream.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

ClassKind classKindOfKeyword(TokenKind keyword) {
    switch (keyword) {
    case TokenKind::Interface:
        return ClassKind::Interface;
    case TokenKind::Trait:
        return ClassKind::Trait;
    case TokenKind::Enum:
        return ClassKind::Enum;
    default:
        return ClassKind::Class;
    }
}

} // namespace

bool Grammar::atClassDeclaration() const {
    return tokens.at(TokenKind::Class) || classKindOfKeyword(tokens.kind()) != ClassKind::Class ||
           tokens.at(TokenKind::Abstract) || tokens.at(TokenKind::Final) ||
           (tokens.at(TokenKind::Readonly) && tokens.kind(1) != TokenKind::LeftParen);
}

Class* Grammar::parseClass(uint32_t begin, std::vector<Attribute*> attributes) {
    auto* declaration = openAt<Class>(begin);
    declaration->attributes = std::move(attributes);
    declaration->modifiers = parseClassModifiers(false);
    declaration->line = tokens.line();
    const ClassKind kind = classKindOfKeyword(tokens.advance().kind);
    declaration->classKind = kind;
    declaration->nameSpan = tokens.span(tokens.current());
    declaration->name = tokens.text(tokens.expect(TokenKind::Identifier));
    if (kind == ClassKind::Enum && tokens.accept(TokenKind::Colon)) {
        declaration->backingType = parseType(true);
    }
    parseClassBody(*declaration);
    return declaration;
}

Class* Grammar::parseAnonymousClass(Arguments& arguments) {
    auto* declaration = open<Class>();
    declaration->isAnonymous = true;
    declaration->attributes = parseAttributes();
    declaration->modifiers = parseClassModifiers(true);
    declaration->line = tokens.line();
    declaration->nameSpan = tokens.span(tokens.expect(TokenKind::Class));
    if (tokens.at(TokenKind::LeftParen)) {
        arguments = parseArguments();
    }
    parseClassBody(*declaration);
    return declaration;
}

// From `extends` to the closing brace.
void Grammar::parseClassBody(Class& declaration) {
    const ClassKind kind = declaration.classKind;
    if (kind == ClassKind::Class && tokens.accept(TokenKind::Extends)) {
        declaration.parent = parseClassName();
    }
    if (kind != ClassKind::Trait &&
        tokens.accept(kind == ClassKind::Interface ? TokenKind::Extends : TokenKind::Implements)) {
        declaration.interfaces = parseClassNames();
    }
    tokens.expect(TokenKind::LeftBrace);
    while (!tokens.at(TokenKind::RightBrace) && !tokens.at(TokenKind::End)) {
        const size_t start = tokens.position();
        try {
            parseClassMember(declaration);
        } catch (const SyntaxError&) {
            tokens.recover(start);
        }
    }
    declaration.endLine = tokens.line();
    leafLine = declaration.line;
    tokens.expect(TokenKind::RightBrace);
    close(&declaration);
}

void Grammar::parseClassMember(Class& declaration) {
    if (tokens.at(TokenKind::Use)) {
        declaration.members.push_back(parseTraitUse());
        return;
    }
    const uint32_t begin = tokens.current().begin;
    std::vector<Attribute*> attributes = parseAttributes();
    if (tokens.at(TokenKind::Case)) {
        declaration.members.push_back(parseEnumCase(std::move(attributes)));
        return;
    }
    if (tokens.accept(TokenKind::Var)) {
        parseProperties(declaration, attributes, {.visibility = Visibility::Public});
        return;
    }
    const std::vector<Token> written = parseModifierTokens();
    if (tokens.at(TokenKind::Function)) {
        declaration.members.push_back(parseMethod(begin, std::move(attributes),
                                                  modifiersFor(ModifierTarget::Method, written)));
    } else if (tokens.at(TokenKind::Const)) {
        parseClassConstants(declaration, attributes,
                            modifiersFor(ModifierTarget::Constant, written));
    } else if (!written.empty()) {
        parseProperties(declaration, attributes, modifiersFor(ModifierTarget::Property, written));
    } else {
        tokens.unexpected(R"("function")");
    }
}

Function* Grammar::parseMethod(uint32_t begin, std::vector<Attribute*> attributes,
                               Modifiers modifiers) {
    Function* method = openFunction(FunctionKind::Method, begin, std::move(attributes));
    tokens.advance();
    method->modifiers = modifiers;
    method->returnsReference = acceptAmpersand();
    method->nameSpan = tokens.span(tokens.current());
    method->name = parseIdentifier();
    parseParameters(*method);
    parseReturnType(*method);
    if (tokens.at(TokenKind::LeftBrace)) {
        method->body = parseBlock();
    } else {
        tokens.expect(TokenKind::Semicolon, R"(";" or "{")");
    }
    return closeFunction(method);
}

void Grammar::parseProperties(Class& declaration, const std::vector<Attribute*>& attributes,
                              Modifiers modifiers) {
    Type* type = atType() ? parseType(false) : nullptr;
    bool continuesGroup = false;
    do {
        auto* property = open<PropertyDeclaration>();
        property->nameSpan = property->span;
        property->name = variableName(tokens.expect(TokenKind::Variable));
        property->attributes = attributes;
        property->modifiers = modifiers;
        property->type = type;
        property->continuesGroup = std::exchange(continuesGroup, true);
        if (tokens.accept(TokenKind::Assign)) {
            property->defaultValue = parseExpression();
        }
        property->hasHookList = !property->continuesGroup && tokens.at(TokenKind::LeftBrace);
        if (property->hasHookList) {
            property->hooks = parseHooks();
        }
        declaration.members.push_back(close(property));
        if (property->hasHookList) {
            return;
        }
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, R"("," or ";")");
}

void Grammar::parseClassConstants(Class& declaration, const std::vector<Attribute*>& attributes,
                                  Modifiers modifiers) {
    tokens.advance();
    const bool isTyped =
        (atType() || tokens.at(TokenKind::Static)) && tokens.kind(1) != TokenKind::Assign;
    Type* type = isTyped ? parseType(true) : nullptr;
    bool continuesGroup = false;
    do {
        ConstantDeclaration* constant = parseConstant(true);
        constant->attributes = attributes;
        constant->modifiers = modifiers;
        constant->type = type;
        constant->continuesGroup = std::exchange(continuesGroup, true);
        declaration.members.push_back(constant);
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, R"("," or ";")");
}

EnumCase* Grammar::parseEnumCase(std::vector<Attribute*> attributes) {
    auto* enumCase = open<EnumCase>();
    tokens.advance();
    enumCase->attributes = std::move(attributes);
    enumCase->nameSpan = tokens.span(tokens.current());
    enumCase->name = parseIdentifier();
    if (tokens.accept(TokenKind::Assign)) {
        enumCase->value = parseExpression();
    }
    tokens.expect(TokenKind::Semicolon);
    return close(enumCase);
}

std::vector<Function*> Grammar::parseHooks() {
    const Nesting level(*this);
    std::vector<Function*> hooks;
    tokens.advance();
    while (!tokens.accept(TokenKind::RightBrace)) {
        hooks.push_back(parseHook());
    }
    return hooks;
}

Function* Grammar::parseHook() {
    const uint32_t begin = tokens.current().begin;
    std::vector<Attribute*> attributes = parseAttributes();
    const Modifiers modifiers = modifiersFor(ModifierTarget::Hook, parseModifierTokens());
    const bool returnsReference = acceptAmpersand();
    Function* hook = openFunction(FunctionKind::Hook, begin, std::move(attributes));
    hook->modifiers = modifiers;
    hook->returnsReference = returnsReference;
    hook->name = tokens.text(tokens.expect(TokenKind::Identifier));
    hook->hasParameterList = tokens.at(TokenKind::LeftParen);
    if (hook->hasParameterList) {
        parseParameters(*hook);
    }
    if (tokens.at(TokenKind::LeftBrace)) {
        hook->body = parseBlock();
    } else if (tokens.at(TokenKind::DoubleArrow)) {
        parseShortBody(*hook);
        tokens.expect(TokenKind::Semicolon, "");
    } else {
        tokens.expect(TokenKind::Semicolon, R"("=>" or ";" or "{")");
    }
    return closeFunction(hook);
}

TraitUse* Grammar::parseTraitUse() {
    auto* use = open<TraitUse>();
    tokens.advance();
    use->traits = parseClassNames();
    if (tokens.accept(TokenKind::Semicolon)) {
        return close(use);
    }
    tokens.expect(TokenKind::LeftBrace, R"("," or ";" or "{")");
    while (!tokens.accept(TokenKind::RightBrace)) {
        use->adaptations.push_back(parseTraitAdaptation());
        tokens.expect(TokenKind::Semicolon);
    }
    return close(use);
}

TraitAdaptation* Grammar::parseTraitAdaptation() {
    auto* adaptation = open<TraitAdaptation>();
    if (!atName() && !atIdentifier()) {
        tokens.unexpected();
    }
    if (atName() ? tokens.kind(1) != TokenKind::As
                 : tokens.at(TokenKind::Static) && tokens.kind(1) == TokenKind::DoubleColon) {
        adaptation->trait = parseName();
        tokens.expect(TokenKind::DoubleColon);
    }
    adaptation->method = parseIdentifier();
    if (adaptation->trait != nullptr && tokens.accept(TokenKind::Insteadof)) {
        adaptation->insteadOf = parseClassNames();
        return close(adaptation);
    }
    tokens.expect(TokenKind::As);
    const bool hasModifier = atModifier();
    if (hasModifier) {
        adaptation->modifiers = modifiersFor(ModifierTarget::Method, {tokens.advance()});
    }
    if (!hasModifier || atIdentifier()) {
        adaptation->alias = parseIdentifier();
    }
    return close(adaptation);
}

} // namespace howdah::syntax
