// Decides what a property name means on an object: a slot, hooks, a magic method or nothing.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <array>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

MemberCache<Property> propertyCache;

abi::Function* magicMethodOf(const Class* type, Magic magic) {
    switch (magic) {
    case Magic::Get:
        return type->magic.get;
    case Magic::Set:
        return type->magic.set;
    case Magic::Isset:
        return type->magic.isset;
    case Magic::Unset:
        break;
    }
    return type->magic.unset;
}

bool runsHookOf(const Property& property, const Object* object) {
    if (hw_frame == nullptr || thisOf(hw_frame->self) != object) {
        return false;
    }
    const abi::Function* running = hw_frame->function;
    if (infoOf(running).hookedProperty != property.name) {
        return false;
    }
    if (running == property.getHook || running == property.setHook) {
        return true;
    }
    const Property* hooked = running->scope->properties.find(property.name);
    return hooked != nullptr && hooked->firstOwner == property.firstOwner;
}

} // namespace

Property* findProperty(const Class* type, const String* name, const Class* scope, bool& isHidden) {
    isHidden = false;
    Property* property = type->properties.find(name);
    if (property == nullptr || property->owner == scope) {
        return property;
    }
    if (property->hidesPrivate && scope != nullptr && isSubclassOf(type, scope)) {
        Property* own = scope->properties.find(name);
        if (own != nullptr && own->owner == scope && own->has(modifier::isPrivate) &&
            (!own->has(modifier::isStatic) || property->has(modifier::isStatic))) {
            return own;
        }
    }
    if (property->has(modifier::isPrivate)) {
        isHidden = property->owner == type;
        return isHidden ? property : nullptr;
    }
    isHidden =
        property->has(modifier::isProtected) && !sharesProtected(property->firstOwner, scope);
    return property;
}

bool maySet(const Property& property, const Class* scope) {
    if (!property.has(modifier::privateSet | modifier::protectedSet) || property.owner == scope) {
        return true;
    }
    return property.has(modifier::protectedSet) && sharesProtected(property.firstOwner, scope);
}

void throwSetVisibility(const Property& property, const Class* scope, const char* operation) {
    const char* visibility = "private(set)";
    if (!property.has(modifier::privateSet)) {
        visibility =
            property.has(modifier::isReadonly) ? "protected(set) readonly" : "protected(set)";
    }
    throwError("Cannot ", operation, ' ', visibility, " property ", property.owner->displayName(),
               "::$", property.name, " from ", describeScope(scope));
}

PropertyAccess::PropertyAccess(Object* object, String* name, Class* scope)
    : object(object), name(name), scope(scope),
      property(propertyCache.find(object->type, name, scope)) {
    if (property != nullptr) {
        kind = property->hasHooks() ? Kind::Hooked : Kind::Slot;
        return;
    }
    bool isHidden = false;
    property = findProperty(object->type, name, scope, isHidden);
    if (property == nullptr) {
        kind = view(name).starts_with('\0') ? Kind::Hidden : Kind::Dynamic;
    } else if (isHidden) {
        kind = Kind::Hidden;
    } else if (property->has(modifier::isStatic)) {
        kind = Kind::StaticAsDynamic;
        property = nullptr;
    } else {
        kind = property->hasHooks() ? Kind::Hooked : Kind::Slot;
        propertyCache.remember(object->type, name, scope, property);
    }
}

void PropertyAccess::cacheForRead(abi::SiteCache* site) const {
    if (kind == Kind::Slot && !isBacking) {
        *site = {object->type, scope, sizeof(Object) + property->slot * sizeof(Value), 0};
    } else if (kind == Kind::Dynamic && object->type->native.propertiesAreElements == nullptr &&
               object->type->native.refuseMember == nullptr) {
        *site = {dynamicSiteKey(object->type), scope};
    }
}

void PropertyAccess::cacheForWrite(abi::SiteCache* site) const {
    if (kind == Kind::Dynamic) {
        cacheForRead(site);
    } else if (kind == Kind::Slot && !isBacking && maySet(*property, scope)) {
        cacheForRead(site);
        site->accepted = property->accepted;
        if (property->has(modifier::isReadonly)) {
            site->key = readonlySiteKey(object->type);
        }
    }
}

Value* PropertyAccess::dynamicSlot() const {
    const Array* properties = object->dynamicProperties;
    return properties != nullptr ? arrayFindExact(properties, name) : nullptr;
}

Value* PropertyAccess::storedValue() const {
    if (kind == Kind::Slot) {
        return slot()->tag != Tag::Undefined ? slot() : nullptr;
    }
    return kind == Kind::Dynamic || kind == Kind::StaticAsDynamic ? dynamicSlot() : nullptr;
}

void PropertyAccess::throwHidden() const {
    if (property == nullptr) {
        throwError(R"(Cannot access property starting with "\0")");
    }
    throwError("Cannot access ", visibilityName(property->modifiers), " property ",
               object->type->displayName(), "::$", name);
}

void PropertyAccess::requireAccess(const abi::Function* magicMethod) {
    if (kind == Kind::Hidden && magicMethod == nullptr) {
        throwHidden();
    }
    if (kind == Kind::StaticAsDynamic) {
        kind = Kind::Dynamic;
        if (magicMethod == nullptr) {
            notice("Accessing static property ", object->type->displayName(), "::$", name,
                   " as non static");
        }
    }
}

bool PropertyAccess::callsHook(const abi::Function* hook, bool isRead) {
    if (kind != Kind::Hooked) {
        return false;
    }
    if (hook != nullptr && !runsHookOf(*property, object)) {
        return true;
    }
    if (property->slot == Property::noSlot) {
        if (hook == nullptr) {
            throwError("Property ", object->type->displayName(), "::$", name,
                       isRead ? " is write-only" : " is read-only");
        }
        throwError("Must not ", isRead ? "read from" : "write to", " virtual property ",
                   object->type->displayName(), "::$", name);
    }
    kind = Kind::Slot;
    isBacking = true;
    return false;
}

bool PropertyAccess::callsMagic(Magic magic) const {
    if (magicMethodOf(object->type, magic) == nullptr ||
        (kind == Kind::Slot && (isBacking || isUninitialized(*slot())))) {
        return false;
    }
    return !MagicCall::isRunning(object, name, magic);
}

Value PropertyAccess::callMagic(Magic magic, Value argument) const {
    const MagicCall running(object, name, magic);
    const std::array arguments = {stringValue(name), argument};
    return callKeepingReference({magicMethodOf(object->type, magic), selfOf(object)},
                                std::span(arguments).first(magic == Magic::Set ? 2 : 1));
}

bool PropertyAccess::isRefused(MemberUse use) const {
    const auto hook = object->type->native.refuseMember;
    if (hook != nullptr) {
        hook(object, use);
    }
    return hook != nullptr;
}

bool PropertyAccess::isElement() const {
    const auto hook = object->type->native.propertiesAreElements;
    return hook != nullptr && kind != Kind::Hooked && hook(object) && storedValue() == nullptr;
}

} // namespace howdah::runtime
