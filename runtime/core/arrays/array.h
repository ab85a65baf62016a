// PHP's array: creation, lookup, writing and traversal.
//
// A function that writes needs an array that is not shared; see `separateArray`. The address of an
// array never changes, but a pointer to an element lasts only until the next write. An element may
// be a Reference.
#pragma once

#include "runtime/abi/gaps.h"
#include "runtime/abi/layout.h"
#include "runtime/core/arrays/key.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace howdah::abi {
struct Constant;
}

namespace howdah::runtime {

/// The most elements that an array can hold.
constexpr uint32_t maxArraySize = 1U << 30;

// Creation. Each result is owned.

/// The immortal `[]`. It counts as shared.
abi::Array* emptyArray();

/// An empty array with room for `capacity` appended elements. It takes any key later.
abi::Array* newList(size_t capacity = 0);

/// An empty array with room for `capacity` elements under any keys.
abi::Array* newHash(size_t capacity = 0);

/// A list that consumes the values.
abi::Array* newListOf(std::span<const abi::Value> values);

/// An unshared copy. A Reference that only the original holds is copied as its value.
abi::Array* copyArray(const abi::Array* array);

/// Gives up one count of a shared array for an unshared copy.
abi::Array* splitArray(abi::Array* array);

/// Makes the owned `array` safe to write, and returns it.
inline abi::Array* separateArray(abi::Array*& array) {
    if (array->header.count != 1) {
        array = splitArray(array);
    }
    return array;
}

/// A literal, which is not a counted heap block and is never freed.
abi::Array* immortalArray(const abi::Constant& constant);

// Reading

inline uint32_t arraySize(const abi::Array* array) {
    return array->header.extra;
}

inline bool isHashed(const abi::Array* array) {
    return (array->header.info & abi::Header::hashed) != 0;
}

/// Whether it is a list with gaps, as runtime/abi/gaps.h describes.
inline bool hasGaps(const abi::Array* array) {
    return (array->header.info & abi::gappedFlag) != 0;
}

/// Whether it is a list with no gap, whose elements are the first `listSize` of `values`.
inline bool isDense(const abi::Array* array) {
    return (array->header.info & (abi::Header::hashed | abi::gappedFlag)) == 0;
}

/// Whether the keys are 0, 1, 2 and so on, in whichever form the array is.
bool arrayIsList(const abi::Array* array);

/// Each finds an element, or gives null.
abi::Value* arrayFindSparse(const abi::Array* array, int64_t key);
abi::Value* arrayFindExact(const abi::Array* array, abi::String* key);
abi::Value* arrayFindExact(const abi::Array* array, std::string_view key);

inline abi::Value* arrayFind(const abi::Array* array, int64_t key) {
    if (static_cast<uint64_t>(key) < array->listSize) {
        return &array->values[key];
    }
    return isDense(array) ? nullptr : arrayFindSparse(array, key);
}

inline abi::Value* arrayFind(const abi::Array* array, Key key) {
    return key.isString() ? arrayFindExact(array, key.string) : arrayFind(array, key.integer);
}

/// Here "12" means the int 12.
abi::Value* arrayFind(const abi::Array* array, std::string_view key);

// Writing. Values are consumed and keys are borrowed.

/// The element under `key`, which starts as null if it is new.
abi::Value* arraySlot(abi::Array* array, Key key);

/// Adds a key that is known to be absent.
abi::Value* arrayAddNew(abi::Array* array, Key key, abi::Value value);

/// Replaces exactly what the element holds, even a Reference, and then releases that.
void arraySet(abi::Array* array, Key key, abi::Value value);

/// Here "12" means the int 12.
void arraySet(abi::Array* array, std::string_view key, abi::Value value);

/// `arrayAppend` for a full list or another form.
abi::Value* arrayAppendSlowly(abi::Array* array, abi::Value value);

/// PHP's `$array[] = $value`. It throws if the next key would pass PHP_INT_MAX.
inline abi::Value* arrayAppend(abi::Array* array, abi::Value value) {
    if (array->listSize >= array->listCapacity) {
        return arrayAppendSlowly(array, value);
    }
    abi::Value* slot = &array->values[array->listSize++];
    ++array->header.extra;
    *slot = value;
    return slot;
}

/// Removes an element and gives what it held, owned, or Undefined if there was none.
[[nodiscard]] abi::Value arrayTake(abi::Array* array, Key key);

/// Removes an element and releases it. The result says whether there was one.
bool arrayRemove(abi::Array* array, Key key);

// Positions, which stay valid until an element is added, or removed from an array that is no hash

constexpr int64_t noPosition = -1;

/// One past the last position.
inline uint32_t arrayEnd(const abi::Array* array) {
    // At most one of the two is not zero.
    return hasGaps(array) ? static_cast<uint32_t>(array->nextKey)
                          : array->listSize + array->bucketsUsed;
}

inline abi::Value& arrayValueAt(const abi::Array* array, int64_t position) {
    return isHashed(array) ? array->buckets[position].value : array->values[position];
}

/// The first element at or after `position`, or a position not below `arrayEnd`.
inline uint32_t arraySeek(const abi::Array* array, uint32_t position) {
    if (position < array->listSize) {
        return position;
    }
    while (position < arrayEnd(array) && arrayValueAt(array, position).tag == abi::Tag::Undefined) {
        ++position;
    }
    return position;
}

/// The element after `position`, or `noPosition`. The first one follows `noPosition`.
inline int64_t arrayNext(const abi::Array* array, int64_t position) {
    const uint32_t next = arraySeek(array, static_cast<uint32_t>(position + 1));
    return next < arrayEnd(array) ? int64_t{next} : noPosition;
}

/// The element before `position`, or `noPosition`. The last one precedes `arrayEnd`.
int64_t arrayPrevious(const abi::Array* array, int64_t position);

inline Key bucketKey(const abi::Bucket& bucket) {
    return (bucket.hash & abi::stringHashBit) != 0 ? Key::exact(bucket.key.string)
                                                   : Key::ofInt(bucket.key.integer);
}

inline Key arrayKeyAt(const abi::Array* array, int64_t position) {
    return isHashed(array) ? bucketKey(array->buckets[position]) : Key::ofInt(position);
}

struct ArrayEntry {
    Key key;
    abi::Value& value;
};

/// The range that `entriesOf` gives.
class ArrayEntries {
public:
    struct End {};

    explicit ArrayEntries(const abi::Array* array) : array(array), position(arraySeek(array, 0)) {}

    ArrayEntries begin() const { return *this; }
    static End end() { return {}; }
    bool operator!=(End /*end*/) const { return position < arrayEnd(array); }
    void operator++() { position = arraySeek(array, position + 1); }
    ArrayEntry operator*() const {
        return {arrayKeyAt(array, position), arrayValueAt(array, position)};
    }

private:
    const abi::Array* array;
    uint32_t position;
};

/// `for (auto [key, value] : entriesOf(array))`. Hold a count on the array if the body can run user
/// code.
inline ArrayEntries entriesOf(const abi::Array* array) {
    return ArrayEntries(array);
}

// For the heap and the collector

/// Releases the elements in order and frees an array whose count has reached zero.
void destroyArray(abi::Array* array);

/// Releases the elements and leaves the array empty.
void clearArray(abi::Array* array);

/// The bytes of the structure and its element storage.
size_t arrayByteSize(const abi::Array* array);

/// Calls `visit(abi::Header*)` for each counted value and string key.
template <typename Visit>
void visitArrayChildren(const abi::Array* array, Visit&& visit) {
    for (const auto [key, value] : entriesOf(array)) {
        if (value.tag >= abi::Tag::String) {
            visit(value.block);
        }
        if (key.isString()) {
            visit(&key.string->header);
        }
    }
}

} // namespace howdah::runtime
