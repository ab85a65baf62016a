// Joins strings in one allocation.
#include "runtime/abi/entry/library.h"
#include "runtime/abi/entry/operators.h"
#include "runtime/core/operators/text_words.h"
#include "runtime/core/values/string_cells.h"

#include <span>

namespace howdah::runtime {
namespace {

using Parts = std::span<const Value>;

/// For a string of less than a word. Its NUL lies in that word, and strings are aligned.
uint64_t firstWord(const String* string) {
    uint64_t word = 0;
    std::memcpy(&word, bytesOf(string), wordBytes);
    return word & ((uint64_t{1} << (8 * string->length)) - 1);
}

/// A key such as "$x,$y" is put together in registers, with no branch on the parts' lengths.
template <typename Bits>
[[gnu::always_inline]] inline String* joinInRegisters(Parts parts, size_t length) {
    Bits bytes = 0;
    size_t done = 0;
#pragma clang loop unroll(disable) vectorize(disable)
    for (const Value& part : parts) {
        bytes |= Bits{firstWord(part.string)} << (8 * done);
        done += part.string->length;
    }
    String* result = takeStringCell(sizeof bytes - 1, sizeof bytes - 1);
    result->length = length;
    std::memcpy(bytesOf(result), &bytes, sizeof bytes);
    return result;
}

[[gnu::always_inline]] inline void copyParts(char* target, Parts parts) {
    for (const Value& part : parts) {
        target = copyBytes(target, view(part.string));
    }
}

[[gnu::noinline]] String* joinByCopying(Parts parts, size_t length) {
    String* result = fitsFreeCell(length) ? takeStringCell(length, length) : allocateString(length);
    copyParts(bytesOf(result), parts);
    return result;
}

/// Spare room must not cost the program its memory limit, now or when the string is next copied.
size_t roomyLength(size_t oldLength, size_t length) {
    const size_t roomy = std::max(length, oldLength + oldLength / 2);
    return fitsMemoryLimit(2 * roomy) ? roomy : length;
}

} // namespace

extern "C" String* hw_concat(Value* strings, uint64_t count) {
    const Parts parts(strings, count);
    size_t length = 0;
    size_t lengthBits = 0;
#pragma clang loop unroll(disable) vectorize(disable)
    for (const Value& part : parts) {
        length += part.string->length;
        lengthBits |= part.string->length;
    }
    if (length < wordBytes && fitsFreeCell(wordBytes - 1)) {
        return joinInRegisters<uint64_t>(parts, length);
    }
    if (length < 2 * wordBytes && lengthBits < wordBytes && fitsFreeCell(2 * wordBytes - 1)) {
        return joinInRegisters<__uint128_t>(parts, length);
    }
    return joinByCopying(parts, length);
}

extern "C" String* hw_extend_string(Value* strings, uint64_t count, int64_t dyingCount) {
    const Parts parts(strings, count);
    String* first = parts.front().string;
    if (first->header.count != dyingCount) {
        return abi::hw_concat(strings, count);
    }
    size_t length = 0;
    for (const Value& part : parts) {
        length += part.string->length;
    }
    if (length + stringOverhead > blockSizeOf(first)) {
        String* roomy = allocateString(roomyLength(first->length, length));
        copyParts(bytesOf(roomy), parts);
        return setLength(roomy, length);
    }
    copyParts(bytesOf(first) + first->length, parts.subspan(1));
    return retain(setLength(first, length));
}

} // namespace howdah::runtime
