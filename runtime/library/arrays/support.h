// Small steps that many array functions share.
#pragma once

#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace howdah::runtime {

/// An element as a function returns it: owned, and read if it is a Reference.
inline Value readOwned(Value element) {
    return retain(dereference(element));
}

/// The array in a by-reference argument, separated.
inline Array* writableArray(Value argument) {
    return separateArray(argument.reference->value.array);
}

/// An empty array with room for the elements of `model` under the same keys.
inline ArrayHandle newArrayLike(const Array* model) {
    return adopt(isHashed(model) ? newHash(arraySize(model)) : newList(arrayEnd(model)));
}

/// Adds an owned element under its string key, or else under the next int.
inline void addRenumbered(Array* target, Key key, Value element) {
    if (key.isString()) {
        arraySet(target, key, element);
    } else {
        arrayAppend(target, element);
    }
}

/// The key that `array_combine` and its like make of a value: all but an int goes through a string.
void setUnderStringifiedKey(Array* target, Value key, Value borrowedElement);

/// Calls with borrowed arguments and converts the result to bool.
bool callForTruth(const Callable& callback, std::initializer_list<Value> arguments);

/// Throws unless each value is an array. `firstPosition` is the first one's number, from 1.
void requireArrays(std::span<const Value> values, uint32_t firstPosition);

struct IndexRange {
    size_t offset;
    size_t length;
};

/// What the offset and the length (an int or null) of `array_slice` select from `size` elements.
IndexRange clampRange(int64_t size, int64_t offset, Value length);

/// PHP's `count($array, COUNT_RECURSIVE)`.
int64_t countRecursively(Array* array);

/// Makes an object's slot a reference, bound by the property's type, and gives the cell, borrowed.
Reference* referenceToDeclared(Value& slot, Property& property);

/// Shows the collector a value, if it is counted.
inline void visitValue(const ChildVisitor& visit, Value value) {
    if (isCounted(value)) {
        visit(value.block);
    }
}

} // namespace howdah::runtime
