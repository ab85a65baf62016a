// Finds, adds and removes the elements of arrays.
#include "runtime/core/arrays/array.h"

#include "runtime/core/arrays/gaps.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>

namespace howdah::runtime {
namespace {

Value* valueIn(Bucket* bucket) {
    return bucket != nullptr ? &bucket->value : nullptr;
}

[[gnu::always_inline]] inline Value* addBucket(Array* array, Key key, Value value) {
    if (!isHashed(array)) [[unlikely]] {
        convertToHash(array);
    } else if (array->bucketsUsed == bucketCapacity(array)) [[unlikely]] {
        growHash(array);
    }
    if (key.isString()) {
        return linkBucket(array, key.string, hashOf(key.string), value);
    }
    return linkBucket(array, key.integer, value);
}

[[gnu::always_inline]] inline Value* findOrAddSlot(Array* array, Key key) {
    if (isHashed(array)) {
        Bucket* bucket =
            key.isString() ? findBucket(array, key.string) : findBucket(array, key.integer);
        return bucket != nullptr ? &bucket->value : addBucket(array, key, nullValue());
    }
    Value* slot = arrayFind(array, key);
    return slot != nullptr ? slot : arrayAddNew(array, key, nullValue());
}

/// After the array has got shorter, a position past its end must see what is appended next.
void clampPositions(Array* array) {
    const uint32_t end = arrayEnd(array);
    array->cursor = std::min(array->cursor, end);
    if (array->iterators != 0) [[unlikely]] {
        TrackedPosition::moveAll(array, array,
                                 [end](uint32_t position) { return std::min(position, end); });
    }
}

Value takeBucket(Array* hash, Bucket& bucket) {
    uint32_t* link = &chainHead(hash, bucket.hash);
    while (&hash->buckets[*link] != &bucket) {
        link = &hash->buckets[*link].next;
    }
    *link = bucket.next;
    if (hasCountedKeys(hash) && hasStringKey(bucket)) {
        release(bucket.key.string);
    }
    bucket.hash = 0;
    bucket.next = 0;
    --hash->header.extra;
    const Value value = std::exchange(bucket.value, undefinedValue());
    if (&bucket == &hash->buckets[hash->bucketsUsed - 1]) {
        hash->bucketsUsed = static_cast<uint32_t>(arrayPrevious(hash, hash->bucketsUsed) + 1);
        clampPositions(hash);
    }
    return value;
}

} // namespace

bool arrayIsList(const Array* array) {
    if (isDense(array)) {
        return true;
    }
    int64_t expected = 0;
    for (const auto [key, value] : entriesOf(array)) {
        if (key.isString() || key.integer != expected++) {
            return false;
        }
    }
    return true;
}

Value* arrayFindSparse(const Array* array, int64_t key) {
    return findByInt(array, key);
}

Value* findByNumericString(const Array* array, String* key) {
    const auto integer = parseIntegerKey(view(key));
    return integer ? findByInt(array, *integer) : nullptr;
}

Value* arrayFindExact(const Array* array, String* key) {
    return isHashed(array) ? valueIn(findBucket(array, key)) : nullptr;
}

Value* arrayFindExact(const Array* array, std::string_view key) {
    if (!isHashed(array)) {
        return nullptr;
    }
    return valueIn(searchChain(array, abi::hashBytes(key), [key](const Bucket& bucket) {
        const std::string_view bytes = view(bucket.key.string);
        return bytes.size() == key.size() && (key.size() == 1 ? bytes[0] == key[0] : bytes == key);
    }));
}

Value* arrayFind(const Array* array, std::string_view key) {
    const auto integer = parseIntegerKey(key);
    return integer ? arrayFind(array, *integer) : arrayFindExact(array, key);
}

Value* arrayAddNew(Array* array, Key key, Value value) {
    if (!isHashed(array) && !key.isString()) {
        if (isDense(array) && key.integer == array->listSize) {
            return arrayAppend(array, value);
        }
        if (Value* slot = addBesideGaps(array, key.integer, value)) {
            return slot;
        }
    }
    return addBucket(array, key, value);
}

Value* arraySlot(Array* array, Key key) {
    return findOrAddSlot(array, key);
}

void arraySet(Array* array, Key key, Value value) {
    replace(*findOrAddSlot(array, key), value);
}

void arraySet(Array* array, std::string_view key, Value value) {
    const StringHandle name = adopt(newString(key));
    arraySet(array, Key::ofString(name.get()), value);
}

Value* arrayAppendSlowly(Array* array, Value value) {
    if (hasGaps(array)) {
        return arrayAddNew(array, Key::ofInt(array->nextKey), value);
    }
    if (!isHashed(array)) {
        reserveList(array, size_t{array->listSize} + 1);
        Value* slot = &array->values[array->listSize];
        setListSize(array, size_t{array->listSize} + 1);
        *slot = value;
        return slot;
    }
    if (array->nextKey == INT64_MAX && findBucket(array, INT64_MAX) != nullptr) {
        const ValueHandle refused = adopt(value);
        throwError("Cannot add element to the array as the next element is already occupied");
    }
    return addBucket(array, Key::ofInt(array->nextKey == noNextKey ? 0 : array->nextKey), value);
}

Value arrayTake(Array* array, Key key) {
    if (!isHashed(array)) {
        if (arrayFind(array, key) == nullptr) {
            return undefinedValue();
        }
        if (const Value value = takeLeavingGap(array, key.integer); value.tag != Tag::Undefined) {
            return value;
        }
        convertToHash(array);
    }
    Bucket* bucket =
        key.isString() ? findBucket(array, key.string) : findBucket(array, key.integer);
    return bucket != nullptr ? takeBucket(array, *bucket) : undefinedValue();
}

bool arrayRemove(Array* array, Key key) {
    const Value value = arrayTake(array, key);
    release(value);
    return value.tag != Tag::Undefined;
}

int64_t arrayPrevious(const Array* array, int64_t position) {
    --position;
    while (position >= 0 && arrayValueAt(array, position).tag == Tag::Undefined) {
        --position;
    }
    return position;
}

int64_t firstPosition(const Array* array) {
    if (arraySize(array) == 0) {
        return noPosition;
    }
    if (arrayValueAt(array, 0).tag != Tag::Undefined) {
        return 0;
    }
    if (hasGaps(array)) {
        // A gap's payload is unused, so the first one can remember where the gaps end.
        int64_t& endOfGaps = array->values[0].integer;
        endOfGaps = arraySeek(array, static_cast<uint32_t>(endOfGaps));
        return endOfGaps;
    }
    // A removed bucket is in no chain, so the first one's link can remember where the gap ends.
    uint32_t& endOfGap = array->buckets[0].next;
    endOfGap = arraySeek(array, endOfGap);
    return endOfGap;
}

Value popElement(Array* array) {
    array->cursor = 0;
    if (hasGaps(array)) {
        if (const Value last = gappedValues(array).back(); last.tag != Tag::Undefined) {
            --array->nextKey;
            --array->header.extra;
            clampPositions(array);
            return last;
        }
        convertToHash(array);
    }
    if (!isHashed(array)) {
        setListSize(array, array->listSize - 1);
        clampPositions(array);
        return array->values[array->listSize];
    }
    Bucket& last = array->buckets[array->bucketsUsed - 1];
    if (!hasStringKey(last) && last.key.integer == array->nextKey - 1) {
        --array->nextKey;
    }
    return takeBucket(array, last);
}

Value shiftList(Array* list) {
    list->cursor = 0;
    setListSize(list, list->listSize - 1);
    --list->listCapacity;
    ++list->nextKey;
    if (list->iterators != 0) [[unlikely]] {
        // As in PHP, a loop that has reached the end does not move back with the elements.
        TrackedPosition::moveAll(list, list, [size = list->listSize](uint32_t position) {
            return position <= size ? std::max(position, 1U) - 1 : (size != 0 ? position : 0);
        });
    }
    return *list->values++;
}

} // namespace howdah::runtime
