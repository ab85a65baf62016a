// Functions that add to or remove from an array in place.
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {
namespace {

/// The elements to take out, counted from the first, and what to put there.
struct Splice {
    size_t offset = 0;
    size_t length = 0;
    std::span<const Value> inserted; ///< Borrowed.
    /// PHP's array_shift leaves a loop where it is if it stands in a gap of a list, or at the end.
    bool movesOnlyLoopsOnElements = false;
};

/// A running loop stays on its element, or moves to the first one after those removed.
void moveLoopsPastSplice(Array* from, Array* to, const Splice& splice) {
    TrackedPosition::moveAll(from, to, [&](uint32_t position) {
        if (splice.movesOnlyLoopsOnElements &&
            (position >= arrayEnd(from) || arraySeek(from, position) != position)) {
            return position;
        }
        size_t index = 0;
        for (int64_t at = arrayNext(from, noPosition); at != noPosition && at < position;
             at = arrayNext(from, at)) {
            ++index;
        }
        if (index >= splice.offset) {
            index = std::max(index, splice.offset + splice.length) - splice.length +
                    splice.inserted.size();
        }
        return static_cast<uint32_t>(index);
    });
}

ArrayHandle spliceList(Array* list, const Splice& splice) {
    const size_t size = arraySize(list);
    const size_t added = splice.inserted.size();
    if (list->iterators != 0) {
        moveLoopsPastSplice(list, list, splice);
    }
    ArrayHandle removed = adopt(newListOf({list->values + splice.offset, splice.length}));
    reserveList(list, size - splice.length + added);
    if (const size_t tail = size - splice.offset - splice.length; tail != 0) {
        Value* gap = list->values + splice.offset;
        std::memmove(gap + added, gap + splice.length, tail * sizeof(Value));
    }
    std::ranges::transform(splice.inserted, list->values + splice.offset,
                           [](Value value) { return retain(value); });
    setListSize(list, size - splice.length + added);
    list->cursor = 0;
    return removed;
}

/// Changes the array in a by-reference argument, numbers its int keys afresh, and gives the
/// elements that were taken out.
ArrayHandle spliceArray(Value argument, const Splice& splice) {
    Array* array = writableArray(argument);
    if (isDense(array)) {
        return spliceList(array, splice);
    }
    ArrayHandle removed = adopt(newList());
    Array* rebuilt = newList(arraySize(array) - splice.length + splice.inserted.size());
    const auto insert = [&] {
        for (const Value value : splice.inserted) {
            arrayAppend(rebuilt, retain(value));
        }
    };
    size_t index = 0;
    for (const auto [key, element] : entriesOf(array)) {
        if (index == splice.offset) {
            insert();
        }
        const bool isRemoved = index >= splice.offset && index < splice.offset + splice.length;
        addRenumbered(isRemoved ? removed.get() : rebuilt, key, retain(element));
        ++index;
    }
    if (index == splice.offset) {
        insert();
    }
    if (array->iterators != 0) {
        moveLoopsPastSplice(array, rebuilt, splice);
    }
    replace(argument.reference->value, arrayValue(rebuilt));
    return removed;
}

Value noteStoresAndCount(Value argument, std::span<const Value> stored) {
    const Array* array = argument.reference->value.array;
    for (const Value value : stored) {
        noteStore(&array->header, value);
    }
    return intValue(arraySize(array));
}

} // namespace

HOWDAH_FUNCTION(array_push, "(array &$array, mixed ...$values): int") {
    Array* array = writableArray(arguments[0]);
    for (const Value value : arguments.rest()) {
        arrayAppend(array, retain(value));
    }
    return noteStoresAndCount(arguments[0], arguments.rest());
}

HOWDAH_FUNCTION(array_pop, "(array &$array): mixed") {
    Array* array = writableArray(arguments[0]);
    return arraySize(array) != 0 ? unwrapReference(popElement(array)) : nullValue();
}

HOWDAH_FUNCTION(array_shift, "(array &$array): mixed") {
    Array* array = writableArray(arguments[0]);
    if (arraySize(array) == 0) {
        return nullValue();
    }
    if (isDense(array)) {
        return unwrapReference(shiftList(array));
    }
    // With no int key there is nothing to number afresh.
    if (isHashed(array) && array->nextKey == noNextKey && array->iterators == 0) {
        const Value first = arrayTake(array, arrayKeyAt(array, firstPosition(array)));
        array->cursor = static_cast<uint32_t>(std::max<int64_t>(firstPosition(array), 0));
        return unwrapReference(first);
    }
    const ArrayHandle removed = spliceArray(
        arguments[0],
        {.length = 1, .movesOnlyLoopsOnElements = hasGaps(array) && arraySize(array) > 1});
    return readOwned(arrayValueAt(removed.get(), 0));
}

HOWDAH_FUNCTION(array_unshift, "(array &$array, mixed ...$values): int") {
    spliceArray(arguments[0], {.inserted = arguments.rest()});
    return noteStoresAndCount(arguments[0], arguments.rest());
}

HOWDAH_FUNCTION(
    array_splice,
    "(array &$array, int $offset, ?int $length = null, mixed $replacement = []): array") {
    const ArrayHandle replacement = adopt(toArray(arguments[3]));
    if (dereference(arguments[0]).tag != Tag::Array) {
        throwError("Array was modified during array_splice operation");
    }
    std::vector<Value> inserted;
    for (const auto [key, element] : entriesOf(replacement.get())) {
        inserted.push_back(element);
    }
    const auto [offset, length] =
        clampRange(arraySize(dereference(arguments[0]).array), arguments.integer(1), arguments[2]);
    return spliceArray(arguments[0], {offset, length, inserted}).takeValue();
}

} // namespace howdah::runtime
