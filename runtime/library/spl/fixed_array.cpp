// SplFixedArray.
#include "runtime/core/arrays/fixed_elements.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/arrays/offsets.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/builtin.h"
#include "runtime/library/classes/internal_iterator.h"
#include "runtime/library/spl/support.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {
namespace {

/// An element that was never set is Undefined.
using FixedElements = std::vector<ValueHandle, LimitedAllocator<ValueHandle>>;

struct FixedArray {
    FixedElements elements;

    void visitChildren(const ChildVisitor& visit) const {
        for (const ValueHandle& element : elements) {
            visitValue(visit, element.get());
        }
    }
};

FixedElements& elementsOf(Object* object) {
    return nativeState<FixedArray>(object).elements;
}

/// What is cut off is released last, so that a destructor sees the new size.
void resizeFixed(Object* object, size_t size) {
    requireMemory(checkedSize(size, sizeof(Value)));
    FixedElements resized(size);
    FixedElements& elements = elementsOf(object);
    std::move(elements.begin(),
              elements.begin() + static_cast<int64_t>(std::min(size, elements.size())),
              resized.begin());
    elements.swap(resized);
    for (ValueHandle& dropped : resized) {
        dropped.reset();
    }
}

size_t sizeArgument(Arguments arguments) {
    if (arguments.integer(0) < 0) {
        arguments.failValue(0, "must be greater than or equal to 0");
    }
    return static_cast<size_t>(arguments.integer(0));
}

uint64_t fixedIndex(Value offset) {
    if (offset.tag == Tag::Int) [[likely]] {
        return static_cast<uint64_t>(offset.integer);
    }
    if (offset.tag == Tag::Undefined) {
        throwError("[] operator not supported for SplFixedArray");
    }
    if (offset.tag != Tag::Null && offset.tag != Tag::Array && offset.tag != Tag::Object) {
        if (const Key key = toKey(offset); !key.isString()) {
            return static_cast<uint64_t>(key.integer);
        }
    }
    throwIllegalOffset(offset, "SplFixedArray", KeyUse::Access);
}

ValueHandle& fixedElement(Object* object, Value offset) {
    const uint64_t index = fixedIndex(offset);
    if (index >= elementsOf(object).size()) {
        throwNew("OutOfBoundsException", "Index invalid or out of range");
    }
    return elementsOf(object)[index];
}

Value* fixedSlotAt(Object* object, int64_t index) {
    FixedElements& elements = elementsOf(object);
    return static_cast<uint64_t>(index) < elements.size() ? &elements[index].slot() : nullptr;
}

bool hasFixedElement(Object* object, Value offset, bool mustBeTrue) {
    const uint64_t index = fixedIndex(offset);
    if (index >= elementsOf(object).size()) {
        return false;
    }
    const Value element = elementsOf(object)[index].get();
    return mustBeTrue ? toBool(element) : !isNull(element);
}

Value readFixedElement(Object* object, Value offset, ElementUse use) {
    if (use == ElementUse::Quiet && !hasObjectElement(object, offset, false)) {
        return nullValue();
    }
    return valueOrNull(fixedElement(object, offset));
}

void writeFixedElement(Object* object, Value offset, Value value) {
    fixedElement(object, offset) = share(value);
}

Array* fixedToArray(Object* object) {
    Array* list = newList(elementsOf(object).size());
    for (const ValueHandle& element : elementsOf(object)) {
        arrayAppend(list, valueOrNull(element));
    }
    return list;
}

Array* elementsAndProperties(Object* object) {
    Array* listed = fixedToArray(object);
    const ArrayHandle properties = adopt(rawPropertiesOf(object));
    for (const auto [key, value] : entriesOf(properties.get())) {
        arraySet(listed, key, copyElement(value));
    }
    return listed;
}

class FixedWalk final : public ObjectIterator {
public:
    explicit FixedWalk(Object* subject) : object(share(subject)) {}

    void rewind() override { index = 0; }
    bool valid() override { return static_cast<size_t>(index) < elementsOf(object.get()).size(); }
    Value current() override { return valueOrNull(fixedElement(object.get(), key())); }
    Value key() override { return intValue(index); }
    void next() override { ++index; }
    void visitChildren(const Visitor& visit) const override { visit(&object->header); }

private:
    ObjectHandle object;
    int64_t index = 0;
};

} // namespace

HOWDAH_NATIVE_CLASS(SplFixedArray, R"(class SplFixedArray
    implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable {})") {
    NativeHooks& hooks = type.native;
    useNativeState<FixedArray>(hooks);
    fixedArrayAccess = {&type, fixedSlotAt};
    hooks.count = [](Object* object) {
        return static_cast<int64_t>(elementsOf(object).size());
    };
    hooks.readElement = readFixedElement;
    hooks.writeElement = writeFixedElement;
    hooks.hasElement = hasFixedElement;
    hooks.unsetElement = [](Object* object, Value offset) {
        fixedElement(object, offset).reset();
    };
    hooks.properties = [](Object* object, PropertyPurpose purpose) {
        return purpose != PropertyPurpose::ObjectVars ? elementsAndProperties(object) : nullptr;
    };
    hooks.iterate = [](Object* object, bool byReference) -> std::unique_ptr<ObjectIterator> {
        refuseWalkByReference(byReference);
        return std::make_unique<FixedWalk>(object);
    };
}

HOWDAH_METHOD(SplFixedArray, __construct, "(int $size = 0)") {
    const size_t size = sizeArgument(arguments);
    if (elementsOf(arguments.self()).empty()) {
        resizeFixed(arguments.self(), size);
    }
    return {};
}

HOWDAH_METHOD(SplFixedArray, __serialize, "(): array") {
    return elementsAndProperties(arguments.self());
}

HOWDAH_METHOD(SplFixedArray, __unserialize, "(array $data): void") {
    Object* self = arguments.self();
    if (!elementsOf(self).empty()) {
        return {};
    }
    for (const auto [key, value] : entriesOf(arguments.array(0))) {
        if (key.isString()) {
            restoreProperty(self, key.string, value);
        } else {
            elementsOf(self).push_back(share(dereference(value)));
        }
    }
    return {};
}

HOWDAH_METHOD(SplFixedArray, count, "tentative (): int") {
    return elementsOf(arguments.self()).size();
}

HOWDAH_METHOD(SplFixedArray, toArray, "tentative (): array") {
    return fixedToArray(arguments.self());
}

HOWDAH_METHOD(SplFixedArray, fromArray,
              "static tentative (array $array, bool $preserveKeys = true): SplFixedArray") {
    const Array* array = arguments.array(0);
    const bool preservesKeys = arguments.boolean(1);
    size_t size = arraySize(array);
    for (const auto [key, value] : entriesOf(preservesKeys ? array : emptyArray())) {
        if (key.isString() || key.integer < 0) {
            throwNew("InvalidArgumentException", "array must contain only positive integer keys");
        }
        if (key.integer == INT64_MAX) {
            throwNew("InvalidArgumentException", "integer overflow detected");
        }
        size = std::max(size, static_cast<size_t>(key.integer) + 1);
    }
    ObjectHandle fixed = adopt(newObject(builtinClass("SplFixedArray")));
    resizeFixed(fixed.get(), size);
    size_t next = 0;
    for (const auto [key, value] : entriesOf(array)) {
        const size_t index = preservesKeys ? static_cast<size_t>(key.integer) : next++;
        elementsOf(fixed.get())[index] = share(dereference(value));
    }
    return fixed;
}

HOWDAH_METHOD(SplFixedArray, setSize, "tentative (int $size): true") {
    resizeFixed(arguments.self(), sizeArgument(arguments));
    return true;
}

HOWDAH_METHOD(SplFixedArray, offsetExists, "tentative ($index): bool") {
    return hasFixedElement(arguments.self(), arguments[0], false);
}

HOWDAH_METHOD(SplFixedArray, offsetGet, "tentative ($index): mixed") {
    return readFixedElement(arguments.self(), arguments[0], ElementUse::Read);
}

HOWDAH_METHOD(SplFixedArray, offsetSet, "tentative ($index, mixed $value): void") {
    writeFixedElement(arguments.self(), arguments[0], arguments[1]);
    return {};
}

HOWDAH_METHOD(SplFixedArray, offsetUnset, "tentative ($index): void") {
    fixedElement(arguments.self(), arguments[0]).reset();
    return {};
}

HOWDAH_METHOD(SplFixedArray, getIterator, "(): Iterator") {
    return newInternalIterator(std::make_unique<FixedWalk>(arguments.self()));
}

HOWDAH_METHOD(SplFixedArray, jsonSerialize, "(): array") {
    return fixedToArray(arguments.self());
}

HOWDAH_METHOD_ALIAS(SplFixedArray, getSize, SplFixedArray, count)

} // namespace howdah::runtime
