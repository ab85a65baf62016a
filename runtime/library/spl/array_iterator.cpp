// ArrayIterator and RecursiveArrayIterator.
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/array_wrapper.h"

#include <array>

namespace howdah::runtime {
namespace {

Value currentElement(Object* iterator) {
    const auto entry = wrapperOf(iterator).currentEntry();
    return entry ? readOwned(entry->value) : nullValue();
}

Value currentKey(Object* iterator) {
    const auto entry = wrapperOf(iterator).currentEntry();
    return entry ? retain(entry->key.value()) : nullValue();
}

class WrapperWalk final : public ObjectIterator {
public:
    WrapperWalk(Object* iterator, bool byReference)
        : object(share(iterator)), byReference(byReference) {}

    void rewind() override { wrapperOf(object.get()).rewind(); }
    bool valid() override { return wrapperOf(object.get()).currentEntry().has_value(); }
    Value key() override { return currentKey(object.get()); }
    void next() override { wrapperOf(object.get()).advance(); }
    void visitChildren(const Visitor& visit) const override { visit(&object->header); }

    Value current() override {
        const auto entry = byReference ? wrapperOf(object.get()).currentEntry(true) : std::nullopt;
        return entry ? retain(referenceValue(makeReference(entry->value)))
                     : currentElement(object.get());
    }

private:
    ObjectHandle object;
    bool byReference;
};

bool hidesChildObjects(Object* iterator) {
    return (wrapperOf(iterator).flags & ArrayWrapper::childArraysOnly) != 0;
}

} // namespace

HOWDAH_NATIVE_CLASS(ArrayIterator, R"(class ArrayIterator
    implements SeekableIterator, ArrayAccess, Serializable, Countable {
    const int STD_PROP_LIST = 1; const int ARRAY_AS_PROPS = 2; })") {
    useArrayWrapper(type);
    type.native.iterate = [](Object* object, bool byReference) -> std::unique_ptr<ObjectIterator> {
        return std::make_unique<WrapperWalk>(object, byReference);
    };
}

HOWDAH_METHOD(ArrayIterator, __construct, "($array = [], int $flags = 0)") {
    constructWrapper(arguments);
    return {};
}

HOWDAH_METHOD(ArrayIterator, rewind, "tentative (): void") {
    wrapperOf(arguments.self()).rewind();
    return {};
}

HOWDAH_METHOD(ArrayIterator, current, "tentative (): mixed") {
    return currentElement(arguments.self());
}

HOWDAH_METHOD(ArrayIterator, key, "tentative (): string|int|null") {
    return currentKey(arguments.self());
}

HOWDAH_METHOD(ArrayIterator, next, "tentative (): void") {
    wrapperOf(arguments.self()).advance();
    return {};
}

HOWDAH_METHOD(ArrayIterator, valid, "tentative (): bool") {
    return wrapperOf(arguments.self()).currentEntry().has_value();
}

HOWDAH_METHOD(ArrayIterator, seek, "tentative (int $offset): void") {
    ArrayWrapper& wrapper = wrapperOf(arguments.self());
    const int64_t offset = arguments.integer(0);
    if (offset >= 0) {
        wrapper.rewind();
    }
    for (int64_t left = offset; left > 0 && wrapper.currentEntry(); --left) {
        wrapper.advance();
    }
    if (offset < 0 || !wrapper.currentEntry()) {
        throwNew("OutOfBoundsException", "Seek position ", offset, " is out of range");
    }
    return {};
}

HOWDAH_METHOD_ALIAS(ArrayIterator, offsetExists, ArrayObject, offsetExists)
HOWDAH_METHOD_ALIAS(ArrayIterator, offsetGet, ArrayObject, offsetGet)
HOWDAH_METHOD_ALIAS(ArrayIterator, offsetSet, ArrayObject, offsetSet)
HOWDAH_METHOD_ALIAS(ArrayIterator, offsetUnset, ArrayObject, offsetUnset)
HOWDAH_METHOD_ALIAS(ArrayIterator, append, ArrayObject, append)
HOWDAH_METHOD_ALIAS(ArrayIterator, getArrayCopy, ArrayObject, getArrayCopy)
HOWDAH_METHOD_ALIAS(ArrayIterator, count, ArrayObject, count)
HOWDAH_METHOD_ALIAS(ArrayIterator, getFlags, ArrayObject, getFlags)
HOWDAH_METHOD_ALIAS(ArrayIterator, setFlags, ArrayObject, setFlags)
HOWDAH_METHOD_ALIAS(ArrayIterator, asort, ArrayObject, asort)
HOWDAH_METHOD_ALIAS(ArrayIterator, ksort, ArrayObject, ksort)
HOWDAH_METHOD_ALIAS(ArrayIterator, uasort, ArrayObject, uasort)
HOWDAH_METHOD_ALIAS(ArrayIterator, uksort, ArrayObject, uksort)
HOWDAH_METHOD_ALIAS(ArrayIterator, natsort, ArrayObject, natsort)
HOWDAH_METHOD_ALIAS(ArrayIterator, natcasesort, ArrayObject, natcasesort)
HOWDAH_METHOD_ALIAS(ArrayIterator, __serialize, ArrayObject, __serialize)
HOWDAH_METHOD_ALIAS(ArrayIterator, __unserialize, ArrayObject, __unserialize)
HOWDAH_METHOD_ALIAS(ArrayIterator, __debugInfo, ArrayObject, __debugInfo)

HOWDAH_CLASS(RecursiveArrayIterator, R"(class RecursiveArrayIterator extends ArrayIterator
    implements RecursiveIterator { const int CHILD_ARRAYS_ONLY = 4; })")

HOWDAH_METHOD(RecursiveArrayIterator, hasChildren, "tentative (): bool") {
    const Tag tag = adopt(currentElement(arguments.self())).tag();
    return tag == Tag::Array || (tag == Tag::Object && !hidesChildObjects(arguments.self()));
}

HOWDAH_METHOD(RecursiveArrayIterator, getChildren, "tentative (): ?RecursiveArrayIterator") {
    Object* self = arguments.self();
    ValueHandle element = adopt(currentElement(self));
    const bool isObject = element.tag() == Tag::Object;
    if (!wrapperOf(self).currentEntry() || (isObject && hidesChildObjects(self))) {
        return {};
    }
    if (isObject && instanceOf(element->object, self->type)) {
        return element;
    }
    return constructObject(self->type, std::array{element.get(), intValue(wrapperOf(self).flags)});
}

} // namespace howdah::runtime
