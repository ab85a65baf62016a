// The searches of a hash, inline for the entry points that spend their time in them.
#pragma once

#include "runtime/abi/frame.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/values/string.h"

#include <cstdint>
#include <cstring>

namespace howdah::runtime {

template <typename Matches>
[[gnu::always_inline]] inline Bucket* searchChain(const Array* array, uint32_t hash,
                                                  Matches matches) {
    for (uint32_t position = chainHead(array, hash); position != endOfChain;) {
        Bucket& bucket = array->buckets[position];
        if (bucket.hash == hash && matches(bucket)) {
            return &bucket;
        }
        position = bucket.next;
    }
    return nullptr;
}

/// Compares a word at a time. The last word ends with the bytes, so for a short string it starts
/// inside the length field, which is equal by then.
inline bool sameKeyBytes(const String* left, const String* right) {
    if (left->length != right->length) {
        return false;
    }
    constexpr int64_t wordSize = 8;
    for (auto end = static_cast<int64_t>(left->length); end > 0; end -= wordSize) {
        if (std::memcmp(bytesOf(left) + end - wordSize, bytesOf(right) + end - wordSize,
                        wordSize) != 0) {
            return false;
        }
    }
    return true;
}

inline Bucket* findBucket(const Array* hash, int64_t key) {
    return searchChain(hash, hashOfInt(key),
                       [key](const Bucket& bucket) { return bucket.key.integer == key; });
}

[[gnu::always_inline]] inline Bucket* findBucket(const Array* hash, String* key) {
    return searchChain(hash, hashOf(key), [key](const Bucket& bucket) {
        return bucket.key.string == key || sameKeyBytes(bucket.key.string, key);
    });
}

[[gnu::always_inline]] inline Value* findByInt(const Array* array, int64_t key) {
    if (isHashed(array)) {
        Bucket* bucket = findBucket(array, key);
        return bucket != nullptr ? &bucket->value : nullptr;
    }
    const bool isThere =
        static_cast<uint64_t>(key) < arrayEnd(array) && array->values[key].tag != Tag::Undefined;
    return isThere ? &array->values[key] : nullptr;
}

/// The element where an instruction found this literal key the last time, or null.
///
/// The site holds the position in `data`, the literal in `key`, and the bucket's equal string in
/// `accepted`. Both strings are immortal, so their addresses identify them.
[[gnu::always_inline]] inline Value* findRemembered(const Array* array, String* key,
                                                    const abi::SiteCache* site) {
    if (site->key != key || site->data >= array->bucketsUsed) {
        return nullptr;
    }
    Bucket& bucket = array->buckets[site->data];
    const bool isSame = reinterpret_cast<uintptr_t>(bucket.key.string) == site->accepted;
    return isSame && hasStringKey(bucket) ? &bucket.value : nullptr;
}

/// Finds an element by an int or string value. Any other key gives null, as a missing one does.
/// `site` may be null.
[[gnu::always_inline]] inline Value* findQuickly(const Array* array, Value key,
                                                 abi::SiteCache* site) {
    if (key.tag == Tag::Int) {
        return findByInt(array, key.integer);
    }
    if (key.tag != Tag::String) {
        return nullptr;
    }
    if (Value* remembered = site != nullptr ? findRemembered(array, key.string, site) : nullptr) {
        return remembered;
    }
    Bucket* bucket = isHashed(array) ? findBucket(array, key.string) : nullptr;
    if (bucket == nullptr) {
        // No array has a string key such as "12", so only a miss needs the test for one.
        const Key converted = Key::ofString(key.string);
        return converted.isString() ? nullptr : arrayFind(array, converted.integer);
    }
    if (site != nullptr && isImmortal(key.block) && isImmortal(&bucket->key.string->header)) {
        site->key = key.string;
        site->data = static_cast<uintptr_t>(bucket - array->buckets);
        site->accepted = reinterpret_cast<uintptr_t>(bucket->key.string);
    }
    return &bucket->value;
}

/// Whether the value is a key as it stands, with no diagnostic.
inline bool isPlainKey(Value key) {
    return key.tag == Tag::Int || key.tag == Tag::String;
}

/// The key for an int or string.
inline Key plainKey(Value key) {
    return key.tag == Tag::Int ? Key::ofInt(key.integer) : Key::ofString(key.string);
}

} // namespace howdah::runtime
