// The entry points that store, update and remove elements.
#include "runtime/abi/entry/arrays.h"
#include "runtime/core/arrays/fixed_elements.h"
#include "runtime/core/arrays/late_operands.h"
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/arrays/pin.h"
#include "runtime/core/arrays/places.h"
#include "runtime/core/objects/failed_updates.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {
namespace {

using abi::Update;

bool isIncrement(Update update) {
    return update >= Update::PreIncrement;
}

/// Releases the place's owner, whose destructor can throw, and then gives the owned result.
[[gnu::always_inline]] inline Value endingPlace(Place place, Value result) {
    if (place.owner == nullptr) [[likely]] {
        return result;
    }
    return guard([&] {
        release(place.owner);
        return result;
    });
}

/// What `storeElement` gives back.
enum class Wanted : uint8_t { OldValue, StoredValue };

/// Reads a late operand once its element is found, and tells whether the write may go on.
bool settleOperand(ValueHandle& operand, Array* array) {
    if (operand.tag() != Tag::Reference) {
        return true;
    }
    Value value = nullValue();
    if (!survives(array, [&] { value = readLate(operand.get()); })) {
        return false;
    }
    operand = share(value);
    return true;
}

void storeObjectElement(Object* object, Value key, ValueHandle& value) {
    const Pin pin(&object->header);
    const ValueHandle keptKey = share(readLate(key));
    if (value.tag() == Tag::Reference) {
        value = share(readLate(value.get()));
    }
    writeObjectElement(object, keptKey.get(), value.get());
}

[[gnu::noinline]] Value storeElement(Place place, Value key, Value value, Wanted wanted) {
    return guard([&] {
        const PlaceHandle owner(place);
        ValueHandle stored = adopt(value);
        Value& container = *dereference(place.slot);
        if (container.tag == Tag::String) {
            if (key.tag == Tag::Undefined) {
                refuseStringOffset(key, {});
            }
            const Value byte = writeStringOffset(container, key, value);
            return wanted == Wanted::StoredValue ? byte : undefinedValue();
        }
        if (container.tag == Tag::Object) {
            storeObjectElement(container.object, key, stored);
            return wanted == Wanted::StoredValue ? stored.take() : undefinedValue();
        }
        const auto [element, array] = elementForWriting(*place.slot, key, 0);
        if (element == nullptr || !settleOperand(stored, array)) {
            return nullValue();
        }
        return wanted == Wanted::StoredValue ? assignSlot(*element, stored.take())
                                             : exchangeVariable(*element, stored.take());
    });
}

/// When the read for a compound assignment throws, PHP throws an Error of its own on top. It does
/// not for ArrayObject and ArrayIterator, whose reads always give a value.
ValueHandle readForUpdate(Object* object, Value key) {
    try {
        return adopt(readObjectElement(object, key, ElementUse::Read));
    } catch (const PhpException&) {
        if (!hw_exception->type->isThrowable ||
            object->type->native.propertiesAreElements != nullptr) {
            throw;
        }
    }
    throwError("Cannot use object of type ", object->type->displayName(), " as array");
}

Value updateObjectElement(Object* object, Value key, Value operand, Update update) {
    const Pin pin(&object->header);
    const ValueHandle keptKey = share(key = readLate(key));
    const ValueHandle keptOperand = share(operand = readLate(operand));
    if (isIncrement(update)) {
        const Place element = placeInObject(object, key, abi::access::reads);
        const PlaceHandle owner(element);
        return updateSlot(*element.slot, operand, update, nullptr);
    }
    const ValueHandle old = readForUpdate(object, key);
    ValueHandle result = adopt(applyUpdate(update, dereference(old.get()), operand));
    writeObjectElement(object, key, result.get());
    return result.take();
}

[[gnu::noinline]] Value updateElement(Place place, Value key, Value operand, Update update) {
    return guard([&] {
        const PlaceHandle owner(place);
        const Value container = *dereference(place.slot);
        if (container.tag == Tag::String) {
            refuseStringOffset(key, isIncrement(update)
                                        ? "Cannot increment/decrement string offsets"
                                        : "Cannot use assign-op operators with string offsets");
        }
        if (container.tag == Tag::Object) {
            return updateObjectElement(container.object, key, operand, update);
        }
        if (!becomesArray(container) && container.tag != Tag::Array && !isIncrement(update)) {
            readLate(key);
            refuseScalarContainer();
        }
        const auto [element, array] = elementForWriting(*place.slot, key, abi::access::reads);
        ValueHandle right = share(operand);
        return element != nullptr && settleOperand(right, array)
                   ? updateSlot(*element, right.get(), update, array)
                   : nullValue();
    });
}

Value unsetArrayElement(Value& container, Value offset) {
    if (isPlainKey(offset)) {
        const Key key = plainKey(offset);
        if (container.array->header.count != 1 && arrayFind(container.array, key) == nullptr) {
            return undefinedValue();
        }
        return arrayTake(separateArray(container.array), key);
    }
    Array* array = separateArray(container.array);
    Key key;
    const auto convert = [&] {
        const Value value = readLate(offset);
        const bool isUndefined =
            offset.tag == Tag::Reference && dereference(offset).tag == Tag::Undefined;
        key = toKey(isUndefined ? stringValue(emptyString()) : value, KeyUse::Unset);
    };
    return survives(array, convert) ? arrayTake(array, key) : undefinedValue();
}

void unsetOtherElement(Value container, Value offset) {
    const Pin pin(isCounted(container) ? container.block : nullptr);
    const ValueHandle key = share(readLate(offset));
    if (container.tag == Tag::String) {
        throwError("Cannot unset string offsets");
    }
    if (container.tag == Tag::Object) {
        unsetObjectElement(container.object, key.get());
    } else {
        checkUnsetInScalar(container);
    }
}

} // namespace

Value assignSlot(Value& slot, Value value) {
    if (slot.tag != Tag::Reference) {
        replace(slot, retain(value));
        return value;
    }
    Value cell = slot;
    const Pin pin(cell.block);
    const ValueHandle old = adopt(exchangeVariable(cell, value));
    return retain(cell.reference->value);
}

Value updateSlot(Value& slot, Value operand, Update update, Array* holder) {
    Reference* cell = slot.tag == Tag::Reference ? slot.reference : nullptr;
    Value& target = cell != nullptr ? cell->value : slot;
    if (Value quick; tryUpdateInPlace(update, target, operand, quick)) {
        return quick;
    }
    ValueHandle old = share(target.tag == Tag::Undefined ? nullValue() : target);
    // The replaced value is released last, when the container can be written again.
    ValueHandle replaced;
    const Pin pin(cell != nullptr ? headerOf(cell) : headerOf(holder));
    ValueHandle result =
        adopt(applyOrReset(update, old.get(), operand, [cell] { resetReference(cell); }));
    if (cell != nullptr && cell->typeSources != nullptr) {
        coerceForReference(cell, result.slot(), runsStrictCode(), update);
    }
    replaced = adopt(std::exchange(*dereference(&target), retain(result.get())));
    return isPostfix(update) ? old.take() : result.take();
}

extern "C" {

Value hw_element_set(Place place, Value key, Value value, abi::SiteCache* site) {
    const bool isPlain = isPlainKey(key) && value.tag != Tag::Reference;
    if (Array* array = isPlain ? arrayMadeWritable(place.slot) : nullptr) [[likely]] {
        Value* element = findQuickly(array, key, site);
        if (element == nullptr) {
            arrayAddNew(array, plainKey(key), value);
            return endingPlace(place, undefinedValue());
        }
        if (element->tag != Tag::Reference) [[likely]] {
            return endingPlace(place, std::exchange(*element, value));
        }
    } else if (Value* slot = findFixedSlot(*dereference(place.slot), key);
               slot != nullptr && value.tag != Tag::Reference) {
        return endingPlace(place, std::exchange(*slot, value));
    }
    return storeElement(place, key, value, Wanted::OldValue);
}

Value hw_element_assign(Place place, Value key, Value value) {
    return storeElement(place, key, value, Wanted::StoredValue);
}

void hw_element_push(Place place, Value value) {
    Array* array = value.tag != Tag::Reference ? arrayMadeWritable(place.slot) : nullptr;
    if (array != nullptr && !isHashed(array)) [[likely]] {
        arrayAppend(array, value);
        release(place);
    } else {
        storeElement(place, undefinedValue(), value, Wanted::OldValue);
    }
}

Value hw_element_update(Place place, Value key, Value operand, int64_t update,
                        abi::SiteCache* site) {
    const auto kind = static_cast<Update>(update);
    if (const Array* array = unsharedArrayIn(place.slot)) [[likely]] {
        if (Value* element = findQuickly(array, key, site)) [[likely]] {
            if (Value result; element->tag != Tag::Reference && operand.tag != Tag::Reference &&
                              tryUpdateInPlace(kind, *element, operand, result)) [[likely]] {
                return endingPlace(place, result);
            }
        }
    }
    return updateElement(place, key, operand, kind);
}

Value hw_element_unset(Place place, Value key) {
    return guard([&] {
        const PlaceHandle owner(place);
        Value& container = *dereference(place.slot);
        if (container.tag == Tag::Array) {
            return unsetArrayElement(container, key);
        }
        unsetOtherElement(container, key);
        return undefinedValue();
    });
}
}

} // namespace howdah::runtime
