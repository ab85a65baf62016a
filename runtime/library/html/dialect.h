// What the flags and the charset of a call of an HTML function make of each character.
#pragma once

#include "runtime/library/builtin.h"
#include "runtime/library/encoding/utf8.h"
#include "runtime/library/unicode/tables.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace howdah::runtime::html {

constexpr int64_t convertsSingleQuotes = 1;
constexpr int64_t convertsDoubleQuotes = 2;
constexpr int64_t ignoresInvalidBytes = 4;
constexpr int64_t substitutesInvalidBytes = 8;
constexpr int64_t documentMask = 48;
constexpr int64_t substitutesDisallowed = 128;

enum class Document : uint8_t { Html4 = 0, Xml = 16, Xhtml = 32, Html5 = 48 };

/// One character and zero, or the two that some entities stand for.
using Codes = std::array<char32_t, 2>;

/// An East Asian charset, of which only the shape of a valid sequence is known.
struct WideCharset;

struct Dialect {
    int64_t flags = 0;
    bool usesAllEntities = false;
    /// Both are null for UTF-8.
    const Charset* charset = nullptr;
    const WideCharset* wideCharset = nullptr;

    bool has(int64_t flag) const { return (flags & flag) != 0; }
    Document document() const { return static_cast<Document>(flags & documentMask); }
    bool isUtf8() const { return charset == nullptr && wideCharset == nullptr; }
    bool writesAll() const {
        return usesAllEntities && document() != Document::Xml && wideCharset == nullptr;
    }
    std::string_view replacement() const { return isUtf8() ? "\uFFFD" : "&#xFFFD;"; }

    bool leavesQuote(char32_t code) const;
    /// Whether the document may hold the character, and a numeric reference to it.
    bool allows(char32_t code) const;
    bool allowsNumber(char32_t code) const;

    Character read(std::string_view text, size_t at) const;
    /// False if the charset lacks the characters.
    bool write(StringBuilder& text, Codes codes) const;

    std::span<const Entity> entitiesByCode() const;
    /// Empty if the characters are written as they are.
    std::string_view nameOf(Codes codes) const;
    std::optional<Codes> codesOf(std::string_view name, bool searchesAll) const;
};

/// From the flags and the charset, which are the second and third arguments.
Dialect dialectOf(Arguments arguments, bool usesAllEntities);

} // namespace howdah::runtime::html
