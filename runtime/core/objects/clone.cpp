// Clones objects, and tracks which readonly properties a clone may set once more.
#include "runtime/abi/entry/objects.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/lasting.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {
namespace {

constinit Lasting<std::vector<const Value*>> unlockedSlots;

/// Lets each readonly property of a clone be written once during a scope.
class ReadonlyUnlock {
public:
    explicit ReadonlyUnlock(Object* clone) : clone(clone) {
        for (const Property* property : clone->type->slots) {
            const Value& slot = slotsOf(clone)[property->slot];
            if (property->has(abi::modifier::isReadonly) && slot.tag != Tag::Undefined) {
                unlockedSlots->push_back(&slot);
            }
        }
    }
    ReadonlyUnlock(const ReadonlyUnlock&) = delete;
    ReadonlyUnlock& operator=(const ReadonlyUnlock&) = delete;
    ~ReadonlyUnlock() {
        for (const Value& slot : slotsOf(clone)) {
            lockReadonlySlot(&slot);
        }
    }

private:
    Object* clone;
};

void copyProperties(Object* original, Object* copy) {
    const std::span<Value> source = slotsOf(original);
    for (size_t index = 0; index < source.size(); ++index) {
        const Value value = retain(sharedForm(source[index]));
        if (value.tag == Tag::Reference) {
            addTypeSource(value.reference, original->type->slots[index]);
        }
        replace(slotsOf(copy)[index], value);
        noteStore(&copy->header, value);
    }
    if (original->dynamicProperties != nullptr) {
        copy->dynamicProperties = copyArray(original->dynamicProperties);
    }
}

void applyChanges(Object* clone, const Array* changes, Class* scope) {
    const ReadonlyUnlock unlock(clone);
    for (const auto [key, value] : entriesOf(changes)) {
        if (sharedForm(value).tag == Tag::Reference) {
            throwError("Cannot assign by reference when cloning with updated properties");
        }
        writeProperty(clone, adopt(toString(key.value())).get(), dereference(value), scope);
    }
}

} // namespace

bool isReadonlySlotUnlocked(const Value* slot) {
    return std::ranges::find(*unlockedSlots, slot) != unlockedSlots->end();
}

void lockReadonlySlot(const Value* slot) {
    std::erase(*unlockedSlots, slot);
}

Object* cloneObject(Object* original, const Array* changes) {
    Class* type = original->type;
    Class* scope = callingScope();
    abi::Function* method = type->magic.clone;
    if (!type->native.isCloneable) {
        throwError("Trying to clone an uncloneable object of class ", type->displayName());
    }
    if (method != nullptr && !mayCall(method, scope)) {
        throwError("Call to ", visibilityName(infoOf(method).modifiers), " method ",
                   method->scope->displayName(), "::__clone() from ", describeScope(scope));
    }
    auto copy = adopt(allocateObject(type));
    copyProperties(original, copy.get());
    if (type->native.clone != nullptr) {
        type->native.clone(original, copy.get());
    }
    if (method != nullptr) {
        const ReadonlyUnlock unlock(copy.get());
        release(call({method, selfOf(copy.get())}));
    }
    if (changes != nullptr) {
        applyChanges(copy.get(), changes, scope);
    }
    return copy.take();
}

extern "C" Object* hw_object_clone(Value object) {
    return guard([object] {
        if (object.tag != Tag::Object) {
            throwTypeError("clone(): Argument #1 ($object) must be of type object, ",
                           describeValue(object), " given");
        }
        return cloneObject(object.object);
    });
}

} // namespace howdah::runtime
