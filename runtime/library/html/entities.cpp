// Writing and reading HTML's character references.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/encoding/utf8.h"
#include "runtime/library/html/dialect.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/tables.h"

#include <charconv>

namespace howdah::runtime {
namespace {

using namespace html;

constexpr ByteSet isMarkupByte("&<>\"'");

struct CharacterReference {
    Codes codes;
    size_t length;
    bool isNumeric;
};

/// The reference at the start of `text`, which begins with an ampersand.
std::optional<CharacterReference> readReference(std::string_view text, const Dialect& dialect,
                                                bool searchesAll) {
    const bool isNumeric = text.starts_with("&#");
    const size_t end = ascii::skip(text, isNumeric ? 2 : 1, ascii::isAlphanumeric);
    if (ascii::at(text, end) != ';') {
        return std::nullopt;
    }
    if (!isNumeric) {
        const std::optional<Codes> codes = dialect.codesOf(text.substr(1, end - 1), searchesAll);
        return codes ? std::optional(CharacterReference{*codes, end + 1, false}) : std::nullopt;
    }
    const bool isHex = ascii::toLower(text[2]) == 'x';
    uint32_t code = 0;
    const auto [stop, error] =
        std::from_chars(&text[isHex ? 3 : 2], &text[end], code, isHex ? 16 : 10);
    if (error != std::errc() || stop != &text[end] || code > lastCharacter) {
        return std::nullopt;
    }
    return CharacterReference{{code}, end + 1, true};
}

/// The length of the valid reference at the start of `text`, or zero.
size_t validReferenceLength(std::string_view text, const Dialect& dialect) {
    const auto reference = readReference(text, dialect, true);
    if (!reference || (reference->isNumeric && dialect.has(substitutesDisallowed) &&
                       !dialect.allowsNumber(reference->codes[0]))) {
        return 0;
    }
    return reference->length;
}

/// Writes the valid character at the start of `rest`, perhaps with the next, and gives the bytes
/// used.
size_t escapeCharacter(StringBuilder& text, std::string_view rest, Character first,
                       const Dialect& dialect) {
    std::string_view name;
    if (dialect.writesAll() && first.length < rest.size() && rest[first.length] != '\0') {
        const Character second = dialect.read(rest, first.length);
        name = dialect.nameOf({first.code, second.code});
        first.length += name.empty() ? 0 : second.length;
    }
    name = name.empty() ? dialect.nameOf({first.code}) : name;
    if (!name.empty()) {
        text.append('&');
        text.append(name);
        text.append(';');
    } else if (dialect.has(substitutesDisallowed) && !dialect.allows(first.code)) {
        text.append(dialect.replacement());
    } else {
        text.append(rest.substr(0, first.length));
    }
    return first.length;
}

String* escapeHtml(Arguments arguments, bool usesAllEntities) {
    const Dialect dialect = dialectOf(arguments, usesAllEntities);
    if (usesAllEntities && dialect.wideCharset != nullptr) {
        arguments.notice(
            "Only basic entities substitution is supported for multi-byte encodings other than UTF-8; "
            "functionality is equivalent to htmlspecialchars");
    }
    const bool mayChangeAnyByte = (dialect.writesAll() && dialect.document() == Document::Html5) ||
                                  dialect.has(substitutesDisallowed);
    const auto isPlain = [mayChangeAnyByte](char byte) {
        return !mayChangeAnyByte && static_cast<uint8_t>(byte) < 0x80 && !isMarkupByte(byte);
    };
    std::string_view rest = arguments.text(0);
    StringBuilder text(rest.size());
    for (size_t used = 0; !rest.empty(); rest.remove_prefix(used)) {
        const bool mayBeReference = rest.front() == '&' && !arguments.boolean(3);
        used = mayBeReference ? validReferenceLength(rest, dialect) : ascii::skip(rest, 0, isPlain);
        if (used > 0) {
            text.append(rest.substr(0, used));
            continue;
        }
        const Character character = dialect.read(rest, 0);
        used = character.length;
        if (character.code != invalidCharacter) {
            used = escapeCharacter(text, rest, character, dialect);
        } else if (!dialect.has(ignoresInvalidBytes | substitutesInvalidBytes)) {
            return emptyString();
        } else if (!dialect.has(ignoresInvalidBytes)) {
            text.append(dialect.replacement());
        }
    }
    return text.take();
}

bool isDecoded(const CharacterReference& reference, const Dialect& dialect) {
    const char32_t code = reference.codes[0];
    if (!reference.isNumeric) {
        return !dialect.leavesQuote(code);
    }
    const bool isSpecial = code < 0x80 && isMarkupByte(static_cast<char>(code));
    return (dialect.usesAllEntities || isSpecial) && dialect.allows(code) &&
           dialect.allowsNumber(code) && !dialect.leavesQuote(code);
}

String* unescapeHtml(std::string_view rest, const Dialect& dialect) {
    StringBuilder text(rest.size());
    for (size_t next = rest.find('&'); next != notFound; next = rest.find('&')) {
        text.append(rest.substr(0, next));
        rest.remove_prefix(next);
        const auto reference = readReference(rest, dialect, dialect.usesAllEntities);
        if (reference && isDecoded(*reference, dialect) && dialect.write(text, reference->codes)) {
            rest.remove_prefix(reference->length);
        } else {
            text.append('&');
            rest.remove_prefix(1);
        }
    }
    text.append(rest);
    return text.take();
}

} // namespace

HOWDAH_CONSTANT(HTML_SPECIALCHARS, "0")
HOWDAH_CONSTANT(HTML_ENTITIES, "1")
HOWDAH_CONSTANT(ENT_NOQUOTES, "0")
HOWDAH_CONSTANT(ENT_COMPAT, "2")
HOWDAH_CONSTANT(ENT_QUOTES, "3")
HOWDAH_CONSTANT(ENT_IGNORE, "4")
HOWDAH_CONSTANT(ENT_SUBSTITUTE, "8")
HOWDAH_CONSTANT(ENT_DISALLOWED, "128")
HOWDAH_CONSTANT(ENT_HTML401, "0")
HOWDAH_CONSTANT(ENT_XML1, "16")
HOWDAH_CONSTANT(ENT_XHTML, "32")
HOWDAH_CONSTANT(ENT_HTML5, "48")

HOWDAH_FUNCTION(htmlspecialchars, "(string $string, int $flags = 11, ?string $encoding = null, "
                                  "bool $double_encode = true): string") {
    return escapeHtml(arguments, false);
}

HOWDAH_FUNCTION(htmlentities, "(string $string, int $flags = 11, ?string $encoding = null, "
                              "bool $double_encode = true): string") {
    return escapeHtml(arguments, true);
}

HOWDAH_FUNCTION(htmlspecialchars_decode, "pure (string $string, int $flags = 11): string") {
    return unescapeHtml(arguments.text(0), {.flags = arguments.integer(1)});
}

HOWDAH_FUNCTION(html_entity_decode,
                "(string $string, int $flags = 11, ?string $encoding = null): string") {
    return unescapeHtml(arguments.text(0), dialectOf(arguments, true));
}

HOWDAH_FUNCTION(get_html_translation_table, R"((int $table = 0, int $flags = 11,
                                                string $encoding = "UTF-8"): array)") {
    const Dialect dialect = dialectOf(arguments, arguments.integer(0) != 0);
    ArrayHandle table = adopt(newHash());
    const auto add = [&](Codes codes) {
        StringBuilder key;
        const std::string_view name = dialect.nameOf(codes);
        if (!name.empty() && dialect.write(key, codes)) {
            arraySet(table.get(), key.view(), newStringValue(joined('&', name, ';')));
        }
    };
    for (char32_t code = 1; code < 0x80; ++code) {
        add({code});
    }
    for (const Entity& entity : dialect.entitiesByCode()) {
        add(entity.codes);
    }
    return table;
}

} // namespace howdah::runtime
