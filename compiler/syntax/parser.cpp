// The parser's entry point, its limits, and names.
#include "compiler/syntax/parser.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/limits.h"
#include "compiler/syntax/source.h"
#include "compiler/syntax/span.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/token_stream.h"

#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

void checkListLength(const Node& node, TokenStream& tokens) {
    size_t length = 0;
    forEachChild(node, [&](const Node& child) {
        length += child.is<Argument>() || child.is<Parameter>() || child.is<Type>() ? 1 : 0;
    });
    if (length > maximumListLength) {
        tokens.refuse(node.span,
                      fmt::format("This list has more than {} arguments, parameters or types, "
                                  "which is Howdah's limit",
                                  maximumListLength));
    }
}

// The parser builds chains in a loop, so only this walk, which does not recurse, sees their height.
void checkSize(const File& root, TokenStream& tokens) {
    std::vector<std::pair<const Node*, uint32_t>> pending{{&root, 0}};
    while (!pending.empty()) {
        const Node* node = pending.back().first;
        const uint32_t depth = pending.back().second;
        pending.pop_back();
        if (depth > maximumTreeHeight) {
            tokens.refuse(node->span,
                          fmt::format("This expression chains more than {} operations, which is "
                                      "Howdah's limit; split it into several statements",
                                      maximumTreeHeight));
        }
        checkListLength(*node, tokens);
        forEachChild(*node, [&](const Node& child) { pending.emplace_back(&child, depth + 1); });
    }
}

} // namespace

Ast parse(const SourceSet& sources, uint32_t file, Diagnostics& diagnostics) {
    const SourceFile& source = sources.file(file);
    Ast ast(file);
    if (source.text().size() > maximumSourceBytes) {
        diagnostics.refuse(Span{file, 0, 0}, 1,
                           fmt::format("This file is larger than {} MB, which is Howdah's limit",
                                       maximumSourceBytes >> 20));
        return ast;
    }
    ast.root().span.end = static_cast<uint32_t>(source.text().size());
    ast.root().line = source.lineCount();
    if (file == 0 && !source.text().empty() && source.text().find("<?") == std::string::npos) {
        diagnostics.report(PhpLevel::None, Span{file, 0, 0}, 1,
                           "This file has no <?php tag, so all of it is printed as text");
    }
    TokenStream tokens(source, file, diagnostics);
    try {
        Grammar(tokens, ast).parseFile();
        checkSize(ast.root(), tokens);
    } catch (const ParseAbandoned&) {
        ast.root().statements.clear();
    }
    return ast;
}

Grammar::Nesting::Nesting(Grammar& owner) : grammar(owner) {
    if (grammar.nesting == maximumNesting) {
        grammar.tokens.refuse(
            grammar.tokens.span(grammar.tokens.current()),
            fmt::format("This code is nested more than {} levels deep, which is Howdah's limit",
                        maximumNesting));
    }
    ++grammar.nesting;
}

void Grammar::parseFile() {
    tokens.start();
    parseStatements(ast.root().statements, StatementLevel::Top, {});
}

bool Grammar::atName() const {
    return tokens.kind() >= TokenKind::Identifier && tokens.kind() <= TokenKind::RelativeName;
}

// Members and named arguments may be called by keywords.
bool Grammar::atIdentifier() const {
    return tokens.at(TokenKind::Identifier) ||
           (isKeyword(tokens.kind()) && !tokens.at(TokenKind::HaltCompiler));
}

bool Grammar::acceptAmpersand() {
    return tokens.accept(TokenKind::Ampersand) || tokens.accept(TokenKind::ReferenceAmpersand);
}

std::string Grammar::parseIdentifier() {
    if (!atIdentifier()) {
        tokens.unexpected();
    }
    if (tokens.text(tokens.current()) == "<?=") {
        tokens.report(PhpLevel::ParseError, tokens.span(tokens.current()), tokens.line(),
                      R"(Cannot use "<?=" as an identifier)");
    }
    return std::string(tokens.text(tokens.advance()));
}

// Takes any token as a name: the caller has checked it.
Name* Grammar::parseName() {
    auto* name = open<Name>();
    const Token token = tokens.advance();
    std::string_view text = tokens.text(token);
    if (token.kind == TokenKind::QualifiedName) {
        name->form = NameForm::Qualified;
    } else if (token.kind == TokenKind::FullyQualifiedName ||
               token.kind == TokenKind::RelativeName) {
        name->form =
            token.kind == TokenKind::RelativeName ? NameForm::Relative : NameForm::FullyQualified;
        text.remove_prefix(text.find('\\') + 1);
    }
    name->text = token.kind == TokenKind::Static ? "static" : text;
    return closeLeaf(name);
}

Name* Grammar::parseClassName() {
    if (!atName() && !tokens.at(TokenKind::Static)) {
        tokens.unexpected();
    }
    return parseName();
}

std::vector<Name*> Grammar::parseClassNames() {
    std::vector<Name*> names;
    do {
        names.push_back(parseClassName());
    } while (tokens.accept(TokenKind::Comma));
    return names;
}

Name* Grammar::globalName(const Token& token, std::string text) {
    auto* name = ast.make<Name>(tokens.span(token), tokens.lineAt(token.begin));
    name->text = std::move(text);
    name->form = NameForm::FullyQualified;
    return name;
}

std::string Grammar::variableName(const Token& token) const {
    return std::string(tokens.text(token).substr(1));
}

} // namespace howdah::syntax
