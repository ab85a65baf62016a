// The entry points for static properties.
#include "runtime/abi/entry/objects.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"

#include <cstddef>

namespace howdah::runtime {

using abi::SiteCache;
namespace modifier = abi::modifier;

namespace {

/// Null only with `quiet`.
Property* lookUpStaticProperty(Class* type, String* name, bool quiet) {
    const Class* scope = hw_frame->function->scope;
    Property* property = type->properties.find(name);
    if (property != nullptr && property->owner != scope &&
        (property->has(modifier::isPrivate) ||
         (property->has(modifier::isProtected) && !sharesProtected(property->firstOwner, scope)))) {
        if (quiet) {
            return nullptr;
        }
        throwError("Cannot access ", visibilityName(property->modifiers), " property ",
                   type->displayName(), "::$", name);
    }
    if (property == nullptr || !property->has(modifier::isStatic)) {
        if (quiet) {
            return nullptr;
        }
        throwError("Access to undeclared static property ", type->displayName(), "::$", name);
    }
    initializeClass(type);
    if (type->isTrait()) {
        deprecate("Accessing static trait property ", property->owner->displayName(), "::$", name,
                  " is deprecated, it should only be accessed on a class using the trait");
    }
    return property;
}

Property* rememberedProperty(const Class* type, const SiteCache* site) {
    if (site->key != type || site->scope != hw_frame->function->scope) {
        return nullptr;
    }
    return reinterpret_cast<Property*>(site->data - offsetof(Property, staticValue));
}

void remember(Class* type, Property& property, SiteCache* site) {
    if (site != nullptr && !type->isTrait()) {
        *site = {type, hw_frame->function->scope,
                 reinterpret_cast<uintptr_t>(&property.staticValue), property.accepted};
    }
}

/// `site` may be null. A property that the scope may not set is still writable inside, if it holds
/// an object and `isNested`.
Property& staticForWrite(Class* type, Value name, SiteCache* site, bool isNested) {
    if (Property* known = site != nullptr ? rememberedProperty(type, site) : nullptr) {
        return *known;
    }
    Property& property = *lookUpStaticProperty(type, name.string, false);
    const Class* scope = hw_frame->function->scope;
    if (maySet(property, scope)) {
        remember(type, property, site);
    } else if (!isNested || property.staticValue.tag != Tag::Object) {
        throwSetVisibility(property, scope, "indirectly modify");
    }
    return property;
}

void requireInitialized(const Property& property) {
    if (property.staticValue.tag == Tag::Undefined) {
        throwError("Typed static property ", property.owner->displayName(), "::$", property.name,
                   " must not be accessed before initialization");
    }
}

Value readStatic(Value name, Class* type, SiteCache* site, bool quiet) {
    Property* property = rememberedProperty(type, site);
    if (property == nullptr) {
        property = lookUpStaticProperty(type, name.string, quiet);
        if (property == nullptr) {
            return nullValue();
        }
        remember(type, *property, site);
    }
    if (quiet && property->staticValue.tag == Tag::Undefined) {
        return nullValue();
    }
    requireInitialized(*property);
    return retain(dereference(property->staticValue));
}

} // namespace

extern "C" Value hw_static_property_get(Value name, Class* type, SiteCache* site) {
    return guard([&] { return readStatic(name, type, site, false); });
}

extern "C" Value hw_static_property_get_quiet(Value name, Class* type, SiteCache* site) {
    return guard([&] { return readStatic(name, type, site, true); });
}

extern "C" Value hw_static_property_assign(Value name, Value value, Class* type, SiteCache* site) {
    return guard([&] {
        auto owned = adopt(value);
        Property* property = rememberedProperty(type, site);
        if (property == nullptr) {
            property = lookUpStaticProperty(type, name.string, false);
            if (!maySet(*property, hw_frame->function->scope)) {
                throwSetVisibility(*property, hw_frame->function->scope, "modify");
            }
            remember(type, *property, site);
        }
        ValueHandle stored;
        release(storeInSlot(property->staticValue, property, owned.take(), &stored));
        return stored.take();
    });
}

extern "C" Value hw_static_property_update(Value name, Value operand, Class* type, int64_t update,
                                           SiteCache* site) {
    return guard([&] {
        Property& property = staticForWrite(type, name, site, false);
        requireInitialized(property);
        return updateSlot(property.staticValue, &property, operand,
                          static_cast<abi::Update>(update));
    });
}

extern "C" Reference* hw_static_property_reference(Value name, Class* type) {
    return guard([&] {
        Property& property = staticForWrite(type, name, nullptr, false);
        return referenceToSlot(property.staticValue, &property);
    });
}

extern "C" void hw_static_property_bind(Value name, Value reference, Class* type) {
    guard([&] {
        auto cell = adopt(reference.reference);
        Property& property = staticForWrite(type, name, nullptr, false);
        bindSlot(property.staticValue, &property, std::move(cell));
    });
}

extern "C" Place hw_place_static(Value name, Class* type, int64_t access, SiteCache* site) {
    return guard([&] {
        const bool isNested = (access & (abi::access::forReference | abi::access::forBinding)) == 0;
        Property& property = staticForWrite(type, name, site, isNested);
        if ((access & abi::access::reads) != 0) {
            requireInitialized(property);
        }
        prepareSlotForWrite(property.staticValue, &property, access);
        return Place{&property.staticValue, nullptr};
    });
}

} // namespace howdah::runtime
