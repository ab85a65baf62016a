// The conversions of the mbstring functions, and the case and width of characters.
#include "runtime/library/unicode/characters.h"

#include "runtime/core/operators/ascii.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/tables.h"
#include <vector>

namespace howdah::runtime {
namespace {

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

std::vector<Encoding>& detectionOrder() {
    static auto* order = new std::vector{Encoding::Ascii, Encoding::Utf8};
    return *order;
}

/// From an array or a list with commas; the order of detection for null.
std::vector<Encoding> encodingListArgument(Arguments arguments, size_t index) {
    std::string names = arguments.is(index, Tag::String) ? joined(arguments.text(index), ',') : "";
    for (const auto [key, name] :
         entriesOf(arguments.is(index, Tag::Array) ? arguments.array(index) : emptyArray())) {
        names += joined(textOf(name), ',');
    }
    std::erase(names, ' ');
    std::vector<Encoding> encodings;
    for (; !names.empty(); names.erase(0, names.find(',') + 1)) {
        const std::string name = names.substr(0, names.find(','));
        if (name == "auto") {
            encodings.insert(encodings.end(), {Encoding::Ascii, Encoding::Utf8});
        } else if (const std::optional<Encoding> encoding = findEncoding(name)) {
            encodings.push_back(*encoding);
        } else {
            arguments.failValue(index, "contains invalid encoding \"", name, '"');
        }
    }
    return encodings.empty() ? detectionOrder() : encodings;
}

std::optional<Encoding> firstValidEncoding(const std::vector<Encoding>& encodings, Value text) {
    const auto found = std::ranges::find_if(
        encodings, [text](Encoding encoding) { return isValidText(encoding, text); });
    return found != encodings.end() ? std::optional(*found) : std::nullopt;
}

enum class ArrayKeys : bool { Keep, Convert };

/// Converts a string, or the strings in an array.
ValueHandle convertStrings(Value value, Encoding source, Encoding target, ArrayKeys keys) {
    checkStack();
    if (value.tag == Tag::String) {
        return adopt(encodeCharacters(target, decodeCharacters(source, view(value.string))));
    }
    if (value.tag != Tag::Array) {
        return share(value);
    }
    ArrayHandle converted = adopt(newList());
    for (const auto [key, element] : entriesOf(value.array)) {
        const ValueHandle name = keys == ArrayKeys::Convert
                                     ? convertStrings(key.value(), source, target, keys)
                                     : share(key.value());
        arraySet(converted.get(), toKey(name.get()),
                 convertStrings(dereference(element), source, target, keys).take());
    }
    return converted;
}

} // namespace

Encoding encodingArgument(Arguments arguments, size_t index) {
    const auto encoding =
        arguments.isNull(index) ? internalEncoding : findEncoding(arguments.text(index));
    if (!encoding) {
        arguments.failValue(index, "must be a valid encoding, \"", arguments.text(index),
                            "\" given");
    }
    return *encoding;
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
        appendCharacter(text, encoding, code);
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
    return arguments.isNull(0) ? Result(nameOf(internalEncoding)) : Result(true);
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

HOWDAH_FUNCTION(mb_check_encoding, "(array|string $value, ?string $encoding = null): bool") {
    return isValidText(encodingArgument(arguments, 1), arguments[0]);
}

HOWDAH_FUNCTION(mb_detect_encoding, "(string $string, array|string|null $encodings = null, "
                                    "bool $strict = false): string|false") {
    const std::optional<Encoding> encoding =
        firstValidEncoding(encodingListArgument(arguments, 1), arguments[0]);
    return encoding ? Result(nameOf(*encoding)) : Result(false);
}

HOWDAH_FUNCTION(mb_convert_encoding,
                "(array|string $string, string $to_encoding, "
                "array|string|null $from_encoding = null): array|string|false") {
    const Encoding target = encodingArgument(arguments, 1);
    const std::vector<Encoding> sources =
        arguments.isNull(2) ? std::vector{internalEncoding} : encodingListArgument(arguments, 2);
    const std::optional<Encoding> source =
        sources.size() == 1 ? sources.front() : firstValidEncoding(sources, arguments[0]);
    if (!source) {
        arguments.warn("Unable to detect character encoding");
        return false;
    }
    return convertStrings(arguments[0], *source, target, ArrayKeys::Convert);
}

HOWDAH_FUNCTION(mb_convert_variables, R"((string $to_encoding, array|string $from_encoding,
    mixed &$var, mixed &...$vars): string|false)") {
    const Encoding target = encodingArgument(arguments, 0);
    const std::vector<Encoding> sources = encodingListArgument(arguments, 1);
    const std::optional<Encoding> source =
        sources.size() == 1 ? sources.front() : firstValidEncoding(sources, arguments[2]);
    if (!source) {
        arguments.warn("Unable to detect encoding");
        return false;
    }
    for (size_t index = 2; index < arguments.count(); ++index) {
        if (arguments.value(index).tag == Tag::Object) {
            arguments.failValue(2, "is an object, which Howdah does not support");
        }
        arguments.assign(
            index, convertStrings(arguments.value(index), *source, target, ArrayKeys::Keep).take());
    }
    return nameOf(*source);
}

HOWDAH_FUNCTION(mb_scrub, "(string $string, ?string $encoding = null): string") {
    const Encoding encoding = encodingArgument(arguments, 1);
    return encodeCharacters(encoding, decodeCharacters(encoding, arguments.text(0)));
}

HOWDAH_FUNCTION(mb_detect_order, "(array|string|null $encoding = null): array|bool") {
    detectionOrder() = encodingListArgument(arguments, 0);
    if (!arguments.isNull(0)) {
        return true;
    }
    ArrayHandle names = adopt(newList());
    for (const Encoding encoding : detectionOrder()) {
        appendText(names, nameOf(encoding));
    }
    return names;
}

} // namespace howdah::runtime
