// Makes arrays from other arrays, from values and from literals.
#include "runtime/abi/declarations.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/gaps.h"
#include "runtime/core/arrays/scanning.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace howdah::runtime {
namespace {

/// Makes an element that was copied bit by bit from `source` an owned one.
[[gnu::always_inline]] inline void ownCopiedElement(Value& element, const Array* source) {
    if (!isCounted(element)) {
        return;
    }
    if (element.tag == Tag::Reference && element.reference->header.count == 1) [[unlikely]] {
        const Value inner = element.reference->value;
        if (inner.tag != Tag::Array || inner.array != source) {
            element = inner;
        }
    }
    retain(element);
}

/// A long list is most often of numbers, for which the second pass only reads.
[[gnu::always_inline]] inline void copyElements(Value* target, std::span<const Value> elements,
                                                const Array* source) {
    constexpr size_t longList = 16;
    if (elements.size() < longList) {
        for (const Value& element : elements) {
            *target = element;
            ownCopiedElement(*target++, source);
        }
        return;
    }
    std::memcpy(target, elements.data(), elements.size_bytes());
    for (size_t index = firstCounted(elements); index < elements.size(); ++index) {
        ownCopiedElement(target[index], source);
    }
}

Array* copyList(const Array* list) {
    // A copy is made to be written, and that is often an append.
    const size_t size = list->listSize;
    Array* copy = newList(size == 0 || size == maxArraySize ? size : size + 1);
    copyElements(copy->values, {list->values, size}, list);
    setListSize(copy, size);
    return copy;
}

Array* copyWithGaps(const Array* array) {
    Array* copy = newList(arrayEnd(array) + 1);
    reserveWithGaps(copy, 0);
    copyElements(copy->values, gappedValues(array), array);
    copy->nextKey = array->nextKey;
    copy->header.extra = arraySize(array);
    return copy;
}

Array* copyHash(const Array* hash) {
    Array* copy = cloneBuckets(hash);
    const bool ownsKeys = hasCountedKeys(copy);
    for (Bucket& bucket : std::span(copy->buckets, copy->bucketsUsed)) {
        ownCopiedElement(bucket.value, hash);
        if (ownsKeys && hasStringKey(bucket)) {
            retain(bucket.key.string);
        }
    }
    return copy;
}

Value immortalValue(const abi::Constant& constant) {
    using Kind = abi::Constant::Kind;
    switch (constant.kind) {
    case Kind::Bool:
        return boolValue(constant.integer != 0);
    case Kind::Int:
        return intValue(constant.integer);
    case Kind::Float:
        return floatValue(constant.real);
    case Kind::String:
        return stringValue(internString(constant.text));
    case Kind::Array:
        return arrayValue(immortalArray(constant));
    default:
        return nullValue();
    }
}

bool hasListKeys(const abi::Constant& constant) {
    for (size_t index = 0; index < constant.elements.size(); index += 2) {
        const abi::Constant& key = constant.elements[index];
        if (key.kind != abi::Constant::Kind::Int || static_cast<size_t>(key.integer) != index / 2) {
            return false;
        }
    }
    return true;
}

} // namespace

Array* newListOf(std::span<const Value> values) {
    Array* list = newList(values.size());
    Value* target = list->values;
    for (const Value value : values) {
        *target++ = value;
    }
    setListSize(list, values.size());
    return list;
}

void appendCopies(Array* list, std::span<const Value> elements) {
    const size_t size = list->listSize + elements.size();
    reserveList(list, size);
    copyElements(list->values + list->listSize, elements, nullptr);
    setListSize(list, size);
}

Array* copyArray(const Array* array) {
    Array* copy = isDense(array)    ? copyList(array)
                  : isHashed(array) ? copyHash(array)
                                    : copyWithGaps(array);
    copy->cursor = array->cursor < arrayEnd(array) ? array->cursor : 0;
    if (array->iterators != 0) [[unlikely]] {
        TrackedPosition::copyAll(array, copy);
    }
    return copy;
}

Array* splitArray(Array* array) {
    Array* copy = array == emptyArray() ? newList() : copyArray(array);
    noteSplit(&array->header, &copy->header);
    if (heapIsWatched) [[unlikely]] {
        release(array);
    } else {
        --array->header.count;
    }
    return copy;
}

Array* immortalArray(const abi::Constant& constant) {
    const size_t size = constant.elements.size() / 2;
    if (size == 0) {
        return emptyArray();
    }
    Array* array = hasListKeys(constant) ? newList(size) : newHash(size);
    for (size_t index = 0; index < size; ++index) {
        const Value key = immortalValue(constant.elements[2 * index]);
        arrayAddNew(array, key.tag == Tag::Int ? Key::ofInt(key.integer) : Key::exact(key.string),
                    immortalValue(constant.elements[2 * index + 1]));
    }
    makeImmortal(&array->header);
    return array;
}

} // namespace howdah::runtime
