// Finding and comparing strings.
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/text_words.h"
#include "runtime/library/strings/pieces.h"

#include <cstring>
#include <string>

namespace howdah::runtime {
namespace {

constexpr std::string_view outsideHaystack = "must be contained in argument #1 ($haystack)";

/// An offset that counts from the end when it is negative.
size_t offsetArgument(Arguments arguments, size_t index, size_t length) {
    const int64_t offset = arguments.integer(index);
    const auto size = static_cast<int64_t>(length);
    if (offset > size || offset < -size) {
        arguments.failValue(index, outsideHaystack);
    }
    return static_cast<size_t>(offset < 0 ? size + offset : offset);
}

Result positionOrFalse(size_t position) {
    return position != notFound ? Result(position) : Result(false);
}

Result findFirst(Arguments arguments, std::string_view haystack, std::string_view needle) {
    return positionOrFalse(
        findText(haystack, needle, offsetArgument(arguments, 2, haystack.size())));
}

/// A negative offset is the last place where a match may start.
Result findLast(Arguments arguments, std::string_view haystack, std::string_view needle) {
    const size_t offset = offsetArgument(arguments, 2, haystack.size());
    if (arguments.integer(2) < 0) {
        return positionOrFalse(haystack.rfind(needle, offset));
    }
    const size_t position = haystack.rfind(needle);
    return positionOrFalse(position >= offset ? position : notFound);
}

Result sideOfMatch(Arguments arguments, size_t position, bool before) {
    if (position == notFound) {
        return false;
    }
    const std::string_view text = arguments.text(0);
    return partOf(arguments.string(0), before ? text.substr(0, position) : text.substr(position));
}

size_t spanLength(Arguments arguments, bool ofMembers) {
    const ByteSet isMember(arguments.text(1));
    return ascii::skip(
        sliceOf(arguments.text(0), arguments.integer(2), arguments.optionalInteger(3)), 0,
        [&](char byte) { return isMember(byte) == ofMembers; });
}

/// The difference of the first bytes that differ, or else the order of the lengths.
int byteDifference(std::string_view left, std::string_view right, bool ignoresCase) {
    for (size_t index = 0; index < left.size() && index < right.size(); ++index) {
        const uint8_t first = ignoresCase ? ascii::toLower(left[index]) : left[index];
        const uint8_t second = ignoresCase ? ascii::toLower(right[index]) : right[index];
        if (first != second) {
            return first - second;
        }
    }
    return threeWay(left.size(), right.size());
}

int comparePrefixes(Arguments arguments, bool ignoresCase) {
    const size_t length = countArgument(arguments, 2, 0);
    return byteDifference(arguments.text(0).substr(0, length), arguments.text(1).substr(0, length),
                          ignoresCase);
}

} // namespace

HOWDAH_FUNCTION(strpos, "(string $haystack, string $needle, int $offset = 0): int|false") {
    return findFirst(arguments, arguments.text(0), arguments.text(1));
}

HOWDAH_FUNCTION(stripos, "(string $haystack, string $needle, int $offset = 0): int|false") {
    return findFirst(arguments, ascii::lowered(arguments.text(0)),
                     ascii::lowered(arguments.text(1)));
}

HOWDAH_FUNCTION(strrpos, "(string $haystack, string $needle, int $offset = 0): int|false") {
    return findLast(arguments, arguments.text(0), arguments.text(1));
}

HOWDAH_FUNCTION(strripos, "(string $haystack, string $needle, int $offset = 0): int|false") {
    return findLast(arguments, ascii::lowered(arguments.text(0)),
                    ascii::lowered(arguments.text(1)));
}

HOWDAH_FUNCTION(
    strstr, "pure (string $haystack, string $needle, bool $before_needle = false): string|false") {
    return sideOfMatch(arguments, findText(arguments.text(0), arguments.text(1)),
                       arguments.boolean(2));
}
HOWDAH_ALIAS(strchr, strstr)

HOWDAH_FUNCTION(
    stristr, "pure (string $haystack, string $needle, bool $before_needle = false): string|false") {
    const size_t position =
        ascii::lowered(arguments.text(0)).find(ascii::lowered(arguments.text(1)));
    return sideOfMatch(arguments, position, arguments.boolean(2));
}

HOWDAH_FUNCTION(
    strrchr, "pure (string $haystack, string $needle, bool $before_needle = false): string|false") {
    const size_t position = arguments.text(0).rfind(ascii::at(arguments.text(1), 0));
    return sideOfMatch(arguments, position, arguments.boolean(2));
}

HOWDAH_FUNCTION(strpbrk, "(string $string, string $characters): string|false") {
    if (arguments.text(1).empty()) {
        arguments.failValue(1, "must be a non-empty string");
    }
    const ByteSet isWanted(arguments.text(1));
    const std::string_view text = arguments.text(0);
    const size_t position = ascii::skip(text, 0, [&](char byte) { return !isWanted(byte); });
    return sideOfMatch(arguments, position < text.size() ? position : notFound, false);
}

HOWDAH_FUNCTION(str_contains, "pure (string $haystack, string $needle): bool") {
    return findText(arguments.text(0), arguments.text(1)) != notFound;
}

HOWDAH_FUNCTION(str_starts_with, "pure (string $haystack, string $needle): bool") {
    return arguments.text(0).starts_with(arguments.text(1));
}

HOWDAH_FUNCTION(str_ends_with, "pure (string $haystack, string $needle): bool") {
    return arguments.text(0).ends_with(arguments.text(1));
}

HOWDAH_FUNCTION(substr_count,
                "(string $haystack, string $needle, int $offset = 0, ?int $length = null): int") {
    const std::string_view needle = nonEmptyArgument(arguments, 1);
    std::string_view text = arguments.text(0);
    text.remove_prefix(offsetArgument(arguments, 2, text.size()));
    if (!arguments.isNull(3)) {
        text = text.substr(0, offsetArgument(arguments, 3, text.size()));
    }
    return countOccurrences(text, needle);
}

HOWDAH_FUNCTION(
    strspn,
    "pure (string $string, string $characters, int $offset = 0, ?int $length = null): int") {
    return spanLength(arguments, true);
}

HOWDAH_FUNCTION(
    strcspn,
    "pure (string $string, string $characters, int $offset = 0, ?int $length = null): int") {
    return spanLength(arguments, false);
}

HOWDAH_FUNCTION(strcmp, "pure (string $string1, string $string2): int") {
    return stringDifference(arguments.string(0), arguments.string(1));
}

HOWDAH_FUNCTION(strcoll, "pure (string $string1, string $string2): int") {
    return std::strcmp(bytesOf(arguments.string(0)), bytesOf(arguments.string(1)));
}

HOWDAH_FUNCTION(strcasecmp, "pure (string $string1, string $string2): int") {
    return byteDifference(arguments.text(0), arguments.text(1), true);
}

HOWDAH_FUNCTION(strncmp, "(string $string1, string $string2, int $length): int") {
    return comparePrefixes(arguments, false);
}

HOWDAH_FUNCTION(strncasecmp, "(string $string1, string $string2, int $length): int") {
    return comparePrefixes(arguments, true);
}

HOWDAH_FUNCTION(strnatcmp, "pure (string $string1, string $string2): int") {
    return compareNaturally(arguments.text(0), arguments.text(1), false);
}

HOWDAH_FUNCTION(strnatcasecmp, "pure (string $string1, string $string2): int") {
    return compareNaturally(arguments.text(0), arguments.text(1), true);
}

HOWDAH_FUNCTION(substr_compare, "(string $haystack, string $needle, int $offset, "
                                "?int $length = null, bool $case_insensitive = false): int") {
    const size_t length = arguments.isNull(3) ? notFound : countArgument(arguments, 3, 0);
    if (length > 0 && arguments.integer(2) > std::ssize(arguments.text(0))) {
        arguments.failValue(2, outsideHaystack);
    }
    const std::string_view rest = sliceOf(arguments.text(0), arguments.integer(2), std::nullopt);
    return byteDifference(rest.substr(0, length), arguments.text(1).substr(0, length),
                          arguments.boolean(4));
}

} // namespace howdah::runtime
