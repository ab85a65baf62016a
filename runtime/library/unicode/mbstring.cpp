// The string functions that count in characters.
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/characters.h"

#include <numeric>

namespace howdah::runtime {
namespace {

constexpr int64_t simpleCaseModes = 4;

/// The bytes of the first `count` characters, or of all if there are fewer.
size_t bytesOfCharacters(Encoding encoding, std::string_view text, uint64_t count) {
    size_t at = 0;
    for (; count > 0 && at < text.size(); --count) {
        const bool isOneByte = static_cast<uint8_t>(text[at]) < 0x80 && !isWide(encoding);
        at += isOneByte ? 1 : readCharacter(encoding, text, at).length;
    }
    return at;
}

int64_t countCharacters(Encoding encoding, std::string_view text) {
    int64_t count = 0;
    for (size_t at = 0; at < text.size(); ++count) {
        at += bytesOfCharacters(encoding, text.substr(at), 1);
    }
    return count;
}

/// The bytes before a position, which counts from the end when it is negative.
size_t bytesBefore(Encoding encoding, std::string_view text, int64_t position) {
    return bytesOfCharacters(
        encoding, text,
        position >= 0 ? position
                      : std::max<int64_t>(countCharacters(encoding, text) + position, 0));
}

std::u32string searchable(Arguments arguments, size_t index, bool ignoresCase) {
    const std::u32string characters =
        decodeCharacters(encodingArgument(arguments, 3), arguments.text(index));
    return ignoresCase ? changeLetterCase(characters, LetterCase::Fold, true) : characters;
}

size_t findCharacters(Arguments arguments, int64_t offset, bool ignoresCase, bool findsLast) {
    const std::u32string haystack = searchable(arguments, 0, ignoresCase);
    const std::u32string needle = searchable(arguments, 1, ignoresCase);
    if (offset > std::ssize(haystack) || offset < -std::ssize(haystack)) {
        arguments.failValue(2, "must be contained in argument #1 ($haystack)");
    }
    const auto start = static_cast<size_t>(offset < 0 ? std::ssize(haystack) + offset : offset);
    if (!findsLast) {
        return haystack.find(needle, start);
    }
    const size_t position = haystack.rfind(needle, offset < 0 ? start : notFound);
    return offset < 0 || position >= start ? position : notFound;
}

Result characterPosition(Arguments arguments, bool ignoresCase, bool findsLast) {
    const size_t position = findCharacters(arguments, arguments.integer(2), ignoresCase, findsLast);
    return position != notFound ? Result(position) : Result(false);
}

Result charactersBeside(Arguments arguments, bool ignoresCase, bool findsLast) {
    const size_t position = findCharacters(arguments, 0, ignoresCase, findsLast);
    if (position == notFound) {
        return false;
    }
    const std::string_view text = arguments.text(0);
    const size_t at = bytesOfCharacters(encodingArgument(arguments, 3), text, position);
    return arguments.boolean(2) ? text.substr(0, at) : text.substr(at);
}

/// Changes the first `count` characters. The encoding is the last parameter.
String* convertCase(Arguments arguments, LetterCase target, size_t count, bool isSimple = false) {
    const Encoding encoding =
        encodingArgument(arguments, arguments.frame()->function->parameterCount - 1);
    std::u32string characters = decodeCharacters(encoding, arguments.text(0));
    characters.replace(0, count, changeLetterCase(characters.substr(0, count), target, isSimple));
    return encodeCharacters(encoding, characters);
}

String* trimCharacters(Arguments arguments, bool left, bool right) {
    constexpr std::u32string_view spaces =
        U" \f\n\r\t\v\x85\u00a0\u1680\u180e\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008"
        U"\u2009\u200a\u2028\u2029\u202f\u205f\u3000";
    const Encoding encoding = encodingArgument(arguments, 2);
    const std::u32string trimmed = arguments.isNull(1)
                                       ? std::u32string(spaces) + U'\0'
                                       : decodeCharacters(encoding, arguments.text(1));
    std::u32string characters = decodeCharacters(encoding, arguments.text(0));
    const size_t length = characters.size();
    characters.erase(right ? characters.find_last_not_of(trimmed) + 1 : characters.size());
    characters.erase(0, left ? characters.find_first_not_of(trimmed) : 0);
    return characters.size() == length ? retain(arguments.string(0))
                                       : encodeCharacters(encoding, characters);
}

int64_t totalWidth(std::u32string_view characters) {
    return std::transform_reduce(characters.begin(), characters.end(), int64_t{0}, std::plus(),
                                 widthOf);
}

} // namespace

HOWDAH_CONSTANT(MB_CASE_UPPER, "0")
HOWDAH_CONSTANT(MB_CASE_LOWER, "1")
HOWDAH_CONSTANT(MB_CASE_TITLE, "2")
HOWDAH_CONSTANT(MB_CASE_FOLD, "3")
HOWDAH_CONSTANT(MB_CASE_UPPER_SIMPLE, "4")
HOWDAH_CONSTANT(MB_CASE_LOWER_SIMPLE, "5")
HOWDAH_CONSTANT(MB_CASE_TITLE_SIMPLE, "6")
HOWDAH_CONSTANT(MB_CASE_FOLD_SIMPLE, "7")

HOWDAH_FUNCTION(mb_strlen, "(string $string, ?string $encoding = null): int") {
    return countCharacters(encodingArgument(arguments, 1), arguments.text(0));
}

HOWDAH_FUNCTION(
    mb_substr,
    "(string $string, int $start, ?int $length = null, ?string $encoding = null): string") {
    const Encoding encoding = encodingArgument(arguments, 3);
    std::string_view text = arguments.text(0);
    text.remove_prefix(bytesBefore(encoding, text, arguments.integer(1)));
    return arguments.isNull(2) ? text
                               : text.substr(0, bytesBefore(encoding, text, arguments.integer(2)));
}

HOWDAH_FUNCTION(
    mb_strcut,
    "(string $string, int $start, ?int $length = null, ?string $encoding = null): string") {
    const bool isMultibyte = encodingArgument(arguments, 3) == Encoding::Utf8;
    const std::string_view text = arguments.text(0);
    const auto startOfCharacter = [&](size_t at) {
        while (isMultibyte && at > 0 && at < text.size() && (text[at] & 0xc0) == 0x80) {
            --at;
        }
        return at;
    };
    const std::string_view rest = sliceOf(text, arguments.integer(1), std::nullopt);
    const int64_t wanted = arguments.optionalInteger(2).value_or(std::ssize(text));
    const auto length = static_cast<size_t>(
        std::clamp<int64_t>(wanted < 0 ? std::ssize(rest) + wanted : wanted, 0, std::ssize(text)));
    const size_t start = startOfCharacter(text.size() - rest.size());
    return text.substr(start, startOfCharacter(start + length) - start);
}

HOWDAH_FUNCTION(mb_str_split,
                "(string $string, int $length = 1, ?string $encoding = null): array") {
    const size_t length = countArgument(arguments, 1, 1);
    const Encoding encoding = encodingArgument(arguments, 2);
    ArrayHandle pieces = adopt(newList());
    for (std::string_view rest = arguments.text(0); !rest.empty();) {
        const size_t size = bytesOfCharacters(encoding, rest, length);
        appendText(pieces, rest.substr(0, size));
        rest.remove_prefix(size);
    }
    return pieces;
}

HOWDAH_FUNCTION(mb_substr_count,
                "(string $haystack, string $needle, ?string $encoding = null): int") {
    encodingArgument(arguments, 2);
    return countOccurrences(arguments.text(0), nonEmptyArgument(arguments, 1));
}

HOWDAH_FUNCTION(mb_convert_case, "(string $string, int $mode, ?string $encoding = null): string") {
    const int64_t mode = arguments.integer(1);
    if (mode < 0 || mode >= 2 * simpleCaseModes) {
        arguments.failValue(1, "must be one of the MB_CASE_* constants");
    }
    return convertCase(arguments, static_cast<LetterCase>(mode % simpleCaseModes), notFound,
                       mode >= simpleCaseModes);
}

HOWDAH_FUNCTION(mb_ord, "(string $string, ?string $encoding = null): int|false") {
    const char32_t code =
        readCharacter(encodingArgument(arguments, 1), nonEmptyArgument(arguments, 0), 0).code;
    return code != invalidCharacter ? Result(code) : Result(false);
}

HOWDAH_FUNCTION(mb_chr, "(int $codepoint, ?string $encoding = null): string|false") {
    const Encoding encoding = encodingArgument(arguments, 1);
    const auto code = static_cast<char32_t>(arguments.integer(0));
    if (code != arguments.integer(0) || !canEncode(encoding, code)) {
        return false;
    }
    return encodeCharacters(encoding, {&code, 1});
}

HOWDAH_FUNCTION(mb_strwidth, "(string $string, ?string $encoding = null): int") {
    return totalWidth(decodeCharacters(encodingArgument(arguments, 1), arguments.text(0)));
}

HOWDAH_FUNCTION(mb_strimwidth, R"((string $string, int $start, int $width, string $trim_marker = "",
                                   ?string $encoding = null): string)") {
    const Encoding encoding = encodingArgument(arguments, 4);
    std::u32string characters = decodeCharacters(encoding, arguments.text(0));
    const int64_t start =
        arguments.integer(1) + (arguments.integer(1) < 0 ? std::ssize(characters) : 0);
    if (start < 0 || start > std::ssize(characters)) {
        arguments.failValue(1, "is out of range");
    }
    characters.erase(0, static_cast<size_t>(start));
    int64_t width = totalWidth(characters);
    if (arguments.integer(2) < 0) {
        arguments.deprecate("passing a negative integer to argument #3 ($width) is deprecated");
    }
    const int64_t widest = arguments.integer(2) + (arguments.integer(2) < 0 ? width : 0);
    if (widest < 0) {
        arguments.failValue(2, "is out of range");
    }
    const std::u32string marker =
        width > widest ? decodeCharacters(encoding, arguments.text(3)) : U"";
    for (width += totalWidth(marker); width > widest && !characters.empty();
         characters.pop_back()) {
        width -= static_cast<int64_t>(widthOf(characters.back()));
    }
    return encodeCharacters(encoding, characters + marker);
}

HOWDAH_FUNCTION(mb_str_pad, R"((string $string, int $length, string $pad_string = " ",
                                int $pad_type = 1, ?string $encoding = null): string)") {
    const Encoding encoding = encodingArgument(arguments, 4);
    const int64_t length = countCharacters(encoding, arguments.text(0));
    const auto total = static_cast<size_t>(std::max(arguments.integer(1), length) - length);
    if (total == 0) {
        return retain(arguments[0]);
    }
    const size_t left = paddingOnLeft(arguments, total);
    const std::string_view pad = arguments.text(2);
    const auto padLength = static_cast<size_t>(countCharacters(encoding, pad));
    StringBuilder text;
    const auto fill = [&](size_t count) {
        for (; count > 0; count -= std::min(count, padLength)) {
            text.append(pad.substr(0, bytesOfCharacters(encoding, pad, count)));
        }
    };
    fill(left);
    text.append(arguments.text(0));
    fill(total - left);
    return text.take();
}

HOWDAH_FUNCTION(mb_strtoupper, "(string $string, ?string $encoding = null): string") {
    return convertCase(arguments, LetterCase::Upper, notFound);
}

HOWDAH_FUNCTION(mb_strtolower, "(string $string, ?string $encoding = null): string") {
    return convertCase(arguments, LetterCase::Lower, notFound);
}

HOWDAH_FUNCTION(mb_ucfirst, "(string $string, ?string $encoding = null): string") {
    return convertCase(arguments, LetterCase::Title, 1);
}

HOWDAH_FUNCTION(mb_lcfirst, "(string $string, ?string $encoding = null): string") {
    return convertCase(arguments, LetterCase::Lower, 1);
}

HOWDAH_FUNCTION(mb_strpos, "(string $haystack, string $needle, int $offset = 0, "
                           "?string $encoding = null): int|false") {
    return characterPosition(arguments, false, false);
}

HOWDAH_FUNCTION(mb_stripos, "(string $haystack, string $needle, int $offset = 0, "
                            "?string $encoding = null): int|false") {
    return characterPosition(arguments, true, false);
}

HOWDAH_FUNCTION(mb_strrpos, "(string $haystack, string $needle, int $offset = 0, "
                            "?string $encoding = null): int|false") {
    return characterPosition(arguments, false, true);
}

HOWDAH_FUNCTION(mb_strripos, "(string $haystack, string $needle, int $offset = 0, "
                             "?string $encoding = null): int|false") {
    return characterPosition(arguments, true, true);
}

HOWDAH_FUNCTION(mb_strstr, "(string $haystack, string $needle, bool $before_needle = false, "
                           "?string $encoding = null): string|false") {
    return charactersBeside(arguments, false, false);
}

HOWDAH_FUNCTION(mb_stristr, "(string $haystack, string $needle, bool $before_needle = false, "
                            "?string $encoding = null): string|false") {
    return charactersBeside(arguments, true, false);
}

HOWDAH_FUNCTION(mb_strrchr, "(string $haystack, string $needle, bool $before_needle = false, "
                            "?string $encoding = null): string|false") {
    return charactersBeside(arguments, false, true);
}

HOWDAH_FUNCTION(mb_strrichr, "(string $haystack, string $needle, bool $before_needle = false, "
                             "?string $encoding = null): string|false") {
    return charactersBeside(arguments, true, true);
}

HOWDAH_FUNCTION(mb_trim,
                "(string $string, ?string $characters = null, ?string $encoding = null): string") {
    return trimCharacters(arguments, true, true);
}

HOWDAH_FUNCTION(mb_ltrim,
                "(string $string, ?string $characters = null, ?string $encoding = null): string") {
    return trimCharacters(arguments, true, false);
}

HOWDAH_FUNCTION(mb_rtrim,
                "(string $string, ?string $characters = null, ?string $encoding = null): string") {
    return trimCharacters(arguments, false, true);
}

} // namespace howdah::runtime
