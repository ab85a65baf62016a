// The searches and removals of elements that optimized code leaves to the runtime. The usual case
// of each search makes no call, and so saves no registers.
#include "runtime/abi/entry/library.h"
#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/arrays/lookup.h"

namespace howdah::runtime {

namespace {

[[gnu::noinline]] Value* findByNumericString(const Array* array, String* key) {
    const auto integer = parseIntegerKey(view(key));
    return integer ? findByInt(array, *integer) : nullptr;
}

[[gnu::always_inline]] inline Value* findByHashedString(const Array* array, String* key,
                                                        uint32_t hash) {
    Bucket* found = searchChain(array, hash, [key](const Bucket& bucket) {
        return bucket.key.string == key || sameKeyBytes(bucket.key.string, key);
    });
    if (found != nullptr) {
        return &found->value;
    }
    const bool mayBeInt =
        mayBeIntegerKey(*bytesOf(key)) && mayBeIntegerKey(bytesOf(key)[key->length / 2]);
    return mayBeInt ? findByNumericString(array, key) : nullptr;
}

[[gnu::noinline]] Value* hashAndFind(const Array* array, String* key) {
    key->header.extra = abi::hashBytes(view(key));
    return findByHashedString(array, key, key->header.extra);
}

} // namespace

extern "C" {

Value* hw_find_by_int(const Array* array, int64_t key) {
    return findByInt(array, key);
}

Value* hw_find_by_string(const Array* array, String* key) {
    if (!isHashed(array)) [[unlikely]] {
        return mayBeIntegerKey(*bytesOf(key)) ? findByNumericString(array, key) : nullptr;
    }
    const uint32_t hash = key->header.extra;
    return hash != 0 ? findByHashedString(array, key, hash) : hashAndFind(array, key);
}

Value* hw_find_by_key(const Array* array, Value key) {
    return key.tag == Tag::Int ? findByInt(array, key.integer)
                               : hw_find_by_string(array, key.string);
}

Value* hw_find_element(const Array* array, Value key, abi::SiteCache* site) {
    return findQuickly(array, key, site);
}

Value* hw_find_or_add_element(Array* array, Value key, abi::SiteCache* site) {
    // Most often a table with gaps is being filled in order.
    if (key.tag == Tag::Int && hasGaps(array) && key.integer == array->nextKey &&
        key.integer < array->bucketMask) {
        ++array->header.extra;
        array->values[array->nextKey++] = nullValue();
        return &array->values[key.integer];
    }
    Value* element = site != nullptr ? findQuickly(array, key, site) : hw_find_by_key(array, key);
    return element != nullptr ? element : arrayAddNew(array, plainKey(key), nullValue());
}

void hw_pop_list(Array* list) {
    static_cast<void>(popElement(list));
}

void hw_shift_list(Array* list) {
    static_cast<void>(shiftList(list));
}

} // extern "C"

} // namespace howdah::runtime
