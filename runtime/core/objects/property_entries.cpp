// The entry points for instance properties: a cached slot at once, anything else in full.
#include "runtime/abi/entry/objects.h"
#include "runtime/core/arrays/elements.h"
#include "runtime/core/arrays/lookup.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

#include <array>
#include <utility>

namespace howdah::runtime {

using abi::SiteCache;

namespace {

inline Value* slotIfKeyIs(const void* key, Object* object, const SiteCache* site) {
    if (key != site->key || site->scope != hw_frame->function->scope) {
        return nullptr;
    }
    return reinterpret_cast<Value*>(reinterpret_cast<char*>(object) + site->data);
}

inline bool holdsPlainValue(const Value* slot) {
    return slot->tag != Tag::Undefined && slot->tag != Tag::Reference;
}

/// The slot that the site has remembered for this object, while it holds a plain value, or null.
inline Value* directSlot(Value object, const SiteCache* site) {
    Value* slot =
        object.tag == Tag::Object ? slotIfKeyIs(object.object->type, object.object, site) : nullptr;
    return slot != nullptr && holdsPlainValue(slot) ? slot : nullptr;
}

/// Likewise, or a slot that waits for its first value, as in a constructor.
inline Value* writableSlot(Object* object, const SiteCache* site) {
    if (Value* slot = slotIfKeyIs(object->type, object, site)) {
        return holdsPlainValue(slot) || isUninitialized(*slot) ? slot : nullptr;
    }
    Value* slot = slotIfKeyIs(readonlySiteKey(object->type), object, site);
    return slot != nullptr && isUninitialized(*slot) ? slot : nullptr;
}

inline Property* propertyAt(Object* object, const Value* slot) {
    return object->type->slots[slot - slotsOf(object).data()];
}

/// The slot if the value can go there with no further ado.
inline Value* slotAccepting(Value object, Value value, const SiteCache* site) {
    Value* slot = object.tag == Tag::Object ? writableSlot(object.object, site) : nullptr;
    if (slot == nullptr) {
        return nullptr;
    }
    const bool isAccepted =
        (site->accepted & bit(value.tag)) != 0 ||
        (value.tag == Tag::Object &&
         value.object->type == propertyAt(object.object, slot)->lastAcceptedClass);
    return isAccepted ? slot : nullptr;
}

bool isDynamicSite(Value object, const SiteCache* site) {
    return object.tag == Tag::Object && site->key == dynamicSiteKey(object.object->type) &&
           site->scope == hw_frame->function->scope;
}

/// As with stdClass, any name is that of a dynamic property. `$object->$name` has no site to say
/// so.
bool declaresNoProperty(Value object, Value name) {
    if (object.tag != Tag::Object || *bytesOf(name.string) == '\0') {
        return false;
    }
    const Class* type = object.object->type;
    return type->properties.size() == 0 && type->slotCount == 0 &&
           type->native.propertiesAreElements == nullptr && type->native.refuseMember == nullptr;
}

Value* findDynamic(const Object* object, String* name) {
    const Array* properties = object->dynamicProperties;
    Bucket* bucket =
        properties != nullptr && isHashed(properties) ? findBucket(properties, name) : nullptr;
    return bucket != nullptr ? &bucket->value : nullptr;
}

/// A dynamic property that exists and can be changed where it lies.
Value* changeableDynamic(const Object* object, String* name) {
    Value* found = findDynamic(object, name);
    const bool isPlain = found != nullptr && found->tag != Tag::Reference;
    return isPlain && object->dynamicProperties->header.count == 1 ? found : nullptr;
}

/// A dynamic property that a store needs no check for, added if the class allows that silently.
Value* writableDynamic(Object* object, String* name) {
    Array* properties = writableDynamicProperties(object);
    if (Value* found = findDynamic(object, name)) {
        return found->tag != Tag::Reference ? found : nullptr;
    }
    const Class* type = object->type;
    const bool isFree = type->allowsDynamicProperties && type->magic.set == nullptr &&
                        !type->native.refusesDynamicProperties;
    return isFree ? arrayAddNew(properties, Key::exact(name), nullValue()) : nullptr;
}

PropertyAccess accessTo(Value object, Value name) {
    return {object.object, name.string, hw_frame->function->scope};
}

/// `verb` is what the code attempts, such as "assign".
PropertyAccess accessForWrite(Value object, Value name, const char* verb) {
    if (object.tag != Tag::Object) {
        throwError("Attempt to ", verb, " property \"", name.string, "\" on ",
                   describeValue(object));
    }
    return accessTo(object, name);
}

/// For a name that the class does not declare and the object lacks.
bool goesToMagic(const Object* object, const String* name, const abi::Function* method,
                 Magic magic) {
    return method != nullptr && !MagicCall::isRunning(object, name, magic);
}

[[gnu::noinline]] Value getByMagic(Object* object, Value name) {
    return guard([=] {
        const MagicCall running(object, name.string, Magic::Get);
        return unwrapReference(tryCall({object->type->magic.get, selfOf(object)}, {&name, 1}));
    });
}

[[gnu::noinline]] void setByMagic(Object* object, Value name, Value value) {
    const ValueHandle owned = adopt(value);
    const MagicCall running(object, name.string, Magic::Set);
    release(tryCall({object->type->magic.set, selfOf(object)}, std::array{name, value}));
}

[[gnu::noinline]] Value getSlowly(Value object, Value name, SiteCache* site, bool quiet) {
    if (isDynamicSite(object, site) ||
        (declaresNoProperty(object, name) && !runsConstantExpression())) {
        if (const Value* found = findDynamic(object.object, name.string)) {
            return retain(dereference(*found));
        }
        if (!quiet &&
            goesToMagic(object.object, name.string, object.object->type->magic.get, Magic::Get)) {
            return getByMagic(object.object, name);
        }
    }
    return guard([&] {
        if (object.tag == Tag::Object) {
            if (runsConstantExpression() && !object.object->type->isEnum()) {
                throwError(
                    "Fetching properties on non-enums in constant expressions is not allowed");
            }
            PropertyAccess access = accessTo(object, name);
            access.cacheForRead(site);
            return access.read(quiet);
        }
        if (!quiet) {
            warn("Attempt to read property \"", name.string, "\" on ", describeValue(object));
        }
        return nullValue();
    });
}

Value storeSlowly(Value object, Value name, Value value, SiteCache* site, ValueHandle* stored) {
    auto owned = adopt(value);
    PropertyAccess access = accessForWrite(object, name, "assign");
    access.cacheForWrite(site);
    return access.write(owned.take(), stored);
}

inline Value exchangeSlot(Value object, Value* slot, Value value) {
    const Value old = std::exchange(*slot, value);
    noteStore(object.block, value);
    return old;
}

// These are apart from their entry points because `guard` takes the operands' addresses. A value
// that is stored as two words and reloaded as one stalls the processor.

[[gnu::noinline]] Value setSlowly(Value object, Value name, Value value, SiteCache* site) {
    if (isDynamicSite(object, site) || declaresNoProperty(object, name)) {
        if (goesToMagic(object.object, name.string, object.object->type->magic.set, Magic::Set) &&
            findDynamic(object.object, name.string) == nullptr) {
            setByMagic(object.object, name, value);
            return undefinedValue();
        }
        if (Value* slot = writableDynamic(object.object, name.string)) {
            return exchangeSlot(object, slot, value);
        }
    }
    return guard([=] { return storeSlowly(object, name, value, site, nullptr); });
}

[[gnu::noinline]] Value assignSlowly(Value object, Value name, Value value, SiteCache* site) {
    return guard([=] {
        ValueHandle stored;
        release(storeSlowly(object, name, value, site, &stored));
        return stored.take();
    });
}

} // namespace

extern "C" Value hw_property_get(Value object, Value name, SiteCache* site) {
    const Value* slot = directSlot(object, site);
    return slot != nullptr ? retain(*slot) : getSlowly(object, name, site, false);
}

extern "C" Value hw_property_get_quiet(Value object, Value name, SiteCache* site) {
    const Value* slot = directSlot(object, site);
    return slot != nullptr ? retain(*slot) : getSlowly(object, name, site, true);
}

extern "C" bool hw_property_isset(Value object, Value name, int64_t testsTruth, SiteCache* site) {
    const Value* slot = directSlot(object, site);
    if (slot != nullptr && testsTruth == 0) {
        return slot->tag != Tag::Null;
    }
    if (testsTruth == 0 && isDynamicSite(object, site) &&
        object.object->type->magic.isset == nullptr) {
        const Value* found = findDynamic(object.object, name.string);
        return found != nullptr && !isNull(dereference(*found));
    }
    return object.tag == Tag::Object && guard([&] {
               PropertyAccess access = accessTo(object, name);
               access.cacheForRead(site);
               return access.isSet(testsTruth != 0);
           });
}

extern "C" Value hw_property_set(Value object, Value name, Value value, SiteCache* site) {
    Value* slot = slotAccepting(object, value, site);
    return slot != nullptr ? exchangeSlot(object, slot, value)
                           : setSlowly(object, name, value, site);
}

extern "C" Value hw_property_assign(Value object, Value name, Value value, SiteCache* site) {
    Value* slot = slotAccepting(object, value, site);
    if (slot != nullptr && !isCounted(*slot)) {
        exchangeSlot(object, slot, value);
        return retain(value);
    }
    return assignSlowly(object, name, value, site);
}

extern "C" Value hw_property_update(Value object, Value name, Value operand, int64_t update,
                                    SiteCache* site) {
    const auto kind = static_cast<abi::Update>(update);
    return guard([&] {
        if (Value* slot = directSlot(object, site)) {
            return updateSlot(*slot, propertyAt(object.object, slot), operand, kind);
        }
        Value* dynamic =
            isDynamicSite(object, site) ? changeableDynamic(object.object, name.string) : nullptr;
        if (Value result; dynamic != nullptr && tryUpdateInPlace(kind, *dynamic, operand, result)) {
            return result;
        }
        const bool isIncrement = kind >= abi::Update::PreIncrement;
        PropertyAccess access =
            accessForWrite(object, name, isIncrement ? "increment/decrement" : "assign");
        access.cacheForWrite(site);
        return access.update(operand, kind);
    });
}

extern "C" void hw_property_unset(Value object, Value name) {
    if (object.tag == Tag::Object) {
        guard([&] { accessTo(object, name).unset(); });
    }
}

extern "C" Reference* hw_property_reference(Value object, Value name) {
    return guard([&] { return accessForWrite(object, name, "modify").reference(); });
}

extern "C" void hw_property_bind(Value object, Value name, Value reference) {
    guard([&] {
        auto cell = adopt(reference.reference);
        accessForWrite(object, name, "modify").bind(std::move(cell));
    });
}

extern "C" Place hw_place_property(Value object, Value name, int64_t access, SiteCache* site) {
    Value* slot = directSlot(object, site);
    if (slot != nullptr && isCounted(*slot) && (access & abi::access::forReference) == 0) {
        return {slot, object.block};
    }
    return guard([&] {
        const auto owned = adopt(object);
        if (object.tag != Tag::Object && (access & abi::access::unsets) != 0) {
            return missingPlace();
        }
        PropertyAccess property = accessForWrite(object, name, "modify");
        property.cacheForWrite(site);
        return property.place(access);
    });
}

} // namespace howdah::runtime
