// Allocates, grows and frees the element storage of arrays.
#include "runtime/core/arrays/storage.h"

#include "runtime/core/arrays/gaps.h"
#include "runtime/core/arrays/scanning.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/memory/free_cells.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/memory/unwatched.h"
#include "runtime/core/process/errors.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace howdah::runtime {
namespace {

/// Storage up to this size shares the array's allocation when its size is known from the start.
constexpr size_t largestInlineStorage = 8 * (sizeof(Bucket) + chainBytesPerBucket);
constexpr size_t smallestGrownCapacity = 4;

constinit Array sharedEmptyArray{
    .header = {abi::immortalCount, static_cast<uint32_t>(Tag::Array) | Header::immortal, 0},
    .values = nullptr};

struct Storage {
    char* start;
    size_t bytes;
};

size_t hashBytesFor(size_t capacity) {
    return capacity * (sizeof(Bucket) + chainBytesPerBucket);
}

Storage storageOf(const Array* array) {
    if (isHashed(array)) {
        const size_t capacity = bucketCapacity(array);
        return {reinterpret_cast<char*>(array->buckets) - capacity * chainBytesPerBucket,
                hashBytesFor(capacity)};
    }
    if (hasGaps(array)) {
        return {reinterpret_cast<char*>(array->values), array->bucketMask * sizeof(Value)};
    }
    const auto shifted = static_cast<size_t>(array->nextKey);
    return {reinterpret_cast<char*>(array->values - shifted),
            (shifted + array->listCapacity) * sizeof(Value)};
}

bool isSeparateAllocation(const Array* array, Storage storage) {
    const bool isInline =
        array->inlineBytes != 0 && storage.start == reinterpret_cast<const char*>(array + 1);
    return storage.bytes != 0 && !isInline;
}

void freeStorage(const Array* array, Storage storage) {
    if (isSeparateAllocation(array, storage)) {
        deallocate(storage.start, storage.bytes);
    }
}

void checkCapacity(size_t capacity, size_t elementSize) {
    if (capacity > maxArraySize) [[unlikely]] {
        fatal("Possible integer overflow in memory allocation (", capacity, " * ", elementSize,
              " + ", elementSize, ")");
    }
}

[[gnu::always_inline]] inline Array* startArray(Array* array, void* storage, size_t inlineBytes) {
    array->values = static_cast<Value*>(storage);
    array->listSize = 0;
    array->listCapacity = 0;
    array->bucketsUsed = 0;
    array->bucketMask = 0;
    array->nextKey = 0;
    array->cursor = 0;
    array->iterators = 0;
    array->inlineBytes = static_cast<uint16_t>(inlineBytes);
    return array;
}

/// Whether `takeArrayCell` can stand in for `allocateArray`.
bool fitsArrayCell(size_t bytes) {
    return bytes <= largestInlineStorage && hasFreeCell(sizeof(Array) + bytes);
}

[[gnu::always_inline]] inline Array* takeArrayCell(size_t bytes) {
    auto* array = static_cast<Array*>(takeContainerCell(sizeof(Array) + bytes));
    array->header = {1, static_cast<uint32_t>(Tag::Array) | Header::rootCandidate, 0};
    return startArray(array, bytes != 0 ? array + 1 : nullptr, bytes);
}

/// An empty list whose `values` point at `bytes` of storage.
[[gnu::noinline]] Array* allocateArray(size_t bytes) {
    const size_t inlineBytes = bytes <= largestInlineStorage ? bytes : 0;
    void* separate = inlineBytes != bytes ? allocate(bytes) : nullptr;
    auto* array = allocateBlock<Array>(sizeof(Array) + inlineBytes);
    return startArray(array, inlineBytes != 0 ? array + 1 : separate, inlineBytes);
}

[[gnu::noinline]] Array* allocateList(size_t capacity) {
    checkCapacity(capacity, sizeof(Bucket));
    Array* list = allocateArray(capacity * sizeof(Value));
    list->listCapacity = static_cast<uint32_t>(capacity);
    return list;
}

[[gnu::noinline]] void freeAnyArray(Array* array) {
    if (array->iterators != 0) [[unlikely]] {
        TrackedPosition::forgetAll(array);
    }
    freeStorage(array, storageOf(array));
    freeBlock(&array->header, sizeof(Array) + array->inlineBytes);
}

/// Whether its storage is still the one that was allocated with it.
bool hasOnlyInlineStorage(const Array* array) {
    const auto offset =
        reinterpret_cast<uintptr_t>(array->values) - reinterpret_cast<uintptr_t>(array + 1);
    return offset < array->inlineBytes;
}

void useAsHashStorage(Array* array, void* storage, size_t capacity) {
    array->header.info |= Header::hashed;
    array->buckets =
        reinterpret_cast<Bucket*>(static_cast<char*>(storage) + capacity * chainBytesPerBucket);
    array->bucketMask = static_cast<uint32_t>(2 * capacity - 1);
}

/// A small table is cleared without a call.
[[gnu::always_inline]] inline void clearChains(Array* hash) {
    const size_t bytes = bucketCapacity(hash) * chainBytesPerBucket;
    char* start = reinterpret_cast<char*>(hash->buckets) - bytes;
    if (bytes == 4 * chainBytesPerBucket) {
        std::memset(start, 0xff, 4 * chainBytesPerBucket);
    } else if (bytes == 8 * chainBytesPerBucket) {
        std::memset(start, 0xff, 8 * chainBytesPerBucket);
    } else {
        std::memset(start, 0xff, bytes);
    }
}

void relinkChains(Array* hash) {
    clearChains(hash);
    // The stores below could alias the array's fields, but not those of a copy.
    const Array shape = *hash;
    for (uint32_t position = 0; position < shape.bucketsUsed; ++position) {
        Bucket& bucket = shape.buckets[position];
        bucket.next = std::exchange(chainHead(&shape, bucket.hash), position);
    }
}

/// Moves the cursor and the loops to where their elements will be once the gaps are closed.
void squeezePositions(Array* array) {
    const auto elementsBefore = [array](uint32_t end) {
        uint32_t count = 0;
        for (uint32_t position = 0; position < std::min(end, arrayEnd(array)); ++position) {
            count += arrayValueAt(array, position).tag != Tag::Undefined ? 1 : 0;
        }
        return count;
    };
    array->cursor = elementsBefore(array->cursor);
    if (array->iterators != 0) {
        TrackedPosition::moveAll(array, array, elementsBefore);
    }
}

/// Closes the gaps that removals left. The chains are stale afterwards.
void squeezeBuckets(Array* hash) {
    squeezePositions(hash);
    const Bucket* end =
        std::remove_if(hash->buckets, hash->buckets + hash->bucketsUsed,
                       [](const Bucket& bucket) { return bucket.value.tag == Tag::Undefined; });
    hash->bucketsUsed = static_cast<uint32_t>(end - hash->buckets);
}

void rebuildHash(Array* hash, size_t capacity) {
    if (hash->bucketsUsed != arraySize(hash)) {
        squeezeBuckets(hash);
    }
    if (capacity != bucketCapacity(hash)) {
        checkCapacity(capacity, sizeof(Bucket));
        const Storage old = storageOf(hash);
        const Bucket* buckets = hash->buckets;
        useAsHashStorage(hash, allocate(hashBytesFor(capacity)), capacity);
        std::copy_n(buckets, hash->bucketsUsed, hash->buckets);
        freeStorage(hash, old);
    }
    relinkChains(hash);
}

/// The first write to `[]` finds a list without storage.
bool isBare(const Array* list) {
    return list->values == nullptr && isDense(list);
}

template <typename Release>
[[gnu::always_inline]] inline void releaseElements(const Array* array, Release release) {
    if (!isHashed(array)) {
        const std::span<const Value> values(array->values, arrayEnd(array));
        for (const Value value : values.subspan(firstCounted(values))) {
            release(value);
        }
        return;
    }
    const bool ownsKeys = hasCountedKeys(array);
    for (const Bucket& bucket : std::span(array->buckets, array->bucketsUsed)) {
        release(bucket.value);
        if (ownsKeys && hasStringKey(bucket)) {
            release(bucket.key.string);
        }
    }
}

[[gnu::noinline]] void destroyWatchedArray(Array* array) {
    releaseElements(array, [](auto held) { release(held); });
    freeArray(array);
}

} // namespace

Array* emptyArray() {
    return &sharedEmptyArray;
}

Array* newList(size_t capacity) {
    if (capacity > maxArraySize || !fitsArrayCell(capacity * sizeof(Value))) {
        return allocateList(capacity);
    }
    Array* list = takeArrayCell(capacity * sizeof(Value));
    list->listCapacity = static_cast<uint32_t>(capacity);
    return list;
}

Array* newHash(size_t capacity) {
    if (capacity == 0) {
        return newList();
    }
    checkCapacity(capacity, sizeof(Bucket));
    capacity = std::bit_ceil(capacity);
    const size_t bytes = hashBytesFor(capacity);
    Array* hash = fitsArrayCell(bytes) ? takeArrayCell(bytes) : allocateArray(bytes);
    useAsHashStorage(hash, hash->values, capacity);
    hash->nextKey = noNextKey;
    clearChains(hash);
    return hash;
}

Array* cloneBuckets(const Array* hash) {
    const size_t capacity = bucketCapacity(hash);
    const size_t bytes = hashBytesFor(capacity);
    Array* copy = fitsArrayCell(bytes) ? takeArrayCell(bytes) : allocateArray(bytes);
    std::memcpy(copy->values,
                reinterpret_cast<const char*>(hash->buckets) - capacity * chainBytesPerBucket,
                capacity * chainBytesPerBucket + hash->bucketsUsed * sizeof(Bucket));
    useAsHashStorage(copy, copy->values, capacity);
    copy->header.info |= hash->header.info & countedKeysFlag;
    copy->header.extra = arraySize(hash);
    copy->bucketsUsed = hash->bucketsUsed;
    copy->nextKey = hash->nextKey;
    return copy;
}

void reserveList(Array* list, size_t capacity) {
    if (capacity <= list->listCapacity) {
        return;
    }
    if (capacity <= smallestGrownCapacity && isBare(list)) {
        list->values = static_cast<Value*>(allocate(smallestGrownCapacity * sizeof(Value)));
        list->listCapacity = smallestGrownCapacity;
        return;
    }
    checkCapacity(capacity, sizeof(Bucket));
    // A queue that was shifted needs spare room, or each append would move all of it again.
    const size_t wanted = list->nextKey != 0 ? capacity + capacity / 2 : capacity;
    capacity = std::bit_ceil(std::clamp<size_t>(wanted, smallestGrownCapacity, maxArraySize));
    const Storage old = storageOf(list);
    const size_t bytes = capacity * sizeof(Value);
    if (list->nextKey == 0 && isSeparateAllocation(list, old)) {
        list->values = static_cast<Value*>(reallocate(old.start, old.bytes, bytes));
    } else {
        auto* values = static_cast<Value*>(allocate(bytes));
        std::copy_n(list->values, list->listSize, values);
        freeStorage(list, old);
        list->values = values;
        list->nextKey = 0;
    }
    list->listCapacity = static_cast<uint32_t>(capacity);
}

void growHash(Array* hash) {
    const size_t capacity = bucketCapacity(hash);
    const size_t size = arraySize(hash);
    const bool isFull = size + size / 32 >= capacity;
    rebuildHash(hash, isFull ? std::max(2 * capacity, smallestGrownCapacity) : capacity);
}

void reserveHash(Array* hash, size_t capacity) {
    if (capacity > bucketCapacity(hash)) {
        checkCapacity(capacity, sizeof(Bucket));
        rebuildHash(hash, std::bit_ceil(capacity));
    }
}

void convertToHash(Array* list) {
    if (isBare(list)) {
        useAsHashStorage(list, allocate(hashBytesFor(smallestGrownCapacity)),
                         smallestGrownCapacity);
        list->nextKey = noNextKey;
        clearChains(list);
        return;
    }
    if (hasGaps(list)) {
        squeezePositions(list);
    }
    const uint32_t size = arraySize(list);
    const uint32_t end = arrayEnd(list);
    const size_t capacity =
        std::bit_ceil(std::max<size_t>({size + 1, list->listCapacity / 2, smallestGrownCapacity}));
    checkCapacity(capacity, sizeof(Bucket));
    const Storage old = storageOf(list);
    const Value* values = list->values;
    useAsHashStorage(list, allocate(hashBytesFor(capacity)), capacity);
    Bucket* bucket = list->buckets;
    for (uint32_t index = 0; index < end; ++index) {
        if (values[index].tag != Tag::Undefined) {
            *bucket++ = {values[index], {index}, hashOfInt(index), endOfChain};
        }
    }
    freeStorage(list, old);
    list->header.info &= ~abi::gappedFlag;
    list->listSize = 0;
    list->listCapacity = 0;
    list->bucketsUsed = size;
    list->nextKey = end != 0 ? int64_t{end} : noNextKey;
    relinkChains(list);
}

void freeArray(Array* array) {
    const size_t size = sizeof(Array) + array->inlineBytes;
    if (!hasOnlyInlineStorage(array) || array->iterators != 0 || heapIsWatched ||
        array->header.info >> block_flag::rootShift != 0) {
        return freeAnyArray(array);
    }
    deallocate(array, size);
}

void destroyArray(Array* array) {
    if (heapIsWatched) [[unlikely]] {
        return destroyWatchedArray(array);
    }
    releaseElements(array, [](auto held) { releaseUnwatched(held); });
    freeArray(array);
}

void clearArray(Array* array) {
    // The array is emptied first, so that a destructor never sees a released element.
    const Array old = *array;
    const Storage storage = storageOf(array);
    array->header.info &= ~(Header::hashed | abi::gappedFlag | countedKeysFlag);
    array->values = nullptr;
    setListSize(array, 0);
    array->listCapacity = 0;
    array->bucketsUsed = 0;
    array->nextKey = 0;
    array->cursor = 0;
    const bool ownsStorage = isSeparateAllocation(array, storage);
    releaseElements(&old, [](auto held) { release(held); });
    if (ownsStorage) {
        deallocate(storage.start, storage.bytes);
    }
}

size_t arrayByteSize(const Array* array) {
    const Storage storage = storageOf(array);
    return sizeof(Array) + array->inlineBytes +
           (isSeparateAllocation(array, storage) ? storage.bytes : 0);
}

} // namespace howdah::runtime
