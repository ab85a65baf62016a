// The encodings of the mbstring functions, and the case and width of characters.
#include "runtime/library/unicode/characters.h"

#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/tables.h"

namespace howdah::runtime {
namespace {

constexpr std::array<std::string_view, 4> encodingNames = {"UTF-8", "ASCII", "ISO-8859-1", "8bit"};
constexpr char32_t capitalSigma = 0x3a3;
constexpr char32_t finalSigma = 0x3c2;

Encoding internalEncoding = Encoding::Utf8;
/// What is written for a character that cannot be.
std::optional<char32_t> substituteCharacter = U'?';

bool isInRanges(std::span<const CodeRange> ranges, char32_t code) {
    const auto found = std::ranges::lower_bound(ranges, code, {}, &CodeRange::last);
    return found != ranges.end() && found->first <= code;
}

std::span<const CaseMapping> mappingsTo(LetterCase target) {
    constexpr std::array tables = {upperCaseMappings, lowerCaseMappings, titleCaseMappings,
                                   foldedCaseMappings};
    return tables[static_cast<size_t>(target)]();
}

void appendInCase(std::u32string& result, char32_t code, LetterCase target, bool isSimple) {
    const std::span<const CaseMapping> mappings = mappingsTo(target);
    const auto found = std::ranges::lower_bound(mappings, code, {}, &CaseMapping::code);
    if (found == mappings.end() || found->code != code || (isSimple && found->mapped[1] != 0)) {
        result += code;
    } else {
        result.append(found->mapped.begin(), std::ranges::find(found->mapped, 0));
    }
}

bool startsWithCased(std::u32string_view characters) {
    const auto* first = std::ranges::find_if_not(
        characters, [](char32_t code) { return isInRanges(caseIgnorableCharacters(), code); });
    return first != characters.end() && isInRanges(casedCharacters(), *first);
}

bool isValidText(Encoding encoding, Value value) {
    checkStack();
    value = dereference(value);
    if (value.tag == Tag::String) {
        return decodeCharacters(encoding, view(value.string)).find(invalidCharacter) == notFound;
    }
    if (value.tag != Tag::Array) {
        return !isCounted(value);
    }
    for (const auto [key, element] : entriesOf(value.array)) {
        if (!isValidText(encoding, key.value()) || !isValidText(encoding, element)) {
            return false;
        }
    }
    return true;
}

/// The first of a list of encodings, as an array or with commas, in which the text is valid.
std::optional<Encoding> detectEncoding(Arguments arguments, size_t index) {
    std::string names = arguments.is(index, Tag::String) ? joined(arguments.text(index), ',') : "";
    for (const auto [key, name] :
         entriesOf(arguments.is(index, Tag::Array) ? arguments.array(index) : emptyArray())) {
        names += joined(textOf(name), ',');
    }
    std::erase(names, ' ');
    names = names.empty() || names == "auto," ? "ASCII,UTF-8," : names;
    for (; !names.empty(); names.erase(0, names.find(',') + 1)) {
        const std::string name = names.substr(0, names.find(','));
        const std::optional<Encoding> encoding = findEncoding(name);
        if (!encoding) {
            arguments.failValue(index, "contains invalid encoding \"", name, '"');
        }
        if (isValidText(*encoding, arguments[0])) {
            return encoding;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Encoding> findEncoding(std::string_view name) {
    constexpr std::array<std::string_view, 4> aliases = {"utf8", "us-ascii", "latin1", "binary"};
    const std::string lower = ascii::lowered(name);
    for (size_t index = 0; index < aliases.size(); ++index) {
        if (lower == ascii::lowered(encodingNames[index]) || lower == aliases[index]) {
            return static_cast<Encoding>(index);
        }
    }
    return std::nullopt;
}

Encoding encodingArgument(Arguments arguments, size_t index) {
    const auto encoding =
        arguments.isNull(index) ? internalEncoding : findEncoding(arguments.text(index));
    if (!encoding) {
        arguments.failValue(index, "must be a valid encoding, \"", arguments.text(index),
                            "\" given");
    }
    return *encoding;
}

Character readCharacter(Encoding encoding, std::string_view text, size_t at) {
    const auto byte = static_cast<uint8_t>(text[at]);
    if (encoding == Encoding::Utf8 && byte >= 0x80) {
        return readUtf8(text, at);
    }
    return {canEncode(encoding, byte) ? byte : invalidCharacter, 1};
}

bool canEncode(Encoding encoding, char32_t code) {
    if (encoding == Encoding::Utf8) {
        return code <= lastCharacter && !isSurrogate(code);
    }
    return code < (encoding == Encoding::Ascii ? 0x80 : 0x100);
}

std::u32string decodeCharacters(Encoding encoding, std::string_view text) {
    std::u32string characters;
    for (size_t at = 0; at < text.size();) {
        const auto [code, length] = readCharacter(encoding, text, at);
        characters += code;
        at += length;
    }
    return characters;
}

String* encodeCharacters(Encoding encoding, std::u32string_view characters) {
    StringBuilder text(characters.size());
    for (char32_t code : characters) {
        if (!canEncode(encoding, code)) {
            if (!substituteCharacter) {
                continue;
            }
            code = canEncode(encoding, *substituteCharacter) ? *substituteCharacter : U'?';
        }
        if (encoding == Encoding::Utf8) {
            appendUtf8(text, code);
        } else {
            text.append(static_cast<char>(code));
        }
    }
    return text.take();
}

std::u32string changeLetterCase(std::u32string_view characters, LetterCase target, bool isSimple) {
    std::u32string result;
    bool isInWord = false;
    for (size_t index = 0; index < characters.size(); ++index) {
        const char32_t code = characters[index];
        const LetterCase wanted =
            target == LetterCase::Title && isInWord ? LetterCase::Lower : target;
        if (code == capitalSigma && wanted == LetterCase::Lower && !isSimple && isInWord &&
            !startsWithCased(characters.substr(index + 1))) {
            result += finalSigma;
        } else {
            appendInCase(result, code, wanted, isSimple);
        }
        if (!isInRanges(caseIgnorableCharacters(), code)) {
            isInWord = isInRanges(casedCharacters(), code);
        }
    }
    return result;
}

size_t widthOf(char32_t code) {
    return (code >= 0x20000 && code <= 0x3fffd) || isInRanges(wideCharacters(), code) ? 2 : 1;
}

HOWDAH_FUNCTION(mb_internal_encoding, "(?string $encoding = null): string|bool") {
    internalEncoding = encodingArgument(arguments, 0);
    return arguments.isNull(0) ? Result(encodingNames[static_cast<size_t>(internalEncoding)])
                               : Result(true);
}

HOWDAH_FUNCTION(mb_substitute_character,
                "(string|int|null $substitute_character = null): string|int|bool") {
    if (arguments.isNull(0)) {
        return substituteCharacter ? Result(*substituteCharacter) : Result("none");
    }
    if (arguments.is(0, Tag::Int)) {
        const auto code = static_cast<char32_t>(arguments.integer(0));
        if (code != arguments.integer(0) || !canEncode(Encoding::Utf8, code)) {
            arguments.failValue(0, "is not a valid codepoint");
        }
        substituteCharacter = code;
        return true;
    }
    const std::string mode = ascii::lowered(arguments.text(0));
    if (mode == "long" || mode == "entity") {
        arguments.failValue(0, "is \"", mode, "\", which Howdah does not support");
    }
    if (mode != "none") {
        arguments.failValue(0, R"(must be "none", "long", "entity" or a valid codepoint)");
    }
    substituteCharacter.reset();
    return true;
}

HOWDAH_FUNCTION(mb_list_encodings, "(): array") {
    ArrayHandle names = adopt(newList());
    for (const std::string_view name : encodingNames) {
        appendText(names, name);
    }
    return names;
}

HOWDAH_FUNCTION(mb_check_encoding, "(array|string $value, ?string $encoding = null): bool") {
    return isValidText(encodingArgument(arguments, 1), arguments[0]);
}

HOWDAH_FUNCTION(mb_detect_encoding, "(string $string, array|string|null $encodings = null, "
                                    "bool $strict = false): string|false") {
    const std::optional<Encoding> encoding = detectEncoding(arguments, 1);
    return encoding ? Result(encodingNames[static_cast<size_t>(*encoding)]) : Result(false);
}

HOWDAH_FUNCTION(mb_convert_encoding, "(string $string, string $to_encoding, "
                                     "array|string|null $from_encoding = null): string|false") {
    const Encoding target = encodingArgument(arguments, 1);
    std::optional<Encoding> source =
        arguments.isNull(2) ? std::optional(internalEncoding) : std::nullopt;
    source = arguments.is(2, Tag::String) ? findEncoding(arguments.text(2)) : source;
    source = source ? source : detectEncoding(arguments, 2);
    if (!source) {
        arguments.warn("Unable to detect character encoding");
        return false;
    }
    return encodeCharacters(target, decodeCharacters(*source, arguments.text(0)));
}

HOWDAH_FUNCTION(mb_scrub, "(string $string, ?string $encoding = null): string") {
    const Encoding encoding = encodingArgument(arguments, 1);
    return encodeCharacters(encoding, decodeCharacters(encoding, arguments.text(0)));
}

} // namespace howdah::runtime
