// Reads, writes and walks what an ArrayObject or ArrayIterator wraps.
#include "runtime/library/spl/array_wrapper.h"

#include "runtime/core/arrays/offsets.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

bool isMangled(Key key) {
    return key.isString() && view(key.string).starts_with('\0');
}

Key exactKey(const ValueHandle& key) {
    return key.tag() == Tag::String ? Key::exact(key->string) : Key::ofInt(key->integer);
}

Property& propertyOfSlot(Object* object, const Value* slot) {
    return *object->type->slots[static_cast<size_t>(slot - slotsOf(object).data())];
}

/// A cell that leaves a typed property is no longer bound by its type.
void replaceDeclared(Object* object, Value& slot, Value value) {
    if (Property& property = propertyOfSlot(object, &slot);
        slot.tag == Tag::Reference && property.isTyped()) {
        removeTypeSource(slot.reference, &property);
    }
    replace(slot, value);
}

/// Compiled code relies on declared types, so unlike PHP a wrapper cannot break them.
Value checkedForSlot(Object* object, const Value* slot, Value borrowed) {
    ValueHandle value = share(borrowed);
    if (Property& property = propertyOfSlot(object, slot); property.isTyped()) {
        coerceForProperty(property, value.slot(), false);
    }
    return value.take();
}

ArrayWrapper* innerWrapper(Value storage) {
    const bool isWrapper = storage.tag == Tag::Object && isArrayWrapper(storage.object);
    return isWrapper ? &wrapperOf(storage.object) : nullptr;
}

/// A ring of wrappers would have no elements to stand for.
void refuseRing(const ArrayWrapper* wrapper, const ArrayWrapper* inner) {
    while ((inner = innerWrapper(inner->storage.get())) != nullptr) {
        if (inner == wrapper) {
            throwError("An ArrayObject or ArrayIterator cannot wrap one that wraps it");
        }
    }
}

bool hasWrappedElement(Object* object, Value offset, bool mustBeTrue) {
    const Value* element = wrapperOf(object).find(offset, KeyUse::Isset);
    if (element == nullptr) {
        return false;
    }
    abi::Function* getter = object->type->magic.offsetGet;
    if (mustBeTrue && !isBuiltin(getter)) {
        return toBool(adopt(callMethod(object, getter, {offset})).get());
    }
    return mustBeTrue ? toBool(*element) : !isNull(dereference(*element));
}

Value readWrappedElement(Object* object, Value offset, ElementUse use) {
    const bool testsFirst = use == ElementUse::Quiet && object->type->native.hasElement == nullptr;
    if (testsFirst && !hasObjectElement(object, offset, false)) {
        return nullValue();
    }
    return wrapperOf(object).read(offset, use);
}

Array* wrappedProperties(Object* object, PropertyPurpose purpose) {
    ArrayWrapper& wrapper = wrapperOf(object);
    const bool showsStorage = purpose == PropertyPurpose::ArrayCast ||
                              purpose == PropertyPurpose::Export ||
                              purpose == PropertyPurpose::Json;
    if (!showsStorage || (wrapper.flags & ArrayWrapper::listsOwnProperties) != 0) {
        return nullptr;
    }
    return wrapper.backing().snapshot().take();
}

int compareWrappers(Object* left, Object* right) {
    if (isArrayWrapper(right)) {
        const ArrayHandle elements = wrapperOf(left).backing().snapshot();
        const int order =
            compareArrays(elements.get(), wrapperOf(right).backing().snapshot().get());
        if (order != 0) {
            return order;
        }
    }
    return compareProperties(left, right);
}

/// A cloned ArrayObject gets the elements, and a cloned iterator walks the original.
void cloneWrapper(Object* original, Object* copy) {
    ArrayWrapper& source = wrapperOf(original);
    ArrayWrapper& target = wrapperOf(copy);
    target.flags = source.flags;
    target.iteratorClass = source.iteratorClass;
    if (source.isWrappingItself()) {
        target.wrapItself();
    } else if (instanceOf(original, "ArrayObject")) {
        target.storage = source.backing().snapshot();
    } else {
        target.storage = share(original);
    }
}

} // namespace

bool isArrayWrapper(const Object* object) {
    return object->type->native.clone == cloneWrapper;
}

void useArrayWrapper(Class& type) {
    NativeHooks& hooks = type.native;
    useNativeState<ArrayWrapper>(hooks);
    hooks.isCloneable = true;
    hooks.clone = cloneWrapper;
    hooks.properties = wrappedProperties;
    hooks.compare = compareWrappers;
    hooks.count = [](Object* object) {
        return wrapperOf(object).backing().count();
    };
    hooks.readElement = readWrappedElement;
    hooks.hasElement = hasWrappedElement;
    hooks.writeElement = [](Object* object, Value offset, Value value) {
        wrapperOf(object).write(offset, value);
    };
    hooks.unsetElement = [](Object* object, Value offset) {
        wrapperOf(object).remove(offset);
    };
    hooks.propertiesAreElements = [](Object* object) {
        return (wrapperOf(object).flags & ArrayWrapper::propertiesAreElements) != 0;
    };
}

Array* Backing::table() const {
    if (object == nullptr) {
        return *array;
    }
    return object->dynamicProperties != nullptr ? object->dynamicProperties : writableTable();
}

Array* Backing::writableTable() const {
    return object != nullptr ? writableDynamicProperties(object) : separateArray(*array);
}

void Backing::replaceTable(Array* replacement) const {
    const ArrayHandle old =
        adopt(std::exchange(object != nullptr ? object->dynamicProperties : *array, replacement));
}

Value* Backing::declaredSlot(Key key) const {
    if (object != nullptr && key.isString()) {
        for (const Property* property : object->type->slots) {
            if (stringsEqual(property->mangledName, key.string)) {
                return &slotsOf(object)[property->slot];
            }
        }
    }
    return nullptr;
}

int64_t Backing::count() const {
    int64_t count = arraySize(table());
    for (uint32_t slot = 0; object != nullptr && slot < object->type->slotCount; ++slot) {
        const bool isPublic = !isMangled(Key::exact(object->type->slots[slot]->mangledName));
        count += isPublic && slotsOf(object)[slot].tag != Tag::Undefined ? 1 : 0;
    }
    return count;
}

ArrayHandle Backing::snapshot() const {
    return adopt(object != nullptr ? membersOf(object).array : copyArray(*array));
}

void ArrayWrapper::wrap(Value subject, bool inheritsFlags) {
    Object* self = objectOfState(this);
    if (subject.tag == Tag::Object) {
        const std::string_view kind =
            instanceOf(self, "ArrayObject") ? "ArrayObject" : "ArrayIterator";
        runningBuiltin().deprecate("Using an object as a backing array for ", kind,
                                   " is deprecated, as it allows violating class constraints and "
                                   "invariants");
        const Class* type = subject.object->type;
        if (isArrayWrapper(subject.object)) {
            refuseRing(this, &wrapperOf(subject.object));
            flags |= inheritsFlags ? wrapperOf(subject.object).flags : 0;
        } else if (type->native.properties != nullptr) {
            throwNew("InvalidArgumentException", "Overloaded object of type ", type->displayName(),
                     " is not compatible with ", self->type->displayName());
        } else if (type->isEnum()) {
            throwNew("InvalidArgumentException", "Enums are not compatible with ",
                     self->type->displayName());
        }
    }
    hasStarted = false;
    const bool isItself = subject.tag == Tag::Object && subject.object == self;
    storage = isItself ? ValueHandle() : share(subject);
}

void ArrayWrapper::wrapItself() {
    hasStarted = false;
    storage.reset();
}

Backing ArrayWrapper::backing() {
    ArrayWrapper* wrapper = this;
    while (ArrayWrapper* inner = innerWrapper(wrapper->storage.get())) {
        wrapper = inner;
    }
    if (wrapper->storage.tag() == Tag::Array) {
        return Backing(wrapper->storage.slot().array);
    }
    return Backing(wrapper->isWrappingItself() ? objectOfState(wrapper) : wrapper->storage->object);
}

void ArrayWrapper::requireNotSorting() const {
    if (sortDepth != 0) {
        throwError("Modification of ArrayObject during sorting is prohibited");
    }
}

ValueHandle ArrayWrapper::keyFor(Value offset, KeyUse use) {
    if (offset.tag == Tag::Array || offset.tag == Tag::Object) {
        throwIllegalOffset(offset, "ArrayObject", use);
    }
    const Value key = toKey(offset).value();
    return backing().owner() != nullptr ? adopt(stringValue(toString(key))) : share(key);
}

Value* ArrayWrapper::find(Value offset, KeyUse use) {
    const ValueHandle key = keyFor(offset, use);
    const Backing target = backing();
    if (Value* slot = target.declaredSlot(exactKey(key))) {
        return slot->tag != Tag::Undefined ? slot : nullptr;
    }
    return arrayFind(target.table(), exactKey(key));
}

Value ArrayWrapper::read(Value offset, ElementUse use) {
    if (offset.tag == Tag::Undefined) {
        return nullValue();
    }
    const bool creates = use == ElementUse::Write || use == ElementUse::ReadWrite;
    if (creates) {
        requireNotSorting();
    }
    const ValueHandle key = keyFor(offset, KeyUse::Access);
    const Value* found = find(key.get(), KeyUse::Access);
    if (found == nullptr && use != ElementUse::Write && use != ElementUse::Quiet) {
        warnUndefinedKey(exactKey(key));
    }
    if (found == nullptr && !creates) {
        return use == ElementUse::Unset ? referenceValue(newReference(nullValue())) : nullValue();
    }
    if (!creates && use != ElementUse::Unset) {
        return readOwned(*found);
    }
    const Backing target = backing();
    Value* slot = target.declaredSlot(exactKey(key));
    return retain(referenceValue(
        slot != nullptr ? referenceToDeclared(*slot, propertyOfSlot(target.owner(), slot))
                        : makeReference(*arraySlot(target.writableTable(), exactKey(key)))));
}

void ArrayWrapper::write(Value offset, Value borrowed) {
    requireNotSorting();
    if (isNull(offset) && backing().owner() == nullptr) {
        Array* table = backing().writableTable();
        noteStore(&table->header, borrowed);
        arrayAppend(table, retain(borrowed));
        return;
    }
    if (isNull(offset)) {
        throwError("Cannot append properties to objects, use ArrayObject::offsetSet() instead");
    }
    const ValueHandle key = keyFor(offset, KeyUse::Access);
    const Backing target = backing();
    if (Value* slot = target.declaredSlot(exactKey(key))) {
        const ObjectHandle owner = share(target.owner());
        replaceDeclared(owner.get(), *slot, checkedForSlot(owner.get(), slot, borrowed));
    } else {
        Array* table = target.writableTable();
        noteStore(&table->header, borrowed);
        arraySet(table, exactKey(key), retain(borrowed));
    }
}

void ArrayWrapper::remove(Value offset) {
    requireNotSorting();
    const ValueHandle key = keyFor(offset, KeyUse::Unset);
    const Backing target = backing();
    if (Value* slot = target.declaredSlot(exactKey(key))) {
        replaceDeclared(target.owner(), *slot, undefinedValue());
    } else {
        arrayRemove(target.writableTable(), exactKey(key));
    }
}

void ArrayWrapper::rewind() {
    hasStarted = true;
    nextSlot = 0;
    tracked.in(backing().table()) = 0;
}

std::optional<ArrayEntry> ArrayWrapper::currentEntry(bool forWriting) {
    if (!hasStarted) {
        rewind();
    }
    const Backing target = backing();
    Object* object = target.owner();
    for (; object != nullptr && nextSlot < object->type->slotCount; ++nextSlot) {
        Property& property = *object->type->slots[nextSlot];
        Value& slot = slotsOf(object)[nextSlot];
        if (slot.tag != Tag::Undefined && !isMangled(Key::exact(property.mangledName))) {
            if (forWriting) {
                referenceToDeclared(slot, property);
            }
            return ArrayEntry{Key::exact(property.name), slot};
        }
    }
    Array* table = forWriting ? target.writableTable() : target.table();
    uint32_t& position = tracked.in(table);
    for (; (position = arraySeek(table, position)) < arrayEnd(table); ++position) {
        if (object == nullptr || !isMangled(arrayKeyAt(table, position))) {
            return ArrayEntry{arrayKeyAt(table, position), arrayValueAt(table, position)};
        }
    }
    return std::nullopt;
}

void ArrayWrapper::advance() {
    if (!currentEntry()) {
        return;
    }
    const Backing target = backing();
    if (target.owner() != nullptr && nextSlot < target.owner()->type->slotCount) {
        ++nextSlot;
    } else {
        ++tracked.in(target.table());
    }
}

} // namespace howdah::runtime
