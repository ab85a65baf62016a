// The string functions that count in grapheme clusters, on utf8proc.
#include "runtime/library/arrays/support.h"
#include "runtime/library/strings/pieces.h"
#include "runtime/library/unicode/characters.h"

#include <utf8proc.h>
#include <vector>

namespace howdah::runtime {
namespace {

using Graphemes = std::vector<std::string_view>;

/// At most `most` of them; nothing if what it reads is not UTF-8.
std::optional<Graphemes> splitGraphemes(std::string_view text, size_t most = SIZE_MAX) {
    Graphemes clusters;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t previous = 0;
    for (size_t at = 0; at < text.size();) {
        const auto [code, length] = readCharacter(Encoding::Utf8, text, at);
        if (code == invalidCharacter) {
            return std::nullopt;
        }
        const auto next = static_cast<utf8proc_int32_t>(code);
        if (at != 0 && !utf8proc_grapheme_break_stateful(previous, next, &state)) {
            clusters.back() = {clusters.back().data(), clusters.back().size() + length};
        } else if (clusters.size() == most) {
            break;
        } else {
            clusters.push_back(text.substr(at, length));
        }
        previous = next;
        at += length;
    }
    return clusters;
}

std::string_view textOfGraphemes(std::span<const std::string_view> clusters) {
    return clusters.empty() ? ""
                            : std::string_view(clusters.front().begin(), clusters.back().end());
}

bool matchIgnoringCase(std::string_view one, std::string_view other) {
    const auto folded = [](std::string_view text) {
        return changeLetterCase(decodeCharacters(Encoding::Utf8, text), LetterCase::Fold, false);
    };
    return folded(one) == folded(other);
}

Result findGraphemes(Arguments arguments, bool ignoresCase, bool findsLast) {
    const std::optional<Graphemes> haystack = splitGraphemes(arguments.text(0));
    const std::optional<Graphemes> needle = splitGraphemes(arguments.text(1));
    if (!haystack || !needle) {
        return false;
    }
    const int64_t offset = arguments.integer(2);
    if (offset > std::ssize(*haystack) || offset < -std::ssize(*haystack)) {
        arguments.failValue(2, "must be contained in argument #1 ($haystack)");
    }
    const int64_t start = offset < 0 ? std::ssize(*haystack) + offset : offset;
    const bool endsAtStart = findsLast && offset < 0;
    const int64_t first = endsAtStart ? 0 : start;
    const int64_t last =
        std::min(endsAtStart ? start : INT64_MAX, std::ssize(*haystack) - std::ssize(*needle));
    for (int64_t step = 0; first + step <= last; ++step) {
        const int64_t at = findsLast ? last - step : first + step;
        const std::string_view text =
            textOfGraphemes(std::span(*haystack).subspan(at, needle->size()));
        if (ignoresCase ? matchIgnoringCase(text, arguments.text(1)) : text == arguments.text(1)) {
            return at;
        }
    }
    return false;
}

/// What a cluster counts for, by a GRAPHEME_EXTR_* constant.
size_t weightOfGrapheme(std::string_view cluster, int64_t measure) {
    if (measure == 0) {
        return 1;
    }
    return measure == 1 ? cluster.size() : decodeCharacters(Encoding::Utf8, cluster).size();
}

} // namespace

HOWDAH_CONSTANT(GRAPHEME_EXTR_COUNT, "0")
HOWDAH_CONSTANT(GRAPHEME_EXTR_MAXBYTES, "1")
HOWDAH_CONSTANT(GRAPHEME_EXTR_MAXCHARS, "2")

HOWDAH_FUNCTION(grapheme_strlen, "(string $string): int|false|null") {
    const std::optional<Graphemes> clusters = splitGraphemes(arguments.text(0));
    return clusters ? Result(clusters->size()) : Result();
}

HOWDAH_FUNCTION(grapheme_substr, R"((string $string, int $offset, ?int $length = null,
    string $locale = ""): string|false)") {
    const std::optional<Graphemes> clusters = splitGraphemes(arguments.text(0));
    if (!clusters) {
        return false;
    }
    const Value length = arguments.isNull(2) ? nullValue() : arguments[2];
    const IndexRange range = clampRange(std::ssize(*clusters), arguments.integer(1), length);
    return textOfGraphemes(std::span(*clusters).subspan(range.offset, range.length));
}

HOWDAH_FUNCTION(grapheme_str_split, "(string $string, int $length = 1): array|false") {
    const size_t length = countArgument(arguments, 1, 1);
    const std::optional<Graphemes> clusters = splitGraphemes(arguments.text(0));
    if (!clusters) {
        return false;
    }
    ArrayHandle pieces = adopt(newList());
    for (std::span rest(*clusters); !rest.empty();) {
        const size_t count = std::min(length, rest.size());
        appendText(pieces, textOfGraphemes(rest.first(count)));
        rest = rest.subspan(count);
    }
    return pieces;
}

HOWDAH_FUNCTION(grapheme_extract, R"((string $haystack, int $size, int $type = GRAPHEME_EXTR_COUNT,
    int $offset = 0, &$next = null): string|false)") {
    const std::string_view text = arguments.text(0);
    const size_t most = countArgument(arguments, 1, 0);
    int64_t start = arguments.integer(3) + (arguments.integer(3) < 0 ? std::ssize(text) : 0);
    arguments.assign(4, intValue(start));
    while (start >= 0 && start < std::ssize(text) && (text[start] & 0xc0) == 0x80) {
        ++start;
    }
    const bool isInside = start >= 0 && start < std::ssize(text);
    const auto clusters = isInside ? splitGraphemes(text.substr(start), most) : std::nullopt;
    if (!clusters) {
        return false;
    }
    size_t length = 0;
    size_t weight = 0;
    for (const std::string_view cluster : *clusters) {
        weight += weightOfGrapheme(cluster, arguments.integer(2));
        length += weight <= most ? cluster.size() : 0;
    }
    arguments.assign(4, intValue(start + static_cast<int64_t>(length)));
    return text.substr(start, length);
}

HOWDAH_FUNCTION(grapheme_strpos, R"((string $haystack, string $needle, int $offset = 0,
    string $locale = ""): int|false)") {
    return findGraphemes(arguments, false, false);
}

HOWDAH_FUNCTION(grapheme_stripos, R"((string $haystack, string $needle, int $offset = 0,
    string $locale = ""): int|false)") {
    return findGraphemes(arguments, true, false);
}

HOWDAH_FUNCTION(grapheme_strrpos, R"((string $haystack, string $needle, int $offset = 0,
    string $locale = ""): int|false)") {
    return findGraphemes(arguments, false, true);
}

HOWDAH_FUNCTION(grapheme_strripos, R"((string $haystack, string $needle, int $offset = 0,
    string $locale = ""): int|false)") {
    return findGraphemes(arguments, true, true);
}

} // namespace howdah::runtime
