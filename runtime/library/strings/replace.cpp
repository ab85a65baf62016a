// Replacing parts of strings.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/ascii.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/library/strings/pieces.h"

#include <numeric>
#include <string>
#include <vector>

namespace howdah::runtime {
namespace {

/// With no search for each match, and no branch on the bytes.
StringHandle replaceByte(const StringHandle& subject, char needle, char replacement,
                         int64_t& total) {
    if (view(subject).find(needle) == notFound) {
        return subject;
    }
    int64_t count = 0;
    String* result = mapBytes(view(subject), [=, &count](char byte) {
        count += byte == needle ? 1 : 0;
        return byte == needle ? replacement : byte;
    });
    total += count;
    return adopt(result);
}

/// Replaces in `subject` wherever `searched`, a text of the same length, has the needle.
StringHandle replaceMatches(const StringHandle& subject, std::string_view searched,
                            std::string_view needle, std::string_view replacement, int64_t& total) {
    const size_t count = needle.empty() ? 0 : countOccurrences(searched, needle);
    if (count == 0) {
        return subject;
    }
    total += static_cast<int64_t>(count);
    const std::string_view text = view(subject);
    String* result =
        allocateString(checkedSize(count, replacement.size(), text.size() - count * needle.size()));
    char* end = bytesOf(result);
    size_t done = 0;
    for (size_t index = 0; index < count; ++index) {
        const size_t match = findText(searched, needle, done);
        end = copyBytes(copyBytes(end, text.substr(done, match - done)), replacement);
        done = match + needle.size();
    }
    copyBytes(end, text.substr(done));
    return adopt(result);
}

class Replacer {
public:
    Replacer(Arguments arguments, bool ignoresCase)
        : arguments(arguments), ignoresCase(ignoresCase) {}

    Result run() {
        if (arguments.is(0, Tag::String) && arguments.is(1, Tag::Array)) {
            arguments.failType(1, "must be of type string when argument #1 ($search) is a string");
        }
        ValueHandle result = arguments.is(2, Tag::String)
                                 ? ValueHandle(replaceAll(share(arguments.string(2))))
                                 : ValueHandle(replaceInEach(arguments.array(2)));
        arguments.assign(3, intValue(count));
        return result;
    }

private:
    StringHandle replaceOne(const StringHandle& subject, std::string_view needle,
                            std::string_view replacement) {
        if (ignoresCase) {
            return replaceMatches(subject, ascii::lowered(view(subject)), ascii::lowered(needle),
                                  replacement, count);
        }
        if (needle.size() == 1 && replacement.size() == 1) {
            return replaceByte(subject, needle.front(), replacement.front(), count);
        }
        return replaceMatches(subject, view(subject), needle, replacement, count);
    }

    StringHandle replaceAll(StringHandle subject) {
        if (arguments.is(0, Tag::String)) {
            return replaceOne(subject, arguments.text(0), arguments.text(1));
        }
        Supply replacements(arguments[1]);
        for (const auto [key, search] : HeldEntries(arguments.array(0))) {
            if (subject->length == 0) {
                break;
            }
            const Value replacement = replacements.next();
            if (search.tag == Tag::String && replacement.tag == Tag::String) {
                subject = replaceOne(subject, view(search.string), view(replacement.string));
                continue;
            }
            const StringHandle needle = textOf(search);
            subject = replaceOne(subject, view(needle), view(textOf(replacement)));
        }
        return subject;
    }

    ArrayHandle replaceInEach(const Array* subjects) {
        ArrayHandle results = adopt(newList(arraySize(subjects)));
        for (const auto [key, subject] : entriesOf(subjects)) {
            arrayAddNew(results.get(), key, replaceAll(textOf(subject)).takeValue());
        }
        return results;
    }

    Arguments arguments;
    bool ignoresCase;
    int64_t count = 0;
};

String* translateBytes(std::string_view text, std::string_view from, std::string_view to) {
    std::array<char, 256> table;
    std::iota(table.begin(), table.end(), 0);
    for (size_t index = 0; index < from.size() && index < to.size(); ++index) {
        table[static_cast<uint8_t>(from[index])] = to[index];
    }
    return mapBytes(text, [&table](char byte) { return table[static_cast<uint8_t>(byte)]; });
}

/// At each place the longest key wins, and nothing is replaced twice.
String* translatePairs(std::string_view text, const Array* pairs) {
    ByteSet startsKey("");
    std::vector<size_t> lengths;
    for (const auto [key, value] : entriesOf(pairs)) {
        const StringHandle name = textOf(key.value());
        if (name->length == 0) {
            runningBuiltin().warn("Ignoring replacement of empty string");
        } else if (std::ranges::find(lengths, name->length) == lengths.end()) {
            lengths.push_back(name->length);
        }
        startsKey.add(*bytesOf(name.get()));
    }
    std::ranges::sort(lengths, std::greater());
    StringBuilder result(text.size());
    size_t done = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!startsKey(text[at])) {
            continue;
        }
        for (const size_t length : lengths) {
            const bool fits = length <= text.size() - at;
            if (const Value* found = fits ? arrayFind(pairs, text.substr(at, length)) : nullptr) {
                result.append(text.substr(done, at - done));
                result.append(view(textOf(*found)));
                done = at + length;
                at = done - 1;
                break;
            }
        }
    }
    result.append(text.substr(done));
    return result.take();
}

Value spliceString(Value subject, Value replacement, Value offset, Value length) {
    const StringHandle kept = textOf(subject);
    const std::string_view text = view(kept);
    const int64_t start = toInt(offset);
    const std::string_view cut = sliceOf(
        text, start, length.tag == Tag::Undefined ? std::nullopt : std::optional(toInt(length)));
    StringBuilder result(text.size());
    result.append(std::string_view(text.begin(), cut.begin()));
    result.append(view(textOf(replacement)));
    result.append(std::string_view(cut.end(), text.end()));
    return result.takeValue();
}

} // namespace

HOWDAH_FUNCTION(str_replace, "(array|string $search, array|string $replace, array|string $subject, "
                             "&$count = null): array|string") {
    return Replacer(arguments, false).run();
}

HOWDAH_FUNCTION(str_ireplace, "(array|string $search, array|string $replace, "
                              "array|string $subject, &$count = null): array|string") {
    return Replacer(arguments, true).run();
}

HOWDAH_FUNCTION(strtr, "(string $string, array|string $from, ?string $to = null): string") {
    if (arguments.isNull(2) != arguments.is(1, Tag::Array)) {
        arguments.failExpected(1, arguments.isNull(2) ? "array" : "string");
    }
    if (arguments.text(0).empty()) {
        return emptyString();
    }
    return arguments.isNull(2)
               ? translatePairs(arguments.text(0), arguments.array(1))
               : translateBytes(arguments.text(0), arguments.text(1), arguments.text(2));
}

HOWDAH_FUNCTION(substr_replace, "(array|string $string, array|string $replace, array|int $offset, "
                                "array|int|null $length = null): array|string") {
    Supply replacements(arguments[1]);
    Supply offsets(arguments[2]);
    Supply lengths(arguments.isNull(3) ? undefinedValue() : arguments[3]);
    if (arguments.is(0, Tag::String)) {
        if (arguments.is(2, Tag::Array) || arguments.is(3, Tag::Array)) {
            arguments.failType(arguments.is(2, Tag::Array) ? 2 : 3,
                               "cannot be an array when working on a single string");
        }
        return spliceString(arguments[0], replacements.next(), offsets.next(), lengths.next());
    }
    ArrayHandle results = adopt(newList());
    for (const auto [key, subject] : entriesOf(arguments.array(0))) {
        arrayAddNew(results.get(), key,
                    spliceString(subject, replacements.next(), offsets.next(), lengths.next()));
    }
    return results;
}

} // namespace howdah::runtime
