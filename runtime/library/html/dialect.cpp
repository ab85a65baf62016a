// The characters, entities and charsets of each kind of document.
#include "runtime/library/html/dialect.h"

#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"

#include <string>

namespace howdah::runtime::html {

/// The sets of bytes are written as for `trim`.
struct WideCharset {
    std::string_view names;
    std::string_view leads;
    std::string_view trails;
    std::string_view invalid;
    bool skipsInvalidTrail; ///< An error takes in a second byte that is invalid on its own too.
    char longLead = '\0';   ///< It has two trail bytes.
};

namespace {

constexpr char32_t replacementCharacter = 0xfffd;

constexpr std::array<Entity, 5> specialEntities = {
    {{{'&'}, {"amp"}}, {{'\''}, {"apos"}}, {{'>'}, {"gt"}}, {{'<'}, {"lt"}}, {{'"'}, {"quot"}}}};

constexpr auto wideCharsets = std::to_array<WideCharset>({
    {" big5 950 ", "\x81..\xfe", "@..~\xa1..\xfe", "", false},
    {" big5-hkscs ", "\x81..\xfe", "@..~\xa1..\xfe", "\x80\xff", false},
    {" gb2312 936 ", "\xa1..\xfe", "\xa1..\xfe", "\x8e\x8f\xa0\xff", true},
    {" shift_jis sjis 932 sjis-win cp932 ", "\x81..\x9f\xe0..\xfc", "@..~\x80..\xfc",
     "\x80\xa0\xfd..\xff", false},
    {" euc-jp eucjp eucjp-win ", "\x8e\x8f\xa1..\xfe", "\xa1..\xfe", "\xa0\xff", true, '\x8f'},
});

/// A valid character reads as U+FFFD, which every document allows and no entity names.
Character readWide(const WideCharset& charset, std::string_view bytes) {
    const ByteSet isInvalid = ByteSet::withRanges(charset.invalid);
    if (!ByteSet::withRanges(charset.leads)(bytes[0])) {
        return {isInvalid(bytes[0]) ? invalidCharacter : replacementCharacter, 1};
    }
    const size_t length = bytes[0] == charset.longLead ? 3 : 2;
    bytes = bytes.substr(0, length);
    if (ascii::skip(bytes, 1, ByteSet::withRanges(charset.trails)) == length) {
        return {replacementCharacter, length};
    }
    return {invalidCharacter, charset.skipsInvalidTrail ? ascii::skip(bytes, 1, isInvalid) : 1};
}

} // namespace

Dialect dialectOf(Arguments arguments, bool usesAllEntities) {
    Dialect dialect{arguments.integer(1), usesAllEntities};
    if (arguments.isNull(2) || arguments.text(2).empty() || arguments.text(2) == "UTF-8") {
        return dialect;
    }
    const std::string word = " " + ascii::lowered(arguments.text(2)) + " ";
    for (const Charset& charset : singleByteCharsets()) {
        if (std::string_view(charset.names.data()).find(word) != notFound) {
            dialect.charset = &charset;
        }
    }
    for (const WideCharset& charset : wideCharsets) {
        if (charset.names.find(word) != notFound) {
            dialect.wideCharset = &charset;
        }
    }
    if (dialect.isUtf8() && word != " utf-8 ") {
        arguments.warn("Charset \"", arguments.text(2), "\" is not supported, assuming UTF-8");
    }
    return dialect;
}

bool Dialect::leavesQuote(char32_t code) const {
    return (code == '\'' && !has(convertsSingleQuotes)) ||
           (code == '"' && !has(convertsDoubleQuotes));
}

bool Dialect::allows(char32_t code) const {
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

bool Dialect::allowsNumber(char32_t code) const {
    if (document() == Document::Html5) {
        return code != '\r' && (allows(code) || isSurrogate(code));
    }
    return document() == Document::Html4 || allows(code);
}

Character Dialect::read(std::string_view text, size_t at) const {
    const auto byte = static_cast<uint8_t>(text[at]);
    if (byte < 0x7f || isUtf8()) {
        return readUtf8(text, at);
    }
    if (wideCharset != nullptr) {
        return readWide(*wideCharset, text.substr(at));
    }
    return {byte < 0x80 ? char32_t{byte} : charset->upperHalf[byte - 0x80], 1};
}

bool Dialect::write(StringBuilder& text, Codes codes) const {
    if (isUtf8() || (codes[0] < 0x80 && codes[1] < 0x80)) {
        appendUtf8(text, codes[0]);
        if (codes[1] != 0) {
            appendUtf8(text, codes[1]);
        }
        return true;
    }
    if (charset == nullptr || codes[1] != 0 || codes[0] == replacementCharacter) {
        return false;
    }
    const auto* found = std::ranges::find(charset->upperHalf, codes[0]);
    if (found != charset->upperHalf.end()) {
        text.append(static_cast<char>(0x80 + (found - charset->upperHalf.begin())));
    }
    return found != charset->upperHalf.end();
}

std::span<const Entity> Dialect::entitiesByCode() const {
    return document() == Document::Html5 ? html5EntitiesByCode() : html4EntitiesByCode();
}

std::string_view Dialect::nameOf(Codes codes) const {
    if (leavesQuote(codes[0])) {
        return "";
    }
    const bool lacksApostrophe =
        document() == Document::Html4 || (document() == Document::Xhtml && writesAll());
    if (codes == Codes{'\''} && lacksApostrophe) {
        return "#039";
    }
    const std::span<const Entity> entities = writesAll() ? entitiesByCode() : specialEntities;
    const auto found = writesAll() ? std::ranges::lower_bound(entities, codes, {}, &Entity::codes)
                                   : std::ranges::find(entities, codes, &Entity::codes);
    return found != entities.end() && found->codes == codes ? found->name() : "";
}

std::optional<Codes> Dialect::codesOf(std::string_view name, bool searchesAll) const {
    if (name == "apos") {
        return document() != Document::Html4 ? std::optional(Codes{'\''}) : std::nullopt;
    }
    std::span<const Entity> entities = specialEntities;
    if (searchesAll && document() != Document::Xml) {
        entities = document() == Document::Html5 ? html5EntitiesByName() : html4EntitiesByName();
    }
    const auto found = std::ranges::lower_bound(entities, name, {}, &Entity::name);
    return found != entities.end() && found->name() == name ? std::optional(found->codes)
                                                            : std::nullopt;
}

} // namespace howdah::runtime::html
