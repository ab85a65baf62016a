// The entry points that make, follow and end places.
#include "runtime/core/arrays/places.h"

#include "runtime/abi/entry/arrays.h"
#include "runtime/core/arrays/elements.h"
#include "runtime/core/arrays/late_operands.h"
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {
namespace {

constinit Value missingValue = nullValue();

bool isFalse(Value value) {
    return value.tag == Tag::Bool && value.integer == 0;
}

void deprecateFalseToArray() {
    deprecate("Automatic conversion of false to array is deprecated");
}

Array* arrayForWriting(Value& slot) {
    Value& container = *dereference(&slot);
    if (container.tag == Tag::Array) {
        return separateArray(container.array);
    }
    if (!becomesArray(container)) {
        refuseScalarContainer();
    }
    const bool wasFalse = isFalse(container);
    if (slot.tag == Tag::Reference && slot.reference->typeSources != nullptr) {
        checkReferenceAcceptsArray(slot.reference);
    }
    Array* array = newList();
    container = arrayValue(array);
    return !wasFalse || survives(array, deprecateFalseToArray) ? array : nullptr;
}

std::string_view stringOffsetMisuse(int64_t access) {
    if ((access & (abi::access::forReference | abi::access::forBinding)) != 0) {
        return "Cannot create references to/from string offsets";
    }
    return (access & abi::access::forProperty) != 0 ? "Cannot use string offset as an object"
                                                    : "Cannot use string offset as an array";
}

ElementUse elementUseOf(int64_t access) {
    if ((access & abi::access::unsets) != 0) {
        return ElementUse::Unset;
    }
    return (access & abi::access::reads) != 0 ? ElementUse::ReadWrite : ElementUse::Write;
}

Value* elementForUnsetting(Value& container, Value offset) {
    if (container.tag != Tag::Array) {
        checkUnsetInScalar(container);
        readLate(offset);
        return nullptr;
    }
    Array* array = separateArray(container.array);
    Key key;
    return survives(array, [&] { key = toKey(readLate(offset)); }) ? arrayFind(array, key)
                                                                   : nullptr;
}

[[gnu::noinline]] Place stepToElement(Place place, Value key, int64_t access) {
    return guard([&] {
        PlaceHandle owner(place);
        Value& container = *dereference(place.slot);
        const bool unsets = (access & abi::access::unsets) != 0;
        if (container.tag == Tag::String) {
            refuseStringOffset(key, stringOffsetMisuse(access), unsets);
        }
        if (container.tag == Tag::Object) {
            return placeInObject(container.object, key, access);
        }
        if (unsets) {
            Value* element = elementForUnsetting(container, key);
            return element != nullptr ? owner.moveTo(element) : missingPlace();
        }
        // On the way to a nested write, PHP turns false behind a reference into an array silently.
        if (isFalse(container) && place.slot->tag == Tag::Reference &&
            place.slot->reference->typeSources == nullptr) {
            container = nullValue();
        }
        Value* element = elementForWriting(*place.slot, key, access).element;
        return element != nullptr ? owner.moveTo(element) : temporaryPlace(nullValue());
    });
}

} // namespace

Place temporaryPlace(Value value) {
    // A list is the owner because its slot, unlike a cell's, may hold a Reference.
    Array* holder = newListOf({&value, 1});
    return {holder->values, &holder->header};
}

Place missingPlace() {
    return {&missingValue, nullptr};
}

Place placeInObject(Object* object, Value key, int64_t access) {
    const Class* type = object->type;
    const Pin pin(&object->header);
    const ValueHandle keptKey = share(readLate(key));
    ValueHandle element = adopt(readObjectElement(object, keptKey.get(), elementUseOf(access)));
    if (element.tag() != Tag::Reference && element.tag() != Tag::Object) {
        notice("Indirect modification of overloaded element of ", type->displayName(),
               " has no effect");
    }
    if ((access & abi::access::forBinding) != 0) {
        throwError("Cannot assign by reference to an array dimension of an object");
    }
    return temporaryPlace(element.take());
}

ElementSlot elementForWriting(Value& slot, Value offset, int64_t access) {
    Array* array = arrayForWriting(slot);
    if (array == nullptr) {
        return {};
    }
    if (offset.tag == Tag::Undefined) {
        return {arrayAppend(array, nullValue()), array};
    }
    Key key;
    if (isPlainKey(offset)) {
        key = plainKey(offset);
    } else if (!survives(array, [&] { key = toKey(readLate(offset)); })) {
        return {};
    }
    if (Value* element = arrayFind(array, key)) {
        return {element, array};
    }
    if ((access & abi::access::reads) == 0) {
        return {arrayAddNew(array, key, nullValue()), array};
    }
    const ValueHandle keptKey = share(key.value());
    if (!survives(array, [&] { warnUndefinedKey(key); })) {
        return {};
    }
    return {arrayAddNew(array, key, nullValue()), array};
}

bool becomesArray(Value container) {
    return isNull(container) || isFalse(container);
}

void refuseScalarContainer() {
    throwError("Cannot use a scalar value as an array");
}

void checkUnsetInScalar(Value container) {
    if (isFalse(container)) {
        deprecateFalseToArray();
    } else if (!isNull(container)) {
        throwError("Cannot unset offset in a non-array variable");
    }
}

extern "C" {

Place hw_place(Value* slot, String* name, int64_t access) {
    const bool warns = (access & (abi::access::reads | abi::access::unsets)) != 0 &&
                       (access & abi::access::quiet) == 0;
    return guard([&] {
        if (warns && slot->tag == Tag::Undefined) {
            warn("Undefined variable $", name);
        }
        return Place{slot, nullptr};
    });
}

Place hw_place_temporary(Value value) {
    return temporaryPlace(value);
}

Place hw_place_element(Place place, Value key, int64_t access) {
    const bool mayAdd =
        (access & (abi::access::reads | abi::access::unsets)) == 0 && isPlainKey(key);
    if (Array* array = mayAdd ? arrayMadeWritable(place.slot) : unsharedArrayIn(place.slot)) {
        if (Value* element = findQuickly(array, key, nullptr)) [[likely]] {
            return {element, place.owner};
        }
        if (mayAdd) {
            return {arrayAddNew(array, plainKey(key), nullValue()), place.owner};
        }
    }
    return stepToElement(place, key, access);
}

Value hw_place_load(Place place) {
    const PlaceHandle owner(place);
    return place.slot->tag == Tag::Undefined ? nullValue() : retain(dereference(*place.slot));
}

Value hw_place_assign(Place place, Value value) {
    return guard([&] {
        const PlaceHandle owner(place);
        return assignSlot(*place.slot, value);
    });
}

Value hw_place_update(Place place, Value operand, int64_t update) {
    return guard([&] {
        const PlaceHandle owner(place);
        return updateSlot(*place.slot, operand, static_cast<abi::Update>(update), nullptr);
    });
}

Reference* hw_place_reference(Place place) {
    const PlaceHandle owner(place);
    return retain(makeReference(*place.slot));
}

Value hw_place_bind(Place place, Value reference) {
    const PlaceHandle owner(place);
    return std::exchange(*place.slot, reference);
}
}

} // namespace howdah::runtime
