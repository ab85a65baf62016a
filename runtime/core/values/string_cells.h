// The size of a string's block, and the making and freeing of a short string without a call.
#pragma once

#include "runtime/core/memory/free_cells.h"
#include "runtime/core/operators/copy_bytes.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

// A string is never a root, so those bits of its header hold the size of its block: a mantissa
// above a shift. Sizes are rounded up to what that can state.
constexpr int sizeShiftBits = 6;
constexpr size_t stringOverhead = sizeof(String) + 1;

inline size_t sizeOfCode(uint32_t code) {
    return size_t{code >> sizeShiftBits} << (code & ((1U << sizeShiftBits) - 1));
}

/// For a string that is not immortal.
inline size_t blockSizeOf(const String* string) {
    return sizeOfCode(string->header.info >> block_flag::rootShift);
}

inline void setSizeCode(String* string, uint32_t code) {
    string->header.info = static_cast<uint32_t>(Tag::String) | code << block_flag::rootShift;
}

inline String* setLength(String* string, size_t length) {
    string->length = length;
    string->header.extra = 0;
    bytesOf(string)[length] = '\0';
    return string;
}

inline size_t smallSizeFor(size_t length) {
    return (length + stringOverhead + 7) / 8 * 8;
}

/// Most strings are short, and take a free cell.
inline bool fitsFreeCell(size_t length) {
    return length < largestSmallSize && hasFreeCell(smallSizeFor(length));
}

/// It has room for `capacity` bytes, for which `fitsFreeCell` holds.
[[gnu::always_inline]] inline String* takeStringCell(size_t length, size_t capacity) {
    const size_t size = smallSizeFor(capacity);
    auto* string = static_cast<String*>(takeFreeCell(size));
    string->header.count = 1;
    setSizeCode(string, static_cast<uint32_t>(size / 8) << sizeShiftBits | 3);
    return setLength(string, length);
}

/// `newString` for a loop that makes many.
[[gnu::always_inline]] inline String* newStringInline(std::string_view bytes) {
    if (bytes.size() <= 1 || !fitsFreeCell(bytes.size())) {
        return newString(bytes);
    }
    String* string = takeStringCell(bytes.size(), bytes.size());
    copyBytes(bytesOf(string), bytes);
    return string;
}

/// `destroyString` on a heap that is not watched.
[[gnu::always_inline]] inline void freeStringCell(String* string) {
    deallocate(string, blockSizeOf(string));
}

} // namespace howdah::runtime
