// What SPL's classes share, and SPL's interfaces.
#include "runtime/library/spl/support.h"

#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {

Array* newRecord(std::initializer_list<NamedValue> entries) {
    Array* record = newHash(entries.size());
    for (const auto& [name, value] : entries) {
        arrayAddNew(record, Key::exact(internString(name)), value);
    }
    return record;
}

Array* newTuple(std::initializer_list<Value> ownedValues) {
    return newListOf({ownedValues.begin(), ownedValues.size()});
}

Array* debugInfoWith(Object* object, std::string_view className,
                     std::initializer_list<NamedValue> hidden) {
    Array* info = rawPropertiesOf(object);
    separateArray(info);
    for (const auto& [name, value] : hidden) {
        arraySet(info, joined('\0', className, '\0', name), value);
    }
    return info;
}

Value membersOf(Object* object) {
    const ArrayHandle properties = adopt(rawPropertiesOf(object));
    Array* members = newList();
    for (const auto [key, value] : entriesOf(properties.get())) {
        arraySet(members, plainKey(key.value()), copyElement(value));
    }
    return arrayValue(members);
}

void restoreMembers(Object* object, const Array* members) {
    for (const auto [key, value] : entriesOf(members)) {
        restoreProperty(object, adopt(toString(key.value())).get(), value);
    }
}

void throwIllTypedData() {
    throwNew("UnexpectedValueException", "Incomplete or ill-typed serialization data");
}

Value serializedPart(const Array* data, int64_t index, Tag tag) {
    const Value* part = arrayFind(data, index);
    if (part == nullptr || (tag != Tag::Undefined && part->tag != tag)) {
        throwIllTypedData();
    }
    return *part;
}

abi::Function* overrideOf(const Object* object, std::string_view method) {
    abi::Function* function = object->type->isBuiltin ? nullptr : findMethod(object->type, method);
    return function != nullptr && !isBuiltin(function) ? function : nullptr;
}

void refuseWalkByReference(bool byReference) {
    if (byReference) {
        throwError("An iterator cannot be used with foreach by reference");
    }
}

bool askObject(Object* object, std::string_view method) {
    return toBool(adopt(callMethod(object, method)).get());
}

ObjectHandle iteratorOfAggregate(Object* aggregate) {
    const ValueHandle iterator = adopt(callMethod(aggregate, aggregate->type->magic.getIterator));
    if (iterator.tag() != Tag::Object || !iterator->object->type->isTraversable) {
        throwNew("LogicException", aggregate->type->displayName(),
                 "::getIterator() must return an object that implements Traversable");
    }
    return share(iterator->object);
}

void throwNotConstructed() {
    throwError("The object is in an invalid state as the parent constructor was not called");
}

HOWDAH_CLASS(RecursiveIterator, "interface RecursiveIterator extends Iterator {}")
HOWDAH_ABSTRACT_METHOD(RecursiveIterator, hasChildren, "tentative (): bool")
HOWDAH_ABSTRACT_METHOD(RecursiveIterator, getChildren, "tentative (): ?RecursiveIterator")

HOWDAH_CLASS(OuterIterator, "interface OuterIterator extends Iterator {}")
HOWDAH_ABSTRACT_METHOD(OuterIterator, getInnerIterator, "tentative (): ?Iterator")

HOWDAH_CLASS(SeekableIterator, "interface SeekableIterator extends Iterator {}")
HOWDAH_ABSTRACT_METHOD(SeekableIterator, seek, "tentative (int $offset): void")

HOWDAH_CLASS(SplObserver, "interface SplObserver {}")
HOWDAH_ABSTRACT_METHOD(SplObserver, update, "tentative (SplSubject $subject): void")

HOWDAH_CLASS(SplSubject, "interface SplSubject {}")
HOWDAH_ABSTRACT_METHOD(SplSubject, attach, "tentative (SplObserver $observer): void")
HOWDAH_ABSTRACT_METHOD(SplSubject, detach, "tentative (SplObserver $observer): void")
HOWDAH_ABSTRACT_METHOD(SplSubject, notify, "tentative (): void")

} // namespace howdah::runtime
