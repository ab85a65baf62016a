// Functions that merge arrays or replace their entries.
#include "runtime/core/arrays/held_walk.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <optional>

namespace howdah::runtime {
namespace {

void mergeInto(Array* target, const Array* source) {
    if (isDense(target) && isDense(source)) {
        appendCopies(target, {source->values, source->listSize});
        return;
    }
    for (const auto [key, element] : HeldEntries(source)) {
        addRenumbered(target, key, copyElement(element));
    }
}

[[noreturn]] void throwRecursion() {
    throwError("Recursion detected");
}

bool isBeingVisited(Value value) {
    return value.tag == Tag::Array && (value.block->info & block_flag::visiting) != 0;
}

/// Turns an element into an unshared array, leaving any Reference that it was as it is.
Array* makeOwnArray(Value& element) {
    const Value value = dereference(element);
    if (element.tag != Tag::Array) {
        replace(element, arrayValue(isNull(value) ? newListOf({&value, 1}) : toArray(value)));
    }
    return separateArray(element.array);
}

void mergeRecursively(Array* target, const Array* source) {
    checkStack();
    for (const auto [key, element] : entriesOf(source)) {
        Value* existing = key.isString() ? arrayFind(target, key) : nullptr;
        if (existing == nullptr) {
            addRenumbered(target, key, copyElement(element));
            continue;
        }
        if (isBeingVisited(dereference(*existing))) {
            throwRecursion();
        }
        // Only a Reference can lead back to an array that is being merged.
        const ValueHandle cell = share(existing->tag == Tag::Reference ? *existing : nullValue());
        const ValueHandle original = share(dereference(cell.get()));
        std::optional<RecursionGuard> visit;
        if (original.tag() == Tag::Array) {
            visit.emplace(original->block);
        }
        Array* inner = makeOwnArray(*existing);
        const Value value = dereference(element);
        if (value.tag == Tag::Array || value.tag == Tag::Object) {
            mergeRecursively(inner, adopt(toArray(value)).get());
        } else {
            arrayAppend(inner, retain(value));
        }
    }
}

void replaceRecursively(Array* target, const Array* source) {
    checkStack();
    for (const auto [key, element] : entriesOf(source)) {
        const Value value = dereference(element);
        Value* existing = value.tag == Tag::Array ? arrayFind(target, key) : nullptr;
        if (existing == nullptr || dereference(*existing).tag != Tag::Array) {
            arraySet(target, key, copyElement(element));
            continue;
        }
        if (isBeingVisited(value)) {
            throwRecursion();
        }
        Array* inner = makeOwnArray(*existing);
        const RecursionGuard visit(value.block);
        replaceRecursively(inner, value.array);
    }
}

size_t totalSize(std::span<const Value> arrays) {
    size_t total = 0;
    for (const Value array : arrays) {
        total += arraySize(array.array);
    }
    if (total >= maxArraySize) {
        throwError("The total number of elements must be lower than ", maxArraySize);
    }
    return total;
}

} // namespace

HOWDAH_FUNCTION(array_merge, "(array ...$arrays): array") {
    const size_t size = totalSize(arguments.rest());
    const Array* first = size != 0 ? arguments.array(0) : emptyArray();
    const bool hasNames =
        arraySize(first) != 0 && arrayKeyAt(first, firstPosition(first)).isString();
    Array* merged = hasNames ? newHash(size) : newList(size);
    for (const Value array : arguments.rest()) {
        mergeInto(merged, array.array);
    }
    return arrayValue(merged);
}

HOWDAH_FUNCTION(array_merge_recursive, "(array ...$arrays): array") {
    ArrayHandle merged = adopt(newList(totalSize(arguments.rest())));
    for (const Value array : arguments.rest()) {
        mergeRecursively(merged.get(), array.array);
    }
    return merged.takeValue();
}

HOWDAH_FUNCTION(array_replace, "(array $array, array ...$replacements): array") {
    Array* replaced = copyArray(arguments.array(0));
    for (const Value replacement : arguments.rest()) {
        for (const auto [key, element] : entriesOf(replacement.array)) {
            arraySet(replaced, key, copyElement(element));
        }
    }
    return arrayValue(replaced);
}

HOWDAH_FUNCTION(array_replace_recursive, "(array $array, array ...$replacements): array") {
    ArrayHandle replaced = adopt(copyArray(arguments.array(0)));
    for (const Value replacement : arguments.rest()) {
        replaceRecursively(replaced.get(), replacement.array);
    }
    return replaced.takeValue();
}

} // namespace howdah::runtime
