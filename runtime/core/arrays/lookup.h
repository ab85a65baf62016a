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

[[gnu::always_inline]] inline Bucket* findBucket(const Array* array, String* key, uint32_t hash) {
    return searchChain(array, hash, [key](const Bucket& bucket) {
        return bucket.key.string == key || sameKeyBytes(bucket.key.string, key);
    });
}

[[gnu::always_inline]] inline Bucket* findBucket(const Array* hash, String* key) {
    return findBucket(hash, key, hashOf(key));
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

inline void remember(const Array* array, const Bucket& bucket, String* key, abi::SiteCache* site) {
    if (hasStringKey(bucket) && isImmortal(&bucket.key.string->header)) {
        site->key = key;
        site->data = static_cast<uintptr_t>(&bucket - array->buckets);
        site->accepted = reinterpret_cast<uintptr_t>(bucket.key.string);
    }
}

/// For a string that is not among the keys. No array has a string key such as "12", so only a miss
/// needs the test for one.
Value* findByNumericString(const Array* array, String* key);

/// `hash` is the key's. The usual cases make no call.
[[gnu::always_inline]] inline Value* findByString(const Array* array, String* key, uint32_t hash) {
    if (Bucket* bucket = isHashed(array) ? findBucket(array, key, hash) : nullptr) {
        return &bucket->value;
    }
    return mayBeIntegerKey(key) ? findByNumericString(array, key) : nullptr;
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
    Value* element = findByString(array, key.string, hashOf(key.string));
    if (element != nullptr && site != nullptr && isHashed(array) && isImmortal(key.block)) {
        remember(array, *reinterpret_cast<Bucket*>(element), key.string, site);
    }
    return element;
}

// Each adds a key that is absent to a hash with room for it.

[[gnu::always_inline]] inline Value* linkBucket(Array* array, Bucket bucket) {
    const uint32_t position = array->bucketsUsed++;
    ++array->header.extra;
    Bucket* added = &array->buckets[position];
    bucket.next = std::exchange(chainHead(array, bucket.hash), position);
    *added = bucket;
    return &added->value;
}

[[gnu::always_inline]] inline Value* linkBucket(Array* array, String* key, uint32_t hash,
                                                Value value) {
    if (!isImmortal(&key->header)) {
        retain(key);
        array->header.info |= countedKeysFlag;
    }
    return linkBucket(array, {value, {.string = key}, hash});
}

[[gnu::always_inline]] inline Value* linkBucket(Array* array, int64_t key, Value value) {
    if (key >= array->nextKey) {
        array->nextKey = key < INT64_MAX ? key + 1 : INT64_MAX;
    }
    return linkBucket(array, {value, {key}, hashOfInt(key)});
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
