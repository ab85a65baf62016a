// Parses namespaces, imports, constants and the other statements that declare something.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/limits.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/token_stream.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

bool isImportedName(TokenKind kind) {
    return kind == TokenKind::Identifier || kind == TokenKind::QualifiedName;
}

// Attributes may begin a closure as well as a declaration.
bool attributesPrecedeClosure(const TokenStream& tokens) {
    size_t ahead = 0;
    for (int depth = 0; depth > 0 || tokens.kind(ahead) == TokenKind::AttributeStart; ++ahead) {
        // Each level would look ahead to the end, and the nesting is refused either way.
        if (tokens.kind(ahead) == TokenKind::End || depth > int{4 * maximumNesting}) {
            return false;
        }
        depth += bracketDepthChange(tokens.kind(ahead));
    }
    if (tokens.kind(ahead) == TokenKind::Function) {
        const size_t name = tokens.kind(ahead + 1) == TokenKind::Ampersand ? ahead + 2 : ahead + 1;
        return tokens.kind(name) == TokenKind::LeftParen;
    }
    return tokens.kind(ahead) == TokenKind::Fn || tokens.kind(ahead) == TokenKind::Static;
}

} // namespace

// Null when the current token begins no declaration.
Statement* Grammar::parseDeclarationStatement(StatementLevel level) {
    const bool isTop = level == StatementLevel::Top;
    if (isTop && tokens.at(TokenKind::Namespace)) {
        return parseNamespace();
    }
    if (isTop && tokens.at(TokenKind::Use)) {
        return parseUse();
    }
    if (tokens.at(TokenKind::HaltCompiler)) {
        return parseHaltCompiler(level);
    }
    if (attributesPrecedeClosure(tokens)) {
        return nullptr;
    }
    const uint32_t begin = tokens.current().begin;
    std::vector<Attribute*> attributes = parseAttributes();
    if (isTop && tokens.at(TokenKind::Const)) {
        return parseConstants(begin, attributes);
    }
    if (tokens.at(TokenKind::Function)) {
        auto* statement = openAt<FunctionStatement>(begin);
        statement->function = parseFunction(begin, std::move(attributes));
        statement->line = statement->function->line;
        return close(statement);
    }
    if (atClassDeclaration()) {
        auto* statement = openAt<ClassStatement>(begin);
        statement->declaration = parseClass(begin, std::move(attributes));
        statement->line = statement->declaration->line;
        return close(statement);
    }
    if (!attributes.empty()) {
        tokens.unexpected();
    }
    return nullptr;
}

Statement* Grammar::parseNamespace() {
    auto* statement = open<Namespace>();
    tokens.advance();
    if (atIdentifier() || tokens.at(TokenKind::QualifiedName)) {
        statement->name = tokens.text(tokens.advance());
        if (tokens.accept(TokenKind::Semicolon)) {
            return close(statement);
        }
    }
    statement->body = parseBlock(StatementLevel::Top);
    return close(statement);
}

ImportKind Grammar::parseImportKind() {
    if (tokens.accept(TokenKind::Function)) {
        return ImportKind::Function;
    }
    return tokens.accept(TokenKind::Const) ? ImportKind::Constant : ImportKind::Class;
}

Statement* Grammar::parseUse() {
    auto* use = open<Use>();
    tokens.advance();
    const ImportKind kind = parseImportKind();
    do {
        if (!isImportedName(tokens.kind()) && !tokens.at(TokenKind::FullyQualifiedName)) {
            const bool kindMayFollow = kind == ImportKind::Class && use->imports.empty();
            tokens.unexpected(
                kindMayFollow ? "" : "identifier or fully qualified name or namespaced name");
        }
        if (use->imports.empty() && tokens.kind(1) == TokenKind::Backslash) {
            parseImportGroup(*use, parseName()->text + '\\', kind);
            tokens.expect(TokenKind::Semicolon);
            return close(use);
        }
        use->imports.push_back(parseImport("", kind));
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, R"("," or ";")");
    return close(use);
}

// A group without a kind of its own may mix classes, functions and constants.
void Grammar::parseImportGroup(Use& use, const std::string& prefix, ImportKind kind) {
    const bool isMixed = kind == ImportKind::Class;
    const auto atEntry = [&] {
        return isImportedName(tokens.kind()) ||
               (isMixed && (tokens.at(TokenKind::Function) || tokens.at(TokenKind::Const)));
    };
    tokens.advance();
    tokens.expect(TokenKind::LeftBrace);
    if (isMixed && !atEntry()) {
        tokens.unexpected(R"(identifier or namespaced name or "function" or "const")");
    }
    do {
        const ImportKind entryKind = isMixed ? parseImportKind() : kind;
        if (!isImportedName(tokens.kind())) {
            tokens.unexpected("identifier or namespaced name");
        }
        use.imports.push_back(parseImport(prefix, entryKind));
    } while (tokens.accept(TokenKind::Comma) && atEntry());
    tokens.expect(TokenKind::RightBrace);
}

Import* Grammar::parseImport(const std::string& prefix, ImportKind kind) {
    auto* entry = open<Import>();
    entry->importKind = kind;
    entry->name = prefix + parseName()->text;
    if (tokens.accept(TokenKind::As)) {
        entry->alias = tokens.text(tokens.expect(TokenKind::Identifier));
    }
    return close(entry);
}

Statement* Grammar::parseConstants(uint32_t begin, const std::vector<Attribute*>& attributes) {
    auto* statement = openAt<ConstantStatement>(begin);
    tokens.advance();
    do {
        ConstantDeclaration* constant = parseConstant(false);
        constant->attributes = attributes;
        constant->continuesGroup = !statement->constants.empty();
        statement->constants.push_back(constant);
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::Semicolon, R"("," or ";")");
    statement->line = statement->constants.front()->line;
    return close(statement);
}

ConstantDeclaration* Grammar::parseConstant(bool allowsKeywords) {
    auto* constant = open<ConstantDeclaration>();
    constant->nameSpan = constant->span;
    if (!allowsKeywords && !tokens.at(TokenKind::Identifier)) {
        tokens.unexpected("identifier");
    }
    constant->name = parseIdentifier();
    tokens.expect(TokenKind::Assign);
    constant->value = parseExpression();
    return close(constant);
}

Statement* Grammar::parseDeclare() {
    auto* statement = open<Declare>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    do {
        statement->directives.push_back(parseConstant(false));
    } while (tokens.accept(TokenKind::Comma));
    tokens.expect(TokenKind::RightParen, "\",\" or \")\"");
    if (!tokens.accept(TokenKind::Semicolon)) {
        statement->body = parseLoopBody(TokenKind::Enddeclare);
    }
    return close(statement);
}

Statement* Grammar::parseHaltCompiler(StatementLevel level) {
    auto* statement = open<HaltCompiler>();
    tokens.advance();
    tokens.expect(TokenKind::LeftParen);
    tokens.expect(TokenKind::RightParen);
    statement->offset = tokens.expect(TokenKind::Semicolon).end;
    close(statement);
    if (level != StatementLevel::Top) {
        tokens.report(PhpLevel::FatalError, statement->span, statement->line,
                      "__HALT_COMPILER() can only be used from the outermost scope");
    }
    return statement;
}

} // namespace howdah::syntax
