// The encodings of the mbstring functions: their names, and how each writes a character.
#include "runtime/core/objects/names.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/characters.h"

namespace howdah::runtime {
namespace {

/// In the order of `Encoding`.
constexpr auto encodingNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"UTF-8", "utf8"},
    {"ASCII", "us-ascii"},
    {"ISO-8859-1", "latin1"},
    {"8bit", "binary"},
    {"Windows-1252", "cp1252"},
    {"UTF-16", "utf16"},
    {"UTF-16BE", "UTF-16BE"},
    {"UTF-16LE", "UTF-16LE"},
    {"UTF-32", "utf32"},
    {"UTF-32BE", "UCS-4BE"},
    {"UTF-32LE", "UCS-4LE"},
});

/// What Windows has for the bytes from 0x80, where ISO-8859-1 has controls.
constexpr std::u32string_view windowsCharacters =
    U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

size_t unitSize(Encoding encoding) {
    return encoding >= Encoding::Utf32 ? 4 : 2;
}

bool hasLowByteFirst(Encoding encoding) {
    return encoding == Encoding::Utf16Le || encoding == Encoding::Utf32Le;
}

char32_t readUnit(Encoding encoding, std::string_view text) {
    const size_t size = unitSize(encoding);
    if (text.size() < size) {
        return invalidCharacter;
    }
    char32_t unit = 0;
    for (size_t index = 0; index < size; ++index) {
        const size_t at = hasLowByteFirst(encoding) ? size - 1 - index : index;
        unit = unit << 8 | static_cast<uint8_t>(text[at]);
    }
    return unit;
}

void appendUnit(StringBuilder& text, Encoding encoding, char32_t unit) {
    const size_t size = unitSize(encoding);
    for (size_t index = 0; index < size; ++index) {
        text.append(
            static_cast<char>(unit >> 8 * (hasLowByteFirst(encoding) ? index : size - 1 - index)));
    }
}

Character readWideCharacter(Encoding encoding, std::string_view text) {
    const char32_t unit = readUnit(encoding, text);
    if (unitSize(encoding) == 2 && unit >> 10 == 0xd800 >> 10) {
        if (const char32_t low = readUnit(encoding, text.substr(2)); low >> 10 == 0xdc00 >> 10) {
            return {0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff)), 4};
        }
    }
    return {canEncode(encoding, unit) ? unit : invalidCharacter,
            std::min(unitSize(encoding), text.size())};
}

} // namespace

std::string_view nameOf(Encoding encoding) {
    return encodingNames.at(static_cast<size_t>(encoding)).first;
}

std::optional<Encoding> findEncoding(std::string_view name) {
    for (size_t index = 0; index < encodingNames.size(); ++index) {
        if (sameName(name, encodingNames[index].first) ||
            sameName(name, encodingNames[index].second)) {
            return static_cast<Encoding>(index);
        }
    }
    return std::nullopt;
}

Character readCharacter(Encoding encoding, std::string_view text, size_t at) {
    if (isWide(encoding)) {
        return readWideCharacter(encoding, text.substr(at));
    }
    const auto byte = static_cast<uint8_t>(text[at]);
    if (byte < 0x80) {
        return {byte, 1};
    }
    if (encoding == Encoding::Utf8) {
        return readUtf8(text, at);
    }
    if (encoding == Encoding::Windows && byte < 0xa0) {
        return {windowsCharacters[byte - 0x80], 1};
    }
    return {encoding != Encoding::Ascii ? byte : invalidCharacter, 1};
}

bool canEncode(Encoding encoding, char32_t code) {
    if (encoding == Encoding::Utf8 || isWide(encoding)) {
        return code <= lastCharacter && !isSurrogate(code);
    }
    if (encoding == Encoding::Windows && code >= 0x80 && (code < 0xa0 || code > 0xff)) {
        return windowsCharacters.find(code) != notFound;
    }
    return code < (encoding == Encoding::Ascii ? 0x80 : 0x100);
}

void appendCharacter(StringBuilder& text, Encoding encoding, char32_t code) {
    if (encoding == Encoding::Utf8) {
        appendUtf8(text, code);
    } else if (!isWide(encoding)) {
        text.append(static_cast<char>(code > 0xff ? 0x80 + windowsCharacters.find(code) : code));
    } else if (code > 0xffff && unitSize(encoding) == 2) {
        appendUnit(text, encoding, 0xd800 + ((code - 0x10000) >> 10));
        appendUnit(text, encoding, 0xdc00 + (code & 0x3ff));
    } else {
        appendUnit(text, encoding, code);
    }
}

std::u32string decodeCharacters(Encoding encoding, std::string_view text) {
    size_t at = 0;
    if (encoding == Encoding::Utf16 || encoding == Encoding::Utf32) {
        constexpr char32_t byteOrderMark = 0xfeff;
        const Encoding swapped =
            encoding == Encoding::Utf16 ? Encoding::Utf16Le : Encoding::Utf32Le;
        encoding = readUnit(swapped, text) == byteOrderMark ? swapped : encoding;
        at = readUnit(encoding, text) == byteOrderMark ? unitSize(encoding) : 0;
    }
    std::u32string characters;
    while (at < text.size()) {
        const auto [code, length] = readCharacter(encoding, text, at);
        characters += code;
        at += length;
    }
    return characters;
}

HOWDAH_FUNCTION(mb_list_encodings, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const auto& [name, alias] : encodingNames) {
        appendText(names, name);
    }
    return names;
}

} // namespace howdah::runtime
