// The memory layout of values and heap blocks, which generated code reads and writes directly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace howdah::abi {

struct Class;
struct TypeSources;

/// Every tag from String on points at a counted block.
enum class Tag : uint64_t {
    Undefined,
    Null,
    Bool,
    Int,
    Float,
    String,
    Array,
    Object,
    Resource,
    Reference,
};

constexpr uint32_t bit(Tag tag) {
    return 1U << static_cast<uint32_t>(tag);
}

/// A literal starts at this count. No run can count it down to one, so retain and release need no
/// test for literals, and a literal may be consumed without being retained.
constexpr int64_t immortalCount = int64_t{1} << 62;

/// The start of every counted block.
///
/// Retain is `++count`. Release is `--count`, then `hw_destroy` at zero, or else `hw_suspect` when
/// `rootCandidate` is set.
struct Header {
    static constexpr uint32_t kindMask = 0xf; ///< The block's Tag.
    static constexpr uint32_t immortal = 1U << 4;
    /// The block could be part of a cycle and is not in the collector's buffer yet.
    static constexpr uint32_t rootCandidate = 1U << 5;
    /// An array in hash form.
    static constexpr uint32_t hashed = 1U << 6;

    int64_t count;
    uint32_t info;  ///< The bits above; the higher ones belong to the runtime.
    uint32_t extra; ///< A string's hash (0 until computed), an array's size or an object's id.
};

struct String;
struct Array;
struct Object;
struct Reference;

/// A PHP value. It is passed and returned in two registers and owns nothing by itself.
struct Value {
    union {
        int64_t integer; ///< Also a bool, as 0 or 1.
        double real;
        Header* block;
        String* string;
        Array* array;
        Object* object;
        Reference* reference;
    };
    Tag tag;
};

/// `length` bytes and a NUL follow the structure.
struct String {
    Header header;
    uint64_t length;
};

/// Set in the hash of every string and of no integer key.
constexpr uint32_t stringHashBit = 1U << 31;

/// The hash that the compiler stores in literals and the runtime computes for other strings.
inline uint32_t hashBytes(std::string_view bytes) {
    constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
    const char* data = bytes.data();
    size_t left = bytes.size();
    uint64_t hash = left;
    uint64_t word = 0;
    for (; left > 8; data += 8, left -= 8) {
        __builtin_memcpy(&word, data, 8);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    if (left >= 4) {
        uint32_t first = 0;
        uint32_t last = 0;
        __builtin_memcpy(&first, data, 4);
        __builtin_memcpy(&last, data + left - 4, 4);
        word = uint64_t{first} << 32 | last;
    } else if (left > 0) {
        const auto byte = [data](size_t at) {
            return uint64_t{static_cast<uint8_t>(data[at])};
        };
        word = byte(0) << 24 | byte(left / 2) << 16 | byte(left - 1) << 8;
    }
    hash = (hash ^ word) * multiplier;
    hash = (hash ^ hash >> 32) * multiplier;
    return static_cast<uint32_t>(hash >> 32) | stringHashBit;
}

/// One entry of a hash. A removed entry has the tag Undefined.
struct Bucket {
    Value value;
    union {
        int64_t integer;
        String* string; ///< Owned; in use when `hash` has `stringHashBit`.
    } key;
    uint32_t hash;
    uint32_t next;
};

/// A packed list (keys 0 to size - 1, no holes) or an insertion-ordered hash.
///
/// `listSize` and `listCapacity` are zero in a hash, so that one unsigned comparison tests the form
/// and the bounds together. An append to an unshared list with room stores the value and adds one
/// to `listSize` and `header.extra`; nothing else changes.
struct Array {
    Header header;
    union {
        Value* values;
        Bucket* buckets;
    };
    uint32_t listSize;
    uint32_t listCapacity;
    uint32_t bucketsUsed; ///< Removed entries included.
    uint32_t bucketMask;
    int64_t nextKey;      ///< In a hash, the key of the next append.
    uint32_t cursor;      ///< The position of `current()`.
    uint16_t iterators;   ///< By-reference loops that are running over this array.
    uint16_t inlineBytes; ///< The element storage allocated together with this structure.
};

/// A cell shared by `&`. It never holds Undefined or another cell.
struct Reference {
    Header header;
    Value value;
    TypeSources* typeSources; ///< The typed properties that hold the cell, or null.
};

/// The declared properties follow as Values: the parent's, then the class's own in source order.
/// The native state of a built-in class lies before the header.
struct Object {
    Header header;
    Class* type;
    Array* dynamicProperties;
};

/// Where a write will land. `owner` is null, or a counted block that the place keeps alive because
/// `slot` lies inside it. An op that consumes a place releases the owner or hands it on.
struct Place {
    Value* slot;
    Header* owner;
};

} // namespace howdah::abi
