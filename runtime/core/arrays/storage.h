// How an array keeps its elements; for the code that reshapes arrays in bulk.
//
// A hash has two chain heads for each bucket, and they lie just below `buckets`. A list has no next
// key, so its `nextKey` counts the values that were shifted off the front of its storage.
#pragma once

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/values/handles.h"

#include <cstddef>
#include <cstdint>
#include <span>

namespace howdah::runtime {

constexpr uint32_t endOfChain = UINT32_MAX;

/// The `nextKey` of a hash that never had an int key.
constexpr int64_t noNextKey = INT64_MIN;

/// Set in a hash that may have a string key that is not immortal. The keys of any other need no
/// counting, which is most of the work of copying and freeing a record.
constexpr uint32_t countedKeysFlag = block_flag::second;

constexpr size_t chainBytesPerBucket = 2 * sizeof(uint32_t);

inline uint32_t bucketCapacity(const Array* array) {
    return (array->bucketMask + 1) / 2;
}

inline uint32_t& chainHead(const Array* array, uint32_t hash) {
    return reinterpret_cast<uint32_t*>(array->buckets)[-1 - int64_t{hash & array->bucketMask}];
}

/// Neighbouring ints stay neighbours, and the high bits still count.
inline uint32_t hashOfInt(int64_t key) {
    const auto bits = static_cast<uint64_t>(key);
    const uint64_t scrambled = (bits >> 16) * 0x9e3779b97f4a7c15 >> 33;
    return static_cast<uint32_t>(bits + scrambled) & ~abi::stringHashBit;
}

inline bool hasStringKey(const Bucket& bucket) {
    return (bucket.hash & abi::stringHashBit) != 0;
}

inline bool hasCountedKeys(const Array* array) {
    return (array->header.info & countedKeysFlag) != 0;
}

/// Declares that the first `size` values of a list are filled.
inline void setListSize(Array* list, size_t size) {
    list->listSize = static_cast<uint32_t>(size);
    list->header.extra = static_cast<uint32_t>(size);
}

/// What a copy of an array holds for an element, owned: a Reference with no other holder is read.
inline Value copyElement(Value element) {
    if (element.tag == Tag::Reference && element.reference->header.count == 1) [[unlikely]] {
        return retain(element.reference->value);
    }
    return retain(element);
}

/// A list of what `make` gives, owned, for each item of a range of `size` items. It must not throw.
template <typename Range, typename Make>
Array* newListFrom(size_t size, Range&& items, Make make) {
    Array* list = newList(size);
    Value* slot = list->values;
    for (auto&& item : items) {
        *slot++ = make(item);
    }
    setListSize(list, size);
    return list;
}

/// Makes room for at least `capacity` values in a list.
void reserveList(Array* list, size_t capacity);

/// Appends what `copyElement` gives for each element, none of which lies in `list`.
void appendCopies(Array* list, std::span<const Value> elements);

/// The first element's position, or `noPosition`. Unlike `arrayNext` it stays cheap for a hash that
/// is used as a queue.
int64_t firstPosition(const Array* array);

/// Makes room for one more bucket, which may move the elements to other positions.
void growHash(Array* hash);

/// Makes room for `capacity` buckets, which may move the elements likewise.
void reserveHash(Array* hash, size_t capacity);

/// Turns a list into a hash with room for one more element. Any gaps are closed.
void convertToHash(Array* list);

/// An array with the hash's keys and positions, whose values and keys are not retained yet.
Array* cloneBuckets(const Array* hash);

/// Gives back the memory of an array that holds nothing.
void freeArray(Array* array);

/// Removes the last element of an unshared array that has one, as `array_pop` does.
[[nodiscard]] Value popElement(Array* array);

/// Removes the first value of an unshared list that has one, in constant time.
[[nodiscard]] Value shiftList(Array* list);

} // namespace howdah::runtime
