// Writing and reading HTML's character references.
#include "runtime/core/operators/ascii.h"
#include "runtime/library/encoding/utf8.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/tables.h"

#include <charconv>
#include <string>

namespace howdah::runtime {
namespace {

constexpr int64_t convertsSingleQuotes = 1;
constexpr int64_t convertsDoubleQuotes = 2;
constexpr int64_t ignoresInvalidBytes = 4;
constexpr int64_t substitutesInvalidBytes = 8;
constexpr int64_t substitutesDisallowed = 128;
constexpr int64_t documentMask = 48;
constexpr char32_t replacementCharacter = 0xfffd;

enum class Document : uint8_t { Html4 = 0, Xml = 16, Xhtml = 32, Html5 = 48 };

using Codes = std::array<char32_t, 2>;

constexpr std::array<Entity, 5> specialEntities = {
    {{{'&'}, {"amp"}}, {{'\''}, {"apos"}}, {{'>'}, {"gt"}}, {{'<'}, {"lt"}}, {{'"'}, {"quot"}}}};

/// Null for UTF-8.
const Charset* charsetArgument(Arguments arguments) {
    const std::string name = arguments.isNull(2) ? "" : ascii::lowered(arguments.text(2));
    if (name.empty() || name == "utf-8") {
        return nullptr;
    }
    const auto isListedIn = [word = " " + name + " "](std::string_view list) {
        return list.find(word) != notFound;
    };
    for (const Charset& charset : singleByteCharsets()) {
        if (isListedIn(charset.names.data())) {
            return &charset;
        }
    }
    if (isListedIn(
            " big5 950 gb2312 936 shift_jis sjis 932 sjis-win cp932 eucjp euc-jp eucjp-win big5-hkscs ")) {
        arguments.failValue(2, "is ", arguments.text(2), ", which Howdah does not support");
    }
    arguments.warn("Charset \"", arguments.text(2), "\" is not supported, assuming UTF-8");
    return nullptr;
}

/// What the flags and the charset of one call make of each character.
struct Dialect {
    int64_t flags;
    const Charset* charset;
    bool usesAllEntities;

    bool has(int64_t flag) const { return (flags & flag) != 0; }
    Document document() const { return static_cast<Document>(flags & documentMask); }

    bool leavesQuote(char32_t code) const {
        return (code == '\'' && !has(convertsSingleQuotes)) ||
               (code == '"' && !has(convertsDoubleQuotes));
    }

    bool allows(char32_t code) const {
        if (code < ' ') {
            return code == '\t' || code == '\n' || code == '\r' ||
                   (code == '\f' && document() == Document::Html5);
        }
        if (isSurrogate(code) || code > lastCharacter) {
            return false;
        }
        if (document() == Document::Xml || document() == Document::Xhtml) {
            return code != 0xfffe && code != 0xffff;
        }
        const bool isNoCharacter = (code & 0xffff) >= 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
        return (code < 0x7f || code >= 0xa0) && (document() == Document::Html4 || !isNoCharacter);
    }

    bool allowsNumber(char32_t code) const {
        if (document() == Document::Html5) {
            return code != '\r' && (allows(code) || isSurrogate(code));
        }
        return document() == Document::Html4 || allows(code);
    }

    Character read(std::string_view text, size_t at) const {
        const auto byte = static_cast<uint8_t>(text[at]);
        if (byte < 0x80) {
            return {byte, 1};
        }
        return charset != nullptr ? Character{charset->upperHalf[byte - 0x80], 1}
                                  : readUtf8(text, at);
    }

    /// False if the charset lacks the characters.
    bool write(StringBuilder& text, Codes codes) const {
        if (charset == nullptr || (codes[0] < 0x80 && codes[1] == 0)) {
            appendUtf8(text, codes[0]);
            if (codes[1] != 0) {
                appendUtf8(text, codes[1]);
            }
            return true;
        }
        const auto* found = std::ranges::find(charset->upperHalf, codes[0]);
        if (found == charset->upperHalf.end() || codes[1] != 0 ||
            codes[0] == replacementCharacter) {
            return false;
        }
        text.append(static_cast<char>(0x80 + (found - charset->upperHalf.begin())));
        return true;
    }

    std::span<const Entity> entitiesByCode() const {
        return document() == Document::Html5 ? html5EntitiesByCode() : html4EntitiesByCode();
    }

    bool writesAll() const { return usesAllEntities && document() != Document::Xml; }

    /// Empty if the characters are written as they are.
    std::string_view nameOf(Codes codes) const {
        if (leavesQuote(codes[0])) {
            return "";
        }
        if (codes == Codes{'\''} &&
            (document() == Document::Html4 || (document() == Document::Xhtml && writesAll()))) {
            return "#039";
        }
        const std::span<const Entity> entities = writesAll() ? entitiesByCode() : specialEntities;
        const auto found = writesAll()
                               ? std::ranges::lower_bound(entities, codes, {}, &Entity::codes)
                               : std::ranges::find(entities, codes, &Entity::codes);
        return found != entities.end() && found->codes == codes ? found->name() : "";
    }

    std::optional<Codes> codesOf(std::string_view name, bool searchesAll) const {
        if (name == "apos") {
            return document() != Document::Html4 ? std::optional(Codes{'\''}) : std::nullopt;
        }
        std::span<const Entity> entities = specialEntities;
        if (searchesAll && document() != Document::Xml) {
            entities =
                document() == Document::Html5 ? html5EntitiesByName() : html4EntitiesByName();
        }
        const auto found = std::ranges::lower_bound(entities, name, {}, &Entity::name);
        return found != entities.end() && found->name() == name ? std::optional(found->codes)
                                                                : std::nullopt;
    }
};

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
        text.append(dialect.charset == nullptr ? "\uFFFD" : "&#xFFFD;");
    } else {
        text.append(rest.substr(0, first.length));
    }
    return first.length;
}

String* escapeHtml(Arguments arguments, bool usesAllEntities) {
    const Dialect dialect{arguments.integer(1), charsetArgument(arguments), usesAllEntities};
    const bool mayChangeAnyByte = (dialect.writesAll() && dialect.document() == Document::Html5) ||
                                  dialect.has(substitutesDisallowed);
    const auto isPlain = [mayChangeAnyByte](char byte) {
        static constexpr ByteSet isSpecial("&<>\"'");
        return !mayChangeAnyByte && static_cast<uint8_t>(byte) < 0x80 && !isSpecial(byte);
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
            appendUtf8(text, replacementCharacter);
        }
    }
    return text.take();
}

bool isDecoded(const CharacterReference& reference, const Dialect& dialect) {
    const char32_t code = reference.codes[0];
    if (!reference.isNumeric) {
        return !dialect.leavesQuote(code);
    }
    const bool isSpecial = std::ranges::count(specialEntities, reference.codes, &Entity::codes) > 0;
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
    return unescapeHtml(arguments.text(0), {arguments.integer(1), nullptr, false});
}

HOWDAH_FUNCTION(html_entity_decode,
                "(string $string, int $flags = 11, ?string $encoding = null): string") {
    return unescapeHtml(arguments.text(0),
                        {arguments.integer(1), charsetArgument(arguments), true});
}

HOWDAH_FUNCTION(get_html_translation_table, R"((int $table = 0, int $flags = 11,
                                                string $encoding = "UTF-8"): array)") {
    const Dialect dialect{arguments.integer(1), charsetArgument(arguments),
                          arguments.integer(0) != 0};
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
