// Lists an object's properties, for casts, dumps, foreach and get_object_vars.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

/// The instance properties with the virtual ones among them, ancestors' first.
std::vector<Property*> withVirtualProperties(const Class* type) {
    std::vector<Property*> listed;
    if (type->parent != nullptr) {
        listed = withVirtualProperties(type->parent);
    }
    for (Property* property : type->properties) {
        if (property->owner != type || property->has(modifier::isStatic)) {
            continue;
        }
        const auto inherited = std::ranges::find_if(listed, [property](const Property* other) {
            return other->name == property->name && !other->has(modifier::isPrivate);
        });
        if (inherited != listed.end()) {
            *inherited = property;
        } else {
            listed.push_back(property);
        }
    }
    return listed;
}

const std::vector<Property*>& listedProperties(Class* type) {
    if (!type->hasPropertyHooks) {
        return type->slots;
    }
    if (type->withVirtual.empty()) {
        type->withVirtual = withVirtualProperties(type);
    }
    return type->withVirtual;
}

/// The owned value, through the get hook if there is one; Undefined if there is no value.
Value listedValue(Object* object, const Property& property) {
    if (property.getHook != nullptr) {
        const auto result = adopt(callKeepingReference({property.getHook, selfOf(object)}));
        return retain(sharedForm(result.get()));
    }
    const bool hasSlot = property.slot != Property::noSlot;
    return hasSlot ? retain(sharedForm(slotsOf(object)[property.slot])) : undefinedValue();
}

bool isVisibleFrom(const Object* object, const Property& property, const Class* scope) {
    if (!property.hidesPrivate && !property.has(modifier::isPrivate | modifier::isProtected)) {
        return true;
    }
    bool isHidden = false;
    return findProperty(object->type, property.name, scope, isHidden) == &property && !isHidden;
}

/// A private property that the scope can see hides a dynamic one of its name.
bool isShadowed(const Object* object, Key key, const Class* scope) {
    bool isHidden = false;
    const Property* declared = key.isString() && object->type->properties.size() != 0
                                   ? findProperty(object->type, key.string, scope, isHidden)
                                   : nullptr;
    return declared != nullptr && declared->has(modifier::isPrivate | modifier::isProtected);
}

void addDynamicProperties(Array* list, const Object* object) {
    if (object->dynamicProperties != nullptr) {
        for (const auto [key, value] : entriesOf(object->dynamicProperties)) {
            arraySet(list, key, retain(sharedForm(value)));
        }
    }
}

Array* hookedPropertiesOf(Object* object) {
    auto list = adopt(newHash());
    for (const Property* property : listedProperties(object->type)) {
        const Value value = listedValue(object, *property);
        if (value.tag != Tag::Undefined) {
            arraySet(list.get(), Key::exact(property->mangledName), value);
        }
    }
    addDynamicProperties(list.get(), object);
    return list.take();
}

Array* debugInfoOf(Object* object) {
    auto info = adopt(callMethod(object, object->type->magic.debugInfo));
    if (info.tag() == Tag::Null) {
        deprecate("Returning null from ", object->type->displayName(),
                  "::__debugInfo() is deprecated, return an empty array instead");
        return emptyArray();
    }
    if (info.tag() != Tag::Array) {
        fatal("__debuginfo() must return an array");
    }
    return info.take().array;
}

Key arrayKeyOf(Key key) {
    return key.isString() ? Key::ofString(key.string) : key;
}

Value referenceForWalk(Object* object, Property& property) {
    if (property.getHook != nullptr && hasModifier(property.getHook, modifier::returnsReference)) {
        auto result = adopt(callKeepingReference({property.getHook, selfOf(object)}));
        return referenceValue(retain(makeReference(result.slot())));
    }
    if (property.hasHooks()) {
        throwError("Cannot create reference to property ", object->type->displayName(), "::$",
                   property.name);
    }
    Value& slot = slotsOf(object)[property.slot];
    if (slot.tag == Tag::Undefined) {
        return undefinedValue();
    }
    if (property.has(modifier::isReadonly)) {
        throwError("Cannot acquire reference to readonly property ", property.owner->displayName(),
                   "::$", property.name);
    }

    return referenceValue(referenceToSlot(slot, &property));
}

std::optional<PropertyEntry> nextDynamicProperty(Object* object, TrackedPosition& tracked,
                                                 const Class* scope, bool byReference) {
    if (object->dynamicProperties == nullptr) {
        return std::nullopt;
    }
    Array* dynamic = writableDynamicProperties(object);
    uint32_t& position = tracked.in(dynamic);
    uint32_t at = arraySeek(dynamic, position);
    while (at < arrayEnd(dynamic) && isShadowed(object, arrayKeyAt(dynamic, at), scope)) {
        at = arraySeek(dynamic, at + 1);
    }
    if (at >= arrayEnd(dynamic)) {
        return std::nullopt;
    }
    position = at + 1;
    Value& slot = arrayValueAt(dynamic, at);
    const Key key = arrayKeyAt(dynamic, at);
    const bool isMangled = key.isString() && view(key.string).starts_with('\0');
    return PropertyEntry{
        isMangled ? newStringValue(unmangle(view(key.string)).name) : retain(key.value()),
        retain(byReference ? referenceValue(makeReference(slot)) : dereference(slot))};
}

} // namespace

Value& declaredSlot(Object* object, const Class* declaring, std::string_view name) {
    return slotsOf(object)[declaring->properties.find(name)->slot];
}

Value* restoreProperty(Object* object, String* mangledName, Value value) {
    const Class* type = object->type;
    const UnmangledName unmangled = unmangle(view(mangledName));
    const auto exact = std::ranges::find_if(type->slots, [mangledName](const Property* property) {
        return stringsEqual(property->mangledName, mangledName);
    });
    Property* property = exact != type->slots.end() ? *exact : nullptr;
    if (property == nullptr &&
        (unmangled.className.size() <= 1 || findClass(unmangled.className, Autoload::No) == type)) {
        property = type->properties.find(unmangled.name);
    }
    if (property != nullptr && property->has(modifier::isVirtual)) {
        throwError("Cannot unserialize value for virtual property ", type->displayName(), "::$",
                   property->name);
    }
    Value* slot = nullptr;
    if (property == nullptr || property->slot == Property::noSlot) {
        checkNewDynamicProperty(type, unmangled.name);
        property = nullptr;
        slot = arraySlot(writableDynamicProperties(object), Key::exact(mangledName));
    } else {
        slot = &slotsOf(object)[property->slot];
    }
    if (value.tag == Tag::Reference) {
        bindSlot(*slot, property, share(value.reference));
        return slot;
    }
    auto owned = share(value);
    if (property != nullptr) {
        coerceForProperty(*property, owned.slot(), true);
        if (slot->tag == Tag::Reference) {
            removeTypeSource(slot->reference, property);
        }
    }
    replace(*slot, owned.take());
    return slot;
}

UnmangledName unmangle(std::string_view mangledName) {
    const size_t end = mangledName.rfind('\0');
    if (!mangledName.starts_with('\0') || end == 0) {
        return {mangledName, {}};
    }
    return {mangledName.substr(end + 1), mangledName.substr(1, mangledName.find('\0', 1) - 1)};
}

Array* rawPropertiesOf(Object* object) {
    Array* list = newHash(object->type->slotCount);
    for (const Property* property : object->type->slots) {
        const Value value = slotsOf(object)[property->slot];
        if (value.tag != Tag::Undefined) {
            arrayAddNew(list, Key::exact(property->mangledName), retain(sharedForm(value)));
        }
    }
    addDynamicProperties(list, object);
    return list;
}

Array* propertiesOf(Object* object, PropertyPurpose purpose) {
    const Class* type = object->type;
    const auto kept = share(object);
    if (purpose == PropertyPurpose::Debug && type->magic.debugInfo != nullptr) {
        return debugInfoOf(object);
    }
    if (type->native.properties != nullptr) {
        if (Array* list = type->native.properties(object, purpose)) {
            return list;
        }
    }
    const bool usesHooks = purpose >= PropertyPurpose::Export && type->hasPropertyHooks;
    return usesHooks ? hookedPropertiesOf(object) : rawPropertiesOf(object);
}

Array* objectToArray(Object* object) {
    if (isClosure(object)) {
        const Value element = objectValue(retain(object));
        return newListOf({&element, 1});
    }
    return withArrayKeys(adopt(propertiesOf(object, PropertyPurpose::ArrayCast)).get());
}

Array* withArrayKeys(const Array* properties) {
    Array* array = newHash(arraySize(properties));
    for (const auto [key, value] : entriesOf(properties)) {
        arraySet(array, arrayKeyOf(key), retain(value));
    }
    return array;
}

Object* arrayToObject(Array* array) {
    Array* properties = newHash(arraySize(array));
    for (const auto [key, value] : entriesOf(array)) {
        const auto name = adopt(toString(key.value()));
        arrayAddNew(properties, Key::exact(name.get()), retain(sharedForm(value)));
    }
    return newStdClass(properties);
}

Array* visiblePropertiesOf(Object* object, Class* scope) {
    const auto kept = share(object);
    auto list = adopt(newHash(object->type->slotCount));
    for (const Property* property : listedProperties(object->type)) {
        const bool isVisible = isVisibleFrom(object, *property, scope);
        const Value value = isVisible ? listedValue(object, *property) : undefinedValue();
        if (value.tag != Tag::Undefined) {
            arraySet(list.get(), Key::exact(property->name), value);
        }
    }
    if (object->dynamicProperties != nullptr) {
        for (const auto [key, value] : entriesOf(object->dynamicProperties)) {
            if (!isShadowed(object, key, scope)) {
                arraySet(list.get(), arrayKeyOf(key), retain(sharedForm(value)));
            }
        }
    }
    return list.take();
}

std::optional<PropertyEntry> nextProperty(Object* object, PropertyCursor& cursor, Class* scope,
                                          bool byReference) {
    const std::vector<Property*>& declared = listedProperties(object->type);
    while (cursor.declared < declared.size()) {
        Property& property = *declared[cursor.declared++];
        const bool isWriteOnly = property.slot == Property::noSlot && property.getHook == nullptr;
        if (isWriteOnly || !isVisibleFrom(object, property, scope)) {
            continue;
        }
        const Value value = byReference ? referenceForWalk(object, property)
                                        : unwrapReference(listedValue(object, property));
        if (value.tag != Tag::Undefined) {
            return PropertyEntry{stringValue(property.name), value};
        }
    }
    return nextDynamicProperty(object, cursor.dynamic, scope, byReference);
}

} // namespace howdah::runtime
