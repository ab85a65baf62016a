// Matching, splitting and filtering with regular expressions.
#include "runtime/library/regex/pattern.h"
#include "runtime/library/strings/pieces.h"

#include <limits>
#include <vector>

namespace howdah::runtime {
namespace {

constexpr int64_t orderMask = 0xff;
constexpr int64_t setOrder = 2;
constexpr int64_t splitsNoEmpty = 1;
constexpr int64_t splitCapturesDelimiters = 2;
constexpr int64_t splitCapturesOffsets = 4;

/// A list of matches for each group.
Array* collectByGroup(Matcher& matcher, int64_t flags, int64_t& count) {
    std::vector<ArrayHandle> lists(matcher.groupCount());
    std::ranges::generate(lists, [] { return adopt(newList()); });
    ArrayHandle marks = adopt(newList());
    for (; matcher.next(); ++count) {
        for (size_t index = 0; index < lists.size(); ++index) {
            arrayAppend(lists[index].get(), matcher.groupValue(index, flags));
        }
        if (matcher.mark() != nullptr) {
            arraySet(marks.get(), Key::ofInt(count), newStringValue(matcher.mark()));
        }
    }
    Array* result = newList(lists.size());
    for (size_t index = 0; index < lists.size(); ++index) {
        if (String* name = matcher.groupName(index)) {
            arraySet(result, Key::exact(name), retain(lists[index].value()));
        }
        arrayAppend(result, lists[index].takeValue());
    }
    if (arraySize(marks.get()) > 0) {
        arraySet(result, "MARK", marks.takeValue());
    }
    return result;
}

Array* collectMatches(Matcher& matcher, int64_t flags, bool findsAll, int64_t& count) {
    if (!findsAll) {
        count = matcher.next() ? 1 : 0;
        return count > 0 ? matcher.groups(flags) : emptyArray();
    }
    if ((flags & orderMask) != setOrder) {
        return collectByGroup(matcher, flags, count);
    }
    Array* sets = newList();
    for (; matcher.next(); ++count) {
        arrayAppend(sets, arrayValue(matcher.groups(flags)));
    }
    return sets;
}

Result matchArguments(Arguments arguments, bool findsAll) {
    const std::shared_ptr<Pattern> pattern = compilePattern(arguments.text(0));
    if (!pattern) {
        return false;
    }
    const std::string_view subject = arguments.text(1);
    const int64_t offset = arguments.integer(4);
    if (offset == std::numeric_limits<int64_t>::min()) {
        arguments.failValue(4, "must be greater than ", offset);
    }
    arguments.assign(2, arrayValue(emptyArray()));
    if ((arguments.integer(3) & orderMask) > (findsAll ? setOrder : 0)) {
        arguments.failValue(3, "must be a PREG_* constant");
    }
    if (offset > std::ssize(subject)) {
        lastRegexError = RegexError::Internal;
        return false;
    }
    lastRegexError = RegexError::None;
    Matcher matcher(*pattern, subject,
                    subject.size() - sliceOf(subject, offset, std::nullopt).size());
    int64_t count = 0;
    if (arguments.wants(2)) {
        arguments.assign(
            2, arrayValue(collectMatches(matcher, arguments.integer(3), findsAll, count)));
    } else {
        while ((findsAll || count == 0) && matcher.next()) {
            ++count;
        }
    }
    return matcher.hasFailed() ? Result(false) : Result(count);
}

} // namespace

HOWDAH_CONSTANT(PREG_PATTERN_ORDER, "1")
HOWDAH_CONSTANT(PREG_SET_ORDER, "2")
HOWDAH_CONSTANT(PREG_OFFSET_CAPTURE, "256")
HOWDAH_CONSTANT(PREG_UNMATCHED_AS_NULL, "512")
HOWDAH_CONSTANT(PREG_SPLIT_NO_EMPTY, "1")
HOWDAH_CONSTANT(PREG_SPLIT_DELIM_CAPTURE, "2")
HOWDAH_CONSTANT(PREG_SPLIT_OFFSET_CAPTURE, "4")
HOWDAH_CONSTANT(PREG_GREP_INVERT, "1")
HOWDAH_CONSTANT(PREG_NO_ERROR, "0")
HOWDAH_CONSTANT(PREG_INTERNAL_ERROR, "1")
HOWDAH_CONSTANT(PREG_BACKTRACK_LIMIT_ERROR, "2")
HOWDAH_CONSTANT(PREG_RECURSION_LIMIT_ERROR, "3")
HOWDAH_CONSTANT(PREG_BAD_UTF8_ERROR, "4")
HOWDAH_CONSTANT(PREG_BAD_UTF8_OFFSET_ERROR, "5")
HOWDAH_CONSTANT(PREG_JIT_STACKLIMIT_ERROR, "6")

HOWDAH_FUNCTION(preg_match, "(string $pattern, string $subject, &$matches = null, int $flags = 0, "
                            "int $offset = 0): int|false") {
    return matchArguments(arguments, false);
}

HOWDAH_FUNCTION(preg_match_all, "(string $pattern, string $subject, &$matches = null, "
                                "int $flags = 0, int $offset = 0): int|false") {
    return matchArguments(arguments, true);
}

HOWDAH_FUNCTION(
    preg_split,
    "(string $pattern, string $subject, int $limit = -1, int $flags = 0): array|false") {
    const std::shared_ptr<Pattern> pattern = compilePattern(arguments.text(0));
    if (!pattern) {
        return false;
    }
    const std::string_view subject = arguments.text(1);
    const int64_t flags = arguments.integer(3);
    ArrayHandle pieces = adopt(newList());
    const auto add = [&](std::string_view piece, int64_t offset) {
        if (piece.empty() && (flags & splitsNoEmpty) != 0) {
            return false;
        }
        const Value text = newStringValue(piece);
        arrayAppend(pieces.get(),
                    (flags & splitCapturesOffsets) != 0 ? withOffset(text, offset) : text);
        return true;
    };
    const int64_t limit = arguments.integer(2);
    int64_t piecesLeft = limit == 0 || limit == -1 ? std::numeric_limits<int64_t>::max() : limit;
    lastRegexError = RegexError::None;
    Matcher matcher(*pattern, subject);
    size_t done = 0;
    for (; piecesLeft > 1 && matcher.next(); done = matcher.end()) {
        piecesLeft -=
            add(subject.substr(done, matcher.start() - done), static_cast<int64_t>(done)) ? 1 : 0;
        const size_t delimiters =
            (flags & splitCapturesDelimiters) != 0 ? matcher.matchedCount() : 0;
        for (size_t index = 1; index < delimiters; ++index) {
            add(matcher.group(index), matcher.groupOffset(index));
        }
    }
    add(subject.substr(done), static_cast<int64_t>(done));
    return matcher.hasFailed() ? Result(false) : Result(pieces);
}

HOWDAH_FUNCTION(preg_grep, "(string $pattern, array $array, int $flags = 0): array|false") {
    const std::shared_ptr<Pattern> pattern = compilePattern(arguments.text(0));
    if (!pattern) {
        return false;
    }
    lastRegexError = RegexError::None;
    const bool isInverted = (arguments.integer(2) & 1) != 0;
    ArrayHandle kept = adopt(newList());
    for (const auto [key, value] : entriesOf(arguments.array(1))) {
        const StringHandle subject = textOf(value);
        Matcher matcher(*pattern, view(subject));
        const bool matches = matcher.next();
        if (matcher.hasFailed()) {
            break;
        }
        if (matches != isInverted) {
            arrayAddNew(kept.get(), key, retain(value));
        }
    }
    return kept;
}

HOWDAH_FUNCTION(preg_quote, "pure (string $str, ?string $delimiter = null): string") {
    ByteSet isSpecial(".\\+*?[^$(){}=!><|:-#]");
    isSpecial.add(arguments.isNull(1) ? '.' : *bytesOf(arguments.string(1)));
    StringBuilder quoted;
    for (const char byte : arguments.text(0)) {
        if (byte == '\0') {
            quoted.append("\\000");
        } else {
            quoted.append(isSpecial(byte) ? "\\" : "");
            quoted.append(byte);
        }
    }
    return quoted.take();
}

HOWDAH_FUNCTION(preg_last_error, "(): int") {
    return static_cast<int64_t>(lastRegexError);
}

HOWDAH_FUNCTION(preg_last_error_msg, "(): string") {
    static constexpr auto messages = std::to_array<std::string_view>({
        "No error",
        "Internal error",
        "Backtrack limit exhausted",
        "Recursion limit exhausted",
        "Malformed UTF-8 characters, possibly incorrectly encoded",
        "The offset did not correspond to the beginning of a valid UTF-8 code point",
        "JIT stack limit exhausted",
    });
    return messages[static_cast<size_t>(lastRegexError)];
}

} // namespace howdah::runtime
