// The steps that the writes to places and to elements share.
#pragma once

#include "runtime/abi/modes.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/values/handles.h"

#include <cstdint>

namespace howdah::runtime {

/// Owns what a consumed place keeps alive.
class PlaceHandle {
public:
    explicit PlaceHandle(Place place) : place(place) {}
    PlaceHandle(const PlaceHandle&) = delete;
    PlaceHandle& operator=(const PlaceHandle&) = delete;
    ~PlaceHandle() { release(place); }

    /// A place at a slot that the same owner keeps alive.
    [[nodiscard]] Place moveTo(Value* slot) { return {slot, std::exchange(place.owner, nullptr)}; }

private:
    Place place;
};

/// The array in a slot if it can be written as it is, or null.
inline Array* unsharedArrayIn(Value* slot) {
    const Value container = *dereference(slot);
    return container.tag == Tag::Array && container.array->header.count == 1 ? container.array
                                                                             : nullptr;
}

/// Likewise after separating it, or making one in place of null. It is null for anything else, and
/// where the write may need a check or a warning.
inline Array* arrayMadeWritable(Value* slot) {
    if (slot->tag == Tag::Null) {
        *slot = arrayValue(newList());
    }
    Value& container = *dereference(slot);
    return container.tag == Tag::Array ? separateArray(container.array) : nullptr;
}

/// Runs something that can call an error handler, and tells whether the write may go on.
template <typename Action>
bool survives(Array* array, Action action) {
    const Pin pin(&array->header);
    action();
    return pin.isUndisturbed();
}

/// Whether a write to an element turns the value into an array.
bool becomesArray(Value container);
[[noreturn]] void refuseScalarContainer();

struct ElementSlot {
    Value* element = nullptr;
    Array* array = nullptr;
};

/// The element to write in the array that `slot` holds, which is separated first, or made if the
/// slot holds null or false. Any other scalar throws. An Undefined key appends, and `access` may
/// have `reads`. The result is null if an error handler has taken the array away.
///
/// A handler can also free `slot`, so the caller must not look at it again.
ElementSlot elementForWriting(Value& slot, Value key, int64_t access);

/// The place at what an object gives for an element that is to be written.
Place placeInObject(Object* object, Value key, int64_t access);

/// Reports what PHP does for an `unset` inside a value that is no array, string or object.
void checkUnsetInScalar(Value container);

/// Assigns an owned value, through a cell if the slot holds one, and gives it as stored, owned.
Value assignSlot(Value& slot, Value value);

/// Applies a compound assignment and gives the expression's value, owned. `holder` is the array
/// that the slot lies in, or null.
Value updateSlot(Value& slot, Value operand, abi::Update update, Array* holder);

} // namespace howdah::runtime
