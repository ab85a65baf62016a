// Splitting, joining and wrapping.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/core/operators/decimal.h"
#include "runtime/core/operators/text_words.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string_cells.h"
#include "runtime/library/strings/pieces.h"

#include <ranges>

namespace howdah::runtime {
namespace {

/// For a list of strings and ints, whose text has this length.
String* joinPlainly(std::string_view separator, std::span<const Value> values, size_t length) {
    String* result = allocateString(length);
    char* end = bytesOf(result);
    for (const Value& value : values) {
        if (&value != values.data()) {
            end = copyBytes(end, separator);
        }
        if (value.tag == Tag::String) {
            end = copyBytes(end, view(value.string));
        } else {
            const size_t digits = decimalLength(value.integer);
            writeDecimal(std::exchange(end, end + digits), digits, value.integer);
        }
    }
    return result;
}

String* joinElements(std::string_view separator, const Array* elements) {
    size_t expected = checkedSize(arraySize(elements), separator.size());
    bool isPlain = isDense(elements) && arraySize(elements) > 1;
    for (const auto [key, value] : HeldEntries(elements)) {
        if (value.tag == Tag::String) {
            expected += value.string->length;
        } else if (value.tag == Tag::Int) {
            expected += decimalLength(value.integer);
        } else {
            expected += 4;
            isPlain = false;
        }
    }
    if (isPlain) {
        return joinPlainly(separator, {elements->values, elements->listSize},
                           expected - separator.size());
    }
    StringBuilder text(expected);
    std::string_view before;
    const auto add = [&text](std::string_view bytes) {
        copyBytes(text.extend(bytes.size()), bytes);
    };
    for (const auto [key, value] : HeldEntries(elements)) {
        add(std::exchange(before, separator));
        if (value.tag == Tag::String) {
            add(view(value.string));
        } else if (value.tag == Tag::Int) {
            text.appendInt(value.integer);
        } else {
            add(view(textOf(value)));
        }
    }
    return text.take();
}

/// Each place where a piece can end has a bit in one word.
constexpr size_t longestShortText = 63;

/// Bit n says whether a piece ends at n: at a separator, or at the end of the string.
uint64_t pieceEnds(const String* string, char separator) {
    const size_t size = string->length;
    uint64_t ends = 0;
    // From the end backwards, so that only the last word has bytes of the header, which drop out.
    for (size_t end = size; end > 0; end -= std::min(end, wordBytes)) {
        const uint64_t found = positionsInWord(wordBefore(string, end), separator);
        ends |= end >= wordBytes ? found << (end - wordBytes) : found >> (wordBytes - end);
    }
    return ends | uint64_t{1} << size;
}

/// The cuts are found first, so that the list is made at its full size.
Array* splitShortText(char separator, String* string) {
    uint64_t ends = pieceEnds(string, separator);
    const size_t count = std::popcount(ends);
    size_t start = 0;
    return newListFrom(count, std::views::iota(size_t{0}, count), [&](size_t /*index*/) {
        const size_t end = std::countr_zero(std::exchange(ends, ends & (ends - 1)));
        const std::string_view piece(bytesOf(string) + start, end - start);
        start = end + 1;
        return stringValue(count == 1 ? retain(string) : newStringInline(piece));
    });
}

/// The first cuts are found ahead, which for most lines is all of them.
Array* splitAtEach(char separator, String* string) {
    if (string->length <= longestShortText) {
        return splitShortText(separator, string);
    }
    const std::string_view text = view(string);
    std::array<size_t, 32> cuts;
    size_t count = 0;
    size_t next = text.find(separator);
    for (; next != notFound && count < cuts.size(); next = text.find(separator, next + 1)) {
        cuts[count++] = next;
    }
    Array* pieces = newList(count + 1);
    size_t start = 0;
    const auto cutAt = [&](size_t end) {
        arrayAppend(pieces, stringValue(newStringInline({text.data() + start, end - start})));
        start = end + 1;
    };
    std::for_each_n(cuts.begin(), count, cutAt);
    for (; next != notFound; next = text.find(separator, start)) {
        cutAt(next);
    }
    arrayAppend(pieces, stringValue(partOf(string, text.substr(start))));
    return pieces;
}

/// What `strtok` has left to read.
String* tokenized = nullptr;
size_t tokenizedOffset = 0;

void forgetTokenized() {
    adopt(std::exchange(tokenized, nullptr)).reset();
}

void startTokenizing(String* string) {
    static bool isRegistered = false;
    if (!std::exchange(isRegistered, true)) {
        releaseAtExit(forgetTokenized);
    }
    forgetTokenized();
    tokenized = retain(string);
    tokenizedOffset = 0;
}

String* wrapWords(std::string_view text, int64_t width, std::string_view lineBreak, bool cuts) {
    StringBuilder wrapped(text.size());
    size_t lineStart = 0;
    size_t lastSpace = 0;
    const auto endLine = [&](size_t end, size_t nextStart) {
        wrapped.append(text.substr(lineStart, end - lineStart));
        wrapped.append(lineBreak);
        lineStart = nextStart;
        lastSpace = nextStart;
    };
    for (size_t at = 0; at < text.size(); ++at) {
        const bool isFull = static_cast<int64_t>(at - lineStart) >= width;
        const bool mayEndText = lineBreak.size() == 1 && !cuts;
        if (text[at] == lineBreak.front() && text.substr(at).starts_with(lineBreak) &&
            (mayEndText || at + lineBreak.size() < text.size())) {
            endLine(at, at + lineBreak.size());
            at += lineBreak.size() - 1;
        } else if (text[at] == ' ') {
            if (isFull) {
                endLine(at, at + 1);
            }
            lastSpace = at;
        } else if (isFull && lineStart < lastSpace) {
            endLine(lastSpace, lastSpace + 1);
        } else if (isFull && cuts) {
            endLine(at, at);
        }
    }
    wrapped.append(text.substr(lineStart));
    return wrapped.take();
}

} // namespace

HOWDAH_FUNCTION(implode, "(array|string $separator, ?array $array = null): string") {
    if (!arguments.isNull(1)) {
        if (arguments.is(0, Tag::Array)) {
            arguments.failExpected(0, "string");
        }
        return joinElements(arguments.text(0), arguments.array(1));
    }
    if (!arguments.is(0, Tag::Array)) {
        throwTypeError(arguments.functionName(),
                       "(): If argument #1 ($separator) is of type "
                       "string, argument #2 ($array) must be of type array, null given");
    }
    return joinElements("", arguments.array(0));
}
HOWDAH_ALIAS(join, implode)

HOWDAH_FUNCTION(explode,
                "(string $separator, string $string, int $limit = 9223372036854775807): array") {
    const std::string_view separator = nonEmptyArgument(arguments, 0);
    std::string_view rest = arguments.text(1);
    const int64_t limit = arguments.integer(2);
    // A negative limit leaves out that many pieces at the end.
    int64_t cuts = limit >= 0 ? limit - 1
                              : static_cast<int64_t>(countOccurrences(rest, separator)) + 1 + limit;
    if (separator.size() == 1 && limit > std::ssize(rest)) {
        return splitAtEach(separator.front(), arguments.string(1));
    }
    ArrayHandle pieces = adopt(newList());
    for (; cuts > 0; --cuts) {
        const size_t end = findText(rest, separator);
        if (end == notFound) {
            break;
        }
        appendText(pieces, rest.substr(0, end));
        rest.remove_prefix(end + separator.size());
    }
    if (limit >= 0) {
        arrayAppend(pieces.get(), stringValue(partOf(arguments.string(1), rest)));
    }
    return pieces;
}

HOWDAH_FUNCTION(str_split, "(string $string, int $length = 1): array") {
    const std::string_view text = arguments.text(0);
    const size_t length = countArgument(arguments, 1, 1);
    ArrayHandle pieces = adopt(newList((text.size() + length - 1) / length));
    for (size_t at = 0; at < text.size(); at += length) {
        appendText(pieces, text.substr(at, length));
    }
    return pieces;
}

HOWDAH_FUNCTION(chunk_split, R"((string $string, int $length = 76,
                                 string $separator = "\r\n"): string)") {
    const std::string_view text = arguments.text(0);
    const size_t length = countArgument(arguments, 1, 1);
    StringBuilder result(
        checkedSize(text.size() / length + 1, arguments.text(2).size(), text.size()));
    for (size_t at = 0; at == 0 || at < text.size(); at += length) {
        result.append(text.substr(at, length));
        result.append(arguments.text(2));
    }
    return result.take();
}

HOWDAH_FUNCTION(strtok, "(string $string, ?string $token = null): string|false") {
    if (!arguments.isNull(1)) {
        startTokenizing(arguments.string(0));
    }
    if (tokenized == nullptr) {
        arguments.warn("Both arguments must be provided when starting tokenization");
        return false;
    }
    const std::string_view text = view(tokenized);
    if (tokenizedOffset >= text.size()) {
        return false;
    }
    const ByteSet isDelimiter(arguments.text(arguments.isNull(1) ? 0 : 1));
    const size_t start = ascii::skip(text, tokenizedOffset, isDelimiter);
    if (start == text.size()) {
        forgetTokenized();
        return false;
    }
    const size_t end = ascii::skip(text, start, [&](char byte) { return !isDelimiter(byte); });
    tokenizedOffset = end + 1;
    return text.substr(start, end - start);
}

HOWDAH_FUNCTION(wordwrap, R"((string $string, int $width = 75, string $break = "\n",
                              bool $cut_long_words = false): string)") {
    if (arguments.text(0).empty()) {
        return emptyString();
    }
    const std::string_view lineBreak = nonEmptyArgument(arguments, 2);
    if (arguments.integer(1) == 0 && arguments.boolean(3)) {
        arguments.failValue(3, "cannot be true when argument #2 ($width) is 0");
    }
    return wrapWords(arguments.text(0), arguments.integer(1), lineBreak, arguments.boolean(3));
}

HOWDAH_FUNCTION(str_word_count,
                "(string $string, int $format = 0, ?string $characters = null): array|int") {
    const int64_t format = arguments.integer(1);
    if (format < 0 || format > 2) {
        arguments.failValue(1, "must be a valid format value");
    }
    std::string_view text = arguments.text(0);
    const ByteSet isListed = ByteSet::withRanges(arguments.isNull(2) ? "" : arguments.text(2));
    const auto isInWord = [&](char byte) {
        return ascii::isLetter(byte) || byte == '\'' || byte == '-' || isListed(byte);
    };
    const char first = ascii::at(text, 0);
    size_t at = (first == '\'' || first == '-') && !isListed(first) ? 1 : 0;
    text.remove_suffix(text.ends_with('-') && !isListed('-') ? 1 : 0);
    ArrayHandle words = adopt(newList());
    for (; at < text.size(); ++at) {
        const size_t start = std::exchange(at, ascii::skip(text, at, isInWord));
        if (at > start) {
            const size_t key = format == 2 ? start : arraySize(words.get());
            arraySet(words.get(), Key::ofInt(static_cast<int64_t>(key)),
                     newStringValue(text.substr(start, at - start)));
        }
    }
    return format == 0 ? Result(arraySize(words.get())) : Result(words);
}

HOWDAH_FUNCTION(count_chars, "(string $string, int $mode = 0): array|string") {
    const int64_t mode = arguments.integer(1);
    if (mode < 0 || mode > 4) {
        arguments.failValue(1, "must be between 0 and 4 (inclusive)");
    }
    std::array<int64_t, 256> counts{};
    for (const char byte : arguments.text(0)) {
        ++counts[static_cast<uint8_t>(byte)];
    }
    ArrayHandle table = adopt(newList());
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) {
        // The odd modes list the bytes that occur.
        if (mode == 0 || (counts[byte] != 0) == (mode % 2 != 0)) {
            arraySet(table.get(), Key::ofInt(byte), intValue(counts[byte]));
            bytes += static_cast<char>(byte);
        }
    }
    return mode < 3 ? Result(table) : Result(bytes);
}

} // namespace howdah::runtime
