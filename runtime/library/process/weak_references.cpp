// WeakReference and WeakMap.
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/memory/weak_table.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/builtin.h"
#include "runtime/library/classes/internal_iterator.h"

#include <memory>
#include <vector>

namespace howdah::runtime {
namespace {

WeakMapState& weakMapOf(Object* map) {
    return nativeState<WeakMapState>(map);
}

bool isLoneCell(Value value) {
    return value.tag == Tag::Reference && value.block->count == 1;
}

Value weakTargetOf(Object* reference) {
    Object* target = nativeState<WeakReferenceState>(reference).target;
    return target != nullptr ? objectValue(retain(target)) : nullValue();
}

Object* requireWeakKey(Value key) {
    if (key.tag == Tag::Undefined) {
        throwError("Cannot append to WeakMap");
    }
    if (key.tag != Tag::Object) {
        throwTypeError("WeakMap key must be an object");
    }
    return key.object;
}

Value readWeakMap(Object* map, Value key, ElementUse use) {
    WeakEntry* entry = findWeakEntry(weakMapOf(map), requireWeakKey(key));
    if (entry == nullptr && use == ElementUse::Quiet) {
        return nullValue();
    }
    if (entry == nullptr) {
        throwError("Object ", key.object->type->displayName(), '#', objectId(key.object),
                   " not contained in WeakMap");
    }
    if (use == ElementUse::Read || use == ElementUse::Quiet) {
        return retain(dereference(entry->value));
    }
    entry->hasPassingCell = entry->hasPassingCell || entry->value.tag != Tag::Reference;
    return referenceValue(retain(makeReference(entry->value)));
}

void writeWeakMap(Object* map, Value key, Value value) {
    WeakEntry* entry = findWeakEntry(weakMapOf(map), requireWeakKey(key));
    noteStore(&map->header, value);
    if (entry != nullptr) {
        replace(entry->value, retain(value));
    } else {
        addWeakEntry(weakMapOf(map), key.object, retain(value));
    }
}

bool weakMapHas(Object* map, Value key, bool mustBeTrue) {
    const WeakEntry* entry = findWeakEntry(weakMapOf(map), requireWeakKey(key));
    if (entry == nullptr) {
        return false;
    }
    return mustBeTrue ? toBool(entry->value) : !isNull(dereference(entry->value));
}

void unsetInWeakMap(Object* map, Value key) {
    release(takeWeakEntry(weakMapOf(map), requireWeakKey(key)));
}

int64_t countWeakMap(Object* map) {
    return std::ssize(weakMapOf(map).entries);
}

void destroyWeakMap(Object* object) {
    WeakMapState& map = weakMapOf(object);
    std::vector<ValueHandle> values;
    while (!map.entries.empty()) {
        values.push_back(adopt(takeWeakEntry(map, map.entries.front().key)));
    }
    // The collector may free a map before a loop over it.
    for (WeakCursor* cursor : map.cursors) {
        cursor->map = nullptr;
    }
    map.~WeakMapState();
}

Array* listWeakMap(Object* map, PropertyPurpose purpose) {
    Array* entries = newList();
    if (purpose != PropertyPurpose::Debug) {
        return entries;
    }
    for (const WeakEntry& entry : weakMapOf(map).entries) {
        Array* pair = newHash(2);
        arraySet(pair, "key", objectValue(retain(entry.key)));
        const bool hidesCell = entry.hasPassingCell && isLoneCell(entry.value);
        arraySet(pair, "value", retain(hidesCell ? dereference(entry.value) : entry.value));
        arrayAppend(entries, arrayValue(pair));
    }
    return entries;
}

class WeakMapIterator final : public ObjectIterator {
public:
    WeakMapIterator(Object* map, bool byReference)
        : owner(share(map)), cursor{&weakMapOf(map), weakMapOf(map).entries.begin()},
          byReference(byReference) {
        cursor.map->cursors.push_back(&cursor);
    }

    ~WeakMapIterator() override {
        if (cursor.map != nullptr) {
            std::erase(cursor.map->cursors, &cursor);
        }
    }

    void rewind() override { cursor.position = cursor.map->entries.begin(); }
    bool valid() override { return cursor.position != cursor.map->entries.end(); }

    Value current() override {
        if (!valid()) {
            return nullValue();
        }
        Value& value = cursor.position->value;
        return retain(byReference ? referenceValue(makeReference(value)) : value);
    }

    Value key() override {
        return valid() ? objectValue(retain(cursor.position->key)) : nullValue();
    }

    void next() override {
        if (valid()) {
            ++cursor.position;
        }
    }

    void visitChildren(const Visitor& visit) const override { visit(&owner->header); }

private:
    ObjectHandle owner;
    WeakCursor cursor;
    bool byReference;
};

} // namespace

HOWDAH_NATIVE_CLASS(WeakReference, "final class WeakReference {}") {
    NativeHooks& hooks = type.native;
    useNativeState<WeakReferenceState>(hooks);
    hooks.isCloneable = false;
    hooks.isSerializable = false;
    hooks.refusesDynamicProperties = true;
    hooks.destroy = [](Object* reference) {
        detachWeakReference(nativeState<WeakReferenceState>(reference));
    };
    hooks.properties = [](Object* reference, PropertyPurpose purpose) {
        Array* properties = newHash(1);
        if (purpose == PropertyPurpose::Debug) {
            arraySet(properties, "object", weakTargetOf(reference));
        }
        return properties;
    };
}

HOWDAH_METHOD(WeakReference, __construct, "()") {
    throwError(
        "Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

HOWDAH_METHOD(WeakReference, create, "static (object $object): WeakReference") {
    if (WeakReferenceState* existing = findWeakReference(arguments.object(0))) {
        return retain(objectOfState(existing));
    }
    Object* reference = newObject(arguments.frame()->function->scope);
    attachWeakReference(nativeState<WeakReferenceState>(reference), arguments.object(0));
    return reference;
}

HOWDAH_METHOD(WeakReference, get, "(): ?object") {
    return weakTargetOf(arguments.self());
}

HOWDAH_NATIVE_CLASS(WeakMap,
                    "final class WeakMap implements ArrayAccess, IteratorAggregate, Countable {}") {
    weakMapClass = &type;
    NativeHooks& hooks = type.native;
    useNativeState<WeakMapState>(hooks);
    hooks.isSerializable = false;
    hooks.refusesDynamicProperties = true;
    hooks.destroy = destroyWeakMap;
    hooks.clone = [](Object* original, Object* copy) {
        for (const WeakEntry& entry : weakMapOf(original).entries) {
            addWeakEntry(weakMapOf(copy), entry.key,
                         retain(isLoneCell(entry.value) ? dereference(entry.value) : entry.value));
        }
    };
    hooks.visitChildren = [](Object* map, const ChildVisitor& visit) {
        for (const WeakEntry& entry : weakMapOf(map).entries) {
            if (isCounted(entry.value)) {
                visit(entry.value.block);
            }
        }
    };
    hooks.properties = listWeakMap;
    hooks.count = countWeakMap;
    hooks.iterate = [](Object* map, bool byReference) -> std::unique_ptr<ObjectIterator> {
        return std::make_unique<WeakMapIterator>(map, byReference);
    };
    hooks.readElement = readWeakMap;
    hooks.writeElement = writeWeakMap;
    hooks.hasElement = weakMapHas;
    hooks.unsetElement = unsetInWeakMap;
}

HOWDAH_METHOD(WeakMap, offsetGet, "($object): mixed") {
    return readWeakMap(arguments.self(), arguments[0], ElementUse::Read);
}

HOWDAH_METHOD(WeakMap, offsetSet, "($object, mixed $value): void") {
    writeWeakMap(arguments.self(), arguments[0], arguments[1]);
    return {};
}

HOWDAH_METHOD(WeakMap, offsetExists, "($object): bool") {
    return weakMapHas(arguments.self(), arguments[0], false);
}

HOWDAH_METHOD(WeakMap, offsetUnset, "($object): void") {
    unsetInWeakMap(arguments.self(), arguments[0]);
    return {};
}

HOWDAH_METHOD(WeakMap, count, "(): int") {
    return countWeakMap(arguments.self());
}

HOWDAH_METHOD(WeakMap, getIterator, "(): Iterator") {
    return newInternalIterator(std::make_unique<WeakMapIterator>(arguments.self(), false));
}

} // namespace howdah::runtime
