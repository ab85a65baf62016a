// Small tools for builtins that cut strings into pieces and collect them.
#pragma once

#include "runtime/core/arrays/array.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/core/values/string.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace howdah::runtime {

constexpr size_t notFound = std::string_view::npos;

/// An owned string for `part`, which lies in `whole`. All of `whole` is shared and not copied.
inline String* partOf(String* whole, std::string_view part) {
    return part.size() == whole->length ? retain(whole) : newString(part);
}

inline StringHandle textOf(Value value) {
    return adopt(toString(value));
}

inline void appendText(const ArrayHandle& list, std::string_view text) {
    arrayAppend(list.get(), newStringValue(text));
}

/// The bytes that an offset and a length select, as in `substr`: negative ones count from the end.
inline std::string_view sliceOf(std::string_view text, int64_t offset,
                                std::optional<int64_t> length) {
    const auto size = static_cast<int64_t>(text.size());
    const int64_t start = offset < 0 ? std::max<int64_t>(size + offset, 0) : std::min(offset, size);
    const int64_t left = size - start;
    const int64_t wanted = length.value_or(left);
    const int64_t count = wanted < 0 ? std::max<int64_t>(left + wanted, 0) : std::min(wanted, left);
    return {text.data() + start, static_cast<size_t>(count)};
}

/// Like `text.find`, which for a needle of one byte makes a second call to compare it.
inline size_t findText(std::string_view text, std::string_view needle, size_t from = 0) {
    return needle.size() == 1 ? text.find(needle.front(), from) : text.find(needle, from);
}

/// Occurrences that do not overlap, of a needle that is not empty.
inline size_t countOccurrences(std::string_view text, std::string_view needle) {
    size_t count = 0;
    for (size_t at = findText(text, needle); at != notFound;
         at = findText(text, needle, at + needle.size())) {
        ++count;
    }
    return count;
}

/// An owned string with `map` applied to each byte.
template <typename Map>
String* mapBytes(std::string_view text, Map map) {
    String* result = allocateString(text.size());
    std::ranges::transform(text, bytesOf(result), map);
    return result;
}

/// An int argument that must not be below `least`.
inline size_t countArgument(Arguments arguments, size_t index, int64_t least) {
    if (arguments.integer(index) < least) {
        arguments.failValue(index, least == 1 ? "must be greater than 0"
                                              : "must be greater than or equal to 0");
    }
    return static_cast<size_t>(arguments.integer(index));
}

inline std::string_view nonEmptyArgument(Arguments arguments, size_t index) {
    if (arguments.text(index).empty()) {
        arguments.failValue(index, "must not be empty");
    }
    return arguments.text(index);
}

/// How much of `total` goes on the left, by the pad string and type that are arguments 2 and 3.
size_t paddingOnLeft(Arguments arguments, size_t total);

/// An argument that is either one value for every step or an array of one for each.
class Supply {
public:
    explicit Supply(Value source) : source(source) {}

    /// Borrowed; Undefined once an array has run out.
    Value next() {
        if (source.tag != Tag::Array) {
            return source;
        }
        position = arraySeek(source.array, position);
        return position < arrayEnd(source.array) ? arrayValueAt(source.array, position++)
                                                 : undefinedValue();
    }

private:
    Value source;
    uint32_t position = 0;
};

class ByteSet {
public:
    constexpr explicit ByteSet(std::string_view bytes) {
        for (const char byte : bytes) {
            add(static_cast<uint8_t>(byte));
        }
    }

    /// Reads `a..z` as a range, and warns about a malformed one.
    static ByteSet withRanges(std::string_view list);

    constexpr void add(uint8_t byte) { words[byte / 64] |= uint64_t{1} << (byte % 64); }

    constexpr bool operator()(char byte) const {
        const auto code = static_cast<uint8_t>(byte);
        return (words[code / 64] >> (code % 64) & 1) != 0;
    }

private:
    std::array<uint64_t, 4> words{};
};

} // namespace howdah::runtime
