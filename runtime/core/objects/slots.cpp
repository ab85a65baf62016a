// Writes to the slot of an instance or static property, within its type.
#include "runtime/core/objects/failed_updates.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

#include <utility>

namespace howdah::runtime {

Value storeInSlot(Value& slot, Property* property, Value value, ValueHandle* stored) {
    auto owned = adopt(value);
    if (property != nullptr && (property->accepted & bit(value.tag)) == 0) {
        coerceForProperty(*property, owned.slot(), runsStrictCode());
    }
    Value* target = &slot;
    ReferenceHandle cell;
    if (slot.tag == Tag::Reference) {
        cell = share(slot.reference);
        if (cell->typeSources != nullptr) {
            coerceForReference(cell.get(), owned.slot(), runsStrictCode());
        }
        target = &cell->value;
    }
    if (stored != nullptr) {
        *stored = owned;
    }
    return std::exchange(*target, owned.take());
}

Value updateSlot(Value& slot, Property* property, Value operand, abi::Update update) {
    Value* current = dereference(&slot);
    Value result = undefinedValue();
    if (tryUpdateInPlace(update, *current, operand, result)) {
        return result;
    }
    auto before = share(*current);
    auto after =
        adopt(applyOrReset(update, before.get(), operand, [&] { resetProperty(slot, property); }));
    if (slot.tag == Tag::Reference && slot.reference->typeSources != nullptr) {
        coerceForReference(slot.reference, after.slot(), runsStrictCode(), update);
    } else if (property != nullptr) {
        checkIncrementOverflow(*property, before.get(), after.get(), update, false);
    }
    release(storeInSlot(slot, property, after.take(), &after));
    return isPostfix(update) ? before.take() : after.take();
}

Reference* referenceToSlot(Value& slot, Property* property) {
    prepareSlotForWrite(slot, property, abi::access::forReference);
    return retain(makeReference(slot));
}

void bindSlot(Value& slot, Property* property, ReferenceHandle cell) {
    if (property != nullptr && property->isTyped()) {
        coerceCellForProperty(*property, cell.get(), runsStrictCode());
        if (slot.tag == Tag::Reference) {
            removeTypeSource(slot.reference, property);
        }
        addTypeSource(cell.get(), property);
    }
    replace(slot, cell.takeValue());
}

void prepareSlotForWrite(Value& slot, Property* property, int64_t access) {
    using namespace abi::access;
    if (property == nullptr || !property->isTyped() || slot.tag == Tag::Reference) {
        return;
    }
    if ((access & forReference) != 0) {
        if (slot.tag == Tag::Undefined && (property->accepted & bit(Tag::Null)) == 0) {
            throwError("Cannot access uninitialized non-nullable property ",
                       property->owner->displayName(), "::$", property->name, " by reference");
        }
        addTypeSource(makeReference(slot), property);
        return;
    }
    const bool becomesArray = (access & (forProperty | forBinding | unsets)) == 0 &&
                              (isNull(slot) || (slot.tag == Tag::Bool && slot.integer == 0));
    if (becomesArray && (property->accepted & bit(Tag::Array)) == 0) {
        throwTypeError("Cannot auto-initialize an array inside ", describeTypedProperty(*property));
    }
}

} // namespace howdah::runtime
