// Small steps that many array functions share.
#include "runtime/library/arrays/support.h"

#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"

#include <algorithm>

namespace howdah::runtime {

void setUnderStringifiedKey(Array* target, Value key, Value borrowedElement) {
    key = dereference(key);
    const ValueHandle name = key.tag == Tag::Int ? adopt(key) : adopt(stringValue(toString(key)));
    arraySet(target, plainKey(name.get()), copyElement(borrowedElement));
}

bool callForTruth(const Callable& callback, std::initializer_list<Value> arguments) {
    return toBool(adopt(callback(arguments)).get());
}

void requireArrays(std::span<const Value> values, uint32_t firstPosition) {
    uint32_t position = firstPosition;
    for (const Value value : values) {
        if (value.tag != Tag::Array) {
            runningBuiltin().failType(position - 1, "must be of type array, ", describeValue(value),
                                      " given");
        }
        ++position;
    }
}

IndexRange clampRange(int64_t size, int64_t offset, Value length) {
    const int64_t start = std::clamp<int64_t>(offset < 0 ? size + offset : offset, 0, size);
    const int64_t left = size - start;
    int64_t count = isNull(length) ? left : length.integer;
    count = std::clamp<int64_t>(count < 0 ? left + count : count, 0, left);
    return {static_cast<size_t>(start), static_cast<size_t>(count)};
}

Reference* referenceToDeclared(Value& slot, Property& property) {
    if (slot.tag != Tag::Reference && property.isTyped()) {
        if (property.has(abi::modifier::isReadonly)) {
            throwError("Cannot acquire reference to readonly property ",
                       property.owner->displayName(), "::$", property.name);
        }
        if (slot.tag == Tag::Undefined) {
            throwError("Cannot access uninitialized non-nullable property ",
                       property.owner->displayName(), "::$", property.name, " by reference");
        }
        addTypeSource(makeReference(slot), &property);
    }
    return makeReference(slot);
}

int64_t countRecursively(Array* array) {
    checkStack();
    const ArrayHandle kept = share(array);
    const RecursionGuard visit(&array->header);
    if (visit.isRecursive()) {
        runningBuiltin().warn("Recursion detected");
        return 0;
    }
    int64_t count = arraySize(array);
    for (const auto [key, element] : entriesOf(array)) {
        if (const Value value = dereference(element); value.tag == Tag::Array) {
            count += countRecursively(value.array);
        }
    }
    return count;
}

} // namespace howdah::runtime
