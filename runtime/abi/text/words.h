// The vocabulary that the printer and the parser of declaration text share.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/layout.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace howdah::abi::text {

constexpr uint32_t formatVersion = 1;

struct FlagWord {
    std::string_view word;
    uint32_t bits;
};

constexpr auto modifierWords = std::to_array<FlagWord>({
    {"abstract", modifier::isAbstract},
    {"final", modifier::isFinal},
    {"protected", modifier::isProtected},
    {"private", modifier::isPrivate},
    {"public_set", modifier::publicSet},
    {"protected_set", modifier::protectedSet},
    {"private_set", modifier::privateSet},
    {"static", modifier::isStatic},
    {"readonly", modifier::isReadonly},
    {"virtual", modifier::isVirtual},
    {"promoted", modifier::isPromoted},
    {"anonymous", modifier::isAnonymous},
    {"returns_reference", modifier::returnsReference},
    {"strict_types", modifier::strictTypes},
    {"generator", modifier::isGenerator},
    {"uses_this", modifier::usesThis},
    {"tentative", modifier::tentativeReturn},
    {"pure", modifier::isPure},
});

/// In the order in which PHP's messages list them.
constexpr auto typeWords = std::to_array<FlagWord>({
    {"mixed", TypeDeclaration::mixed},
    {"static", TypeDeclaration::staticClass},
    {"callable", TypeDeclaration::callable},
    {"iterable", TypeDeclaration::iterable},
    {"object", bit(Tag::Object)},
    {"array", bit(Tag::Array)},
    {"string", bit(Tag::String)},
    {"int", bit(Tag::Int)},
    {"float", bit(Tag::Float)},
    {"resource", bit(Tag::Resource)},
    {"bool", bit(Tag::Bool)},
    {"false", TypeDeclaration::onlyFalse},
    {"true", TypeDeclaration::onlyTrue},
    {"void", TypeDeclaration::voidType},
    {"never", TypeDeclaration::never},
    {"null", bit(Tag::Null)},
});

/// By FunctionDeclaration::Kind and ClassDeclaration::Kind.
constexpr auto functionKindWords = std::to_array<std::string_view>(
    {"script", "function", "method", "closure", "initializer", "generator_body"});
constexpr auto classKindWords =
    std::to_array<std::string_view>({"class", "interface", "trait", "enum"});

constexpr bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

constexpr bool startsName(char byte) {
    const bool isLetter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
    return isLetter || byte == '_' || byte == '\\';
}

constexpr bool continuesName(char byte) {
    return startsName(byte) || isDigit(byte);
}

} // namespace howdah::abi::text
