// Assigns, updates, unsets and takes references to instance properties.
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/elements.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

void writeElementNamed(Object* object, String* name, Value value) {
    if (const auto hook = object->type->native.writeElement) {
        hook(object, stringValue(name), value);
    } else {
        release(callMethod(object, object->type->magic.offsetSet, {stringValue(name), value}));
    }
}

void unsetElementNamed(Object* object, String* name) {
    if (const auto hook = object->type->native.unsetElement) {
        hook(object, stringValue(name));
    } else {
        release(callMethod(object, object->type->magic.offsetUnset, {stringValue(name)}));
    }
}

} // namespace

Array* writableDynamicProperties(Object* object) {
    constexpr size_t usualCount = 4;
    if (object->dynamicProperties == nullptr) {
        object->dynamicProperties = newHash(usualCount);
    }
    return separateArray(object->dynamicProperties);
}

bool PropertyAccess::isWriteRestricted() const {
    return kind == Kind::Slot && (property->has(modifier::isReadonly) || !maySet(*property, scope));
}

void PropertyAccess::checkWritable(const char* operation) const {
    if (property->has(modifier::isReadonly) && slot()->tag != Tag::Undefined &&
        !isReadonlySlotUnlocked(slot())) {
        throwError("Cannot ", operation, " readonly property ", property->owner->displayName(),
                   "::$", name);
    }
    if (!maySet(*property, scope)) {
        throwSetVisibility(*property, scope, operation);
    }
}

void checkNewDynamicProperty(const Class* type, std::string_view name) {
    if (type->native.refusesDynamicProperties || type->has(modifier::isReadonly)) {
        throwError("Cannot create dynamic property ", type->displayName(), "::$", name);
    }
    if (!type->allowsDynamicProperties) {
        deprecate("Creation of dynamic property ", type->displayName(), "::$", name,
                  " is deprecated");
    }
}

Value* PropertyAccess::addDynamic() const {
    checkNewDynamicProperty(object->type, view(name));
    return arraySlot(writableDynamicProperties(object), Key::exact(name));
}

Value PropertyAccess::write(Value value, ValueHandle* stored) {
    auto owned = adopt(value);
    const auto passedOn = [&] {
        if (stored != nullptr) {
            *stored = std::move(owned);
        }
        return undefinedValue();
    };
    isRefused(MemberUse::Write);
    if (isElement()) {
        writeElementNamed(object, name, value);
        return passedOn();
    }
    requireAccess(object->type->magic.set);
    if (kind == Kind::Hooked && callsHook(property->setHook, false)) {
        if (!maySet(*property, scope)) {
            throwSetVisibility(*property, scope, "modify");
        }
        release(callMethod(object, property->setHook, {value}));
        return passedOn();
    }
    if (storedValue() == nullptr && callsMagic(Magic::Set)) {
        release(callMagic(Magic::Set, value));
        return passedOn();
    }
    if (kind == Kind::Hidden) {
        throwHidden();
    }
    noteStore(&object->header, value);
    if (kind == Kind::Dynamic) {
        Value* target = dynamicSlot() != nullptr
                            ? arrayFindExact(writableDynamicProperties(object), name)
                            : addDynamic();
        return storeInSlot(*target, nullptr, owned.take(), stored);
    }
    checkWritable("modify");
    const Value old = storeInSlot(*slot(), property, owned.take(), stored);
    if (property->has(modifier::isReadonly)) {
        lockReadonlySlot(slot());
    }
    return old;
}

void PropertyAccess::unset() {
    isRefused(MemberUse::Unset);
    if (isElement()) {
        unsetElementNamed(object, name);
        return;
    }
    requireAccess(object->type->magic.unset);
    if (kind == Kind::Hooked) {
        throwError("Cannot unset hooked property ", object->type->displayName(), "::$", name);
    }
    if (storedValue() == nullptr && callsMagic(Magic::Unset)) {
        release(callMagic(Magic::Unset));
    } else if (kind == Kind::Hidden) {
        throwHidden();
    } else if (kind == Kind::Slot) {
        checkWritable("unset");
        lockReadonlySlot(slot());
        if (slot()->tag == Tag::Reference) {
            removeTypeSource(slot()->reference, property);
        }
        replace(*slot(), undefinedValue());
    } else if (dynamicSlot() != nullptr) {
        arrayRemove(writableDynamicProperties(object), Key::exact(name));
    }
}

Value* PropertyAccess::slotForWrite(int64_t access) {
    const bool reads = (access & abi::access::reads) != 0;
    isRefused(MemberUse::Write);
    if (isElement()) {
        return nullptr;
    }
    requireAccess(object->type->magic.get);
    const bool isMissing = storedValue() == nullptr;
    if (kind == Kind::Hooked || kind == Kind::Hidden || (isMissing && callsMagic(Magic::Get))) {
        return nullptr;
    }
    if (kind == Kind::Dynamic) {
        if (isMissing) {
            addDynamic();
        }
        if (isMissing && reads) {
            reportMissing();
        }
        return arraySlot(writableDynamicProperties(object), Key::exact(name));
    }
    if (isMissing && reads) {
        reportMissing();
    }
    if (isWriteRestricted()) {
        return nullptr;
    }
    if (slot()->tag == Tag::Undefined && !property->isTyped()) {
        *slot() = nullValue();
    }
    return slot();
}

/// An object may still be changed through a copy of it; anything else would lose the write.
Value PropertyAccess::readForWrite(int64_t access) {
    if (isElement()) {
        const auto hook = object->type->native.readElement;
        return hook != nullptr ? hook(object, stringValue(name), ElementUse::Write)
                               : readElement(objectValue(object), stringValue(name));
    }
    const Class* type = object->type;
    const bool hasHook = kind == Kind::Hooked;
    if (isWriteRestricted()) {
        if (slot()->tag == Tag::Object) {
            return retain(*slot());
        }
        if (slot()->tag == Tag::Undefined && (access & abi::access::unsets) != 0) {
            return nullValue();
        }
        if (property->has(modifier::isReadonly)) {
            throwError("Cannot indirectly modify readonly property ",
                       property->owner->displayName(), "::$", name);
        }
        throwSetVisibility(*property, scope, "indirectly modify");
    }
    if (!hasHook && !callsMagic(Magic::Get)) {
        throwHidden();
    }
    auto result = adopt(!hasHook ? magicGet()
                        : property->getHook != nullptr
                            ? callKeepingReference({property->getHook, selfOf(object)})
                            : read(false));
    if (result.tag() == Tag::Reference || result.tag() == Tag::Object) {
        return result.take();
    }
    if (hasHook) {
        throwError("Indirect modification of ", type->displayName(), "::$", name,
                   " is not allowed");
    }
    notice("Indirect modification of overloaded property ", type->displayName(), "::$", name,
           " has no effect");
    return result.take();
}

Value PropertyAccess::update(Value operand, abi::Update update) {
    const auto kept = share(object);
    Value* target = slotForWrite(abi::access::reads);
    if (target != nullptr && kind == Kind::Slot) {
        return updateSlot(*target, property, operand, update);
    }
    // An operator that runs code could move the dynamic properties under a pointer into them.
    Value result = undefinedValue();
    if (target != nullptr && tryUpdateInPlace(update, *dereference(target), operand, result)) {
        return result;
    }
    const Kind initialKind = kind;
    const auto before = adopt(read(false));
    auto after = adopt(applyUpdate(update, before.get(), operand));
    kind = initialKind;
    isBacking = false;
    release(write(retain(after.get()), nullptr));
    return isPostfix(update) ? retain(before.get()) : after.take();
}

Place PropertyAccess::place(int64_t access) {
    if (kind == Kind::Hooked && property->getHook != nullptr) {
        callsHook(property->getHook, true);
    }
    Value* target = slotForWrite(access);
    if (target == nullptr) {
        return temporaryPlace(readForWrite(access));
    }
    prepareSlotForWrite(*target, property, access);
    return {target, &retain(object)->header};
}

Reference* PropertyAccess::reference() {
    const Place target = place(abi::access::forReference);
    const Deferred end([target] { release(target); });
    return retain(makeReference(*target.slot));
}

void PropertyAccess::bind(ReferenceHandle cell) {
    Value* target = slotForWrite(abi::access::forBinding);
    if (target == nullptr) {
        // What a get hook throws here becomes the previous exception.
        const bool hasGetHook = kind == Kind::Hooked && property->getHook != nullptr;
        guard([this] { release(readForWrite(abi::access::forBinding)); });
        if (!hasGetHook) {
            checkException();
        }
        throwError("Cannot assign by reference to overloaded object");
    }
    noteStore(&object->header, cell.value());
    bindSlot(*target, property, std::move(cell));
}

void writeProperty(Object* object, String* name, Value value, Class* scope) {
    release(PropertyAccess(object, name, scope).write(retain(dereference(value)), nullptr));
}

void unsetProperty(Object* object, String* name, Class* scope) {
    PropertyAccess(object, name, scope).unset();
}

} // namespace howdah::runtime
