// Parses modifiers, and rejects the combinations that PHP rejects while parsing.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/token.h"

#include <array>
#include <cstddef>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace howdah::syntax {
namespace {

Visibility visibilityOfToken(TokenKind kind) {
    switch (kind) {
    case TokenKind::Public:
    case TokenKind::PublicSet:
        return Visibility::Public;
    case TokenKind::Protected:
    case TokenKind::ProtectedSet:
        return Visibility::Protected;
    case TokenKind::Private:
    case TokenKind::PrivateSet:
        return Visibility::Private;
    default:
        return Visibility::None;
    }
}

bool isAllowedOn(TokenKind modifier, ModifierTarget target) {
    switch (modifier) {
    case TokenKind::Final:
        return true;
    case TokenKind::Public:
    case TokenKind::Protected:
    case TokenKind::Private:
        return target != ModifierTarget::Hook;
    case TokenKind::Abstract:
    case TokenKind::Static:
        return target == ModifierTarget::Method || target == ModifierTarget::Property;
    default:
        return target == ModifierTarget::Property || target == ModifierTarget::Parameter;
    }
}

std::string_view describeTarget(ModifierTarget target) {
    constexpr auto names = std::to_array<std::string_view>(
        {"method", "property", "class constant", "parameter", "property hook"});
    return names[static_cast<size_t>(target)];
}

bool& flagOfToken(Modifiers& modifiers, TokenKind kind) {
    switch (kind) {
    case TokenKind::Static:
        return modifiers.isStatic;
    case TokenKind::Abstract:
        return modifiers.isAbstract;
    case TokenKind::Final:
        return modifiers.isFinal;
    default:
        return modifiers.isReadonly;
    }
}

// Returns the error, or nothing. `subject` is what the modifiers are on.
std::string addModifier(Modifiers& modifiers, TokenKind kind, std::string_view subject) {
    if (const Visibility visibility = visibilityOfToken(kind); visibility != Visibility::None) {
        Visibility& slot = isKeyword(kind) ? modifiers.visibility : modifiers.setVisibility;
        const bool isRepeated = std::exchange(slot, visibility) != Visibility::None;
        return isRepeated ? "Multiple access type modifiers are not allowed" : "";
    }
    if (std::exchange(flagOfToken(modifiers, kind), true)) {
        return fmt::format("Multiple {} modifiers are not allowed", spelling(kind));
    }
    if (modifiers.isAbstract && modifiers.isFinal) {
        return fmt::format("Cannot use the final modifier on an abstract {}", subject);
    }
    return "";
}

} // namespace

bool Grammar::atModifier() const {
    return visibilityOfToken(tokens.kind()) != Visibility::None || tokens.at(TokenKind::Static) ||
           tokens.at(TokenKind::Abstract) || tokens.at(TokenKind::Final) ||
           tokens.at(TokenKind::Readonly);
}

std::vector<Token> Grammar::parseModifierTokens() {
    std::vector<Token> written;
    while (atModifier()) {
        written.push_back(tokens.advance());
    }
    return written;
}

Modifiers Grammar::modifiersFor(ModifierTarget target, const std::vector<Token>& written) {
    Modifiers modifiers;
    for (const Token& token : written) {
        std::string error = isAllowedOn(token.kind, target)
                                ? addModifier(modifiers, token.kind, describeTarget(target))
                                : fmt::format("Cannot use the {} modifier on a {}",
                                              spelling(token.kind), describeTarget(target));
        if (!error.empty()) {
            tokens.report(PhpLevel::FatalError, tokens.span(token), tokens.line(),
                          std::move(error));
        }
    }
    return modifiers;
}

Modifiers Grammar::parseClassModifiers(bool isAnonymous) {
    Modifiers modifiers;
    while (tokens.at(TokenKind::Abstract) || tokens.at(TokenKind::Final) ||
           tokens.at(TokenKind::Readonly)) {
        const TokenKind kind = tokens.kind();
        std::string error =
            isAnonymous && kind != TokenKind::Readonly
                ? fmt::format("Cannot use the {} modifier on an anonymous class", spelling(kind))
                : addModifier(modifiers, kind, "class");
        if (!error.empty()) {
            tokens.report(PhpLevel::FatalError, tokens.span(tokens.current()), tokens.line(),
                          std::move(error));
        }
        tokens.advance();
    }
    if (modifiers.any() && !isAnonymous && !tokens.at(TokenKind::Class)) {
        tokens.unexpected(R"("abstract" or "final" or "readonly" or "class")");
    }
    return modifiers;
}

} // namespace howdah::syntax
