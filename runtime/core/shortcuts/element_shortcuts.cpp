// The searches and removals of elements that optimized code leaves to the runtime. The usual case
// of each search makes no call, and so saves no registers.
#include "runtime/abi/entry/library.h"
#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/arrays/lookup.h"

namespace howdah::runtime {

namespace {

[[gnu::noinline]] Value* hashAndFind(const Array* array, String* key) {
    key->header.extra = abi::hashBytes(view(key));
    return findByString(array, key, key->header.extra);
}

[[gnu::noinline]] Value* findOrAddAnyElement(Array* array, Value key, abi::SiteCache* site) {
    Value* element = findQuickly(array, key, site);
    return element != nullptr ? element : arrayAddNew(array, plainKey(key), nullValue());
}

bool hasRoomForBucket(const Array* array) {
    return isHashed(array) && array->bucketsUsed < bucketCapacity(array);
}

} // namespace

extern "C" {

Value* hw_find_by_int(const Array* array, int64_t key) {
    return findByInt(array, key);
}

Value* hw_find_by_string(const Array* array, String* key) {
    const uint32_t hash = key->header.extra;
    return hash != 0 || !isHashed(array) ? findByString(array, key, hash) : hashAndFind(array, key);
}

Value* hw_find_by_key(const Array* array, Value key) {
    return key.tag == Tag::Int ? findByInt(array, key.integer)
                               : hw_find_by_string(array, key.string);
}

Value* hw_find_name(const Array* array, String* key, abi::SiteCache* site) {
    Bucket* bucket = isHashed(array) ? findBucket(array, key, key->header.extra) : nullptr;
    if (bucket == nullptr) {
        return nullptr;
    }
    remember(array, *bucket, key, site);
    return &bucket->value;
}

Value* hw_find_or_add_element(Array* array, Value key, abi::SiteCache* site) {
    // Most often a table with gaps is being filled in order.
    if (key.tag == Tag::Int && hasGaps(array) && key.integer == array->nextKey &&
        key.integer < array->bucketMask) {
        ++array->header.extra;
        array->values[array->nextKey++] = nullValue();
        return &array->values[key.integer];
    }
    if (key.tag == Tag::Int && hasRoomForBucket(array)) {
        Bucket* bucket = findBucket(array, key.integer);
        return bucket != nullptr ? &bucket->value : linkBucket(array, key.integer, nullValue());
    }
    const uint32_t hash = key.tag == Tag::String ? key.block->extra : 0;
    if (hash == 0 || !hasRoomForBucket(array) || mayBeIntegerKey(key.string) || heapIsWatched) {
        return findOrAddAnyElement(array, key, site);
    }
    Bucket* bucket = findBucket(array, key.string, hash);
    if (bucket == nullptr) {
        return linkBucket(array, key.string, hash, nullValue());
    }
    if (site != nullptr) {
        remember(array, *bucket, key.string, site);
    }
    return &bucket->value;
}

void hw_pop_list(Array* list) {
    if (list->iterators != 0) [[unlikely]] {
        return static_cast<void>(popElement(list));
    }
    list->cursor = 0;
    setListSize(list, list->listSize - 1);
}

void hw_shift_list(Array* list) {
    static_cast<void>(shiftList(list));
}

} // extern "C"

} // namespace howdah::runtime
