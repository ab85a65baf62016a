// Reads and tests instance properties.
#include "runtime/core/arrays/elements.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {
namespace {

bool passesTest(Value value, bool mustBeTrue) {
    value = dereference(value);
    return mustBeTrue ? toBool(value) : !isNull(value);
}

bool hasElementNamed(Object* object, String* name, bool mustBeTrue) {
    if (const auto hook = object->type->native.hasElement) {
        return hook(object, stringValue(name), mustBeTrue);
    }
    const auto exists =
        adopt(callMethod(object, object->type->magic.offsetExists, {valueOf(name)}));
    return toBool(exists.get()) &&
           passesTest(adopt(readElement(objectValue(object), valueOf(name))).get(), mustBeTrue);
}

} // namespace

void PropertyAccess::reportMissing() const {
    if (hasTypedSlot()) {
        throwError("Typed property ", property->owner->displayName(), "::$", name,
                   " must not be accessed before initialization");
    }
    warn("Undefined property: ", object->type->displayName(), "::$", name);
}

bool PropertyAccess::magicIsset() const {
    return passesTest(adopt(callMagic(Magic::Isset)).get(), true);
}

Value PropertyAccess::magicGet() const {
    const Class* type = object->type;
    auto result = adopt(callMagic(Magic::Get));
    if (!hasTypedSlot()) {
        return result.take();
    }
    const bool strict = hasModifier(type->magic.get, abi::modifier::strictTypes);
    Value& value = *dereference(&result.slot());
    if (result.tag() == Tag::Reference && result->reference->typeSources != nullptr) {
        coerceCellForProperty(*property, result->reference, strict);
    } else if (!hasType(property->type(), value, {property->owner}) &&
               !coerceScalar(property->type().mask, value, strict)) {
        throwTypeError("Value of type ", describeValueType(value), " returned from ",
                       property->owner->displayName(), "::__get() must be compatible with unset ",
                       describeTypedProperty(*property));
    }
    return result.take();
}

Value PropertyAccess::read(bool quiet) {
    if (isRefused(MemberUse::Read)) {
        return nullValue();
    }
    if (isElement()) {
        const bool isMissing = quiet && !hasElementNamed(object, name, false);
        return isMissing ? nullValue() : readElement(objectValue(object), stringValue(name));
    }
    if (!quiet) {
        requireAccess(object->type->magic.get);
    }
    if (kind == Kind::Hooked && callsHook(property->getHook, true)) {
        return callMethod(object, property->getHook);
    }
    if (const Value* stored = storedValue()) {
        return retain(dereference(*stored));
    }
    const auto keptObject = share(object);
    const auto keptName = share(name);
    if (quiet && callsMagic(Magic::Isset) && !magicIsset()) {
        return nullValue();
    }
    if (callsMagic(Magic::Get)) {
        return unwrapReference(magicGet());
    }
    const MagicMethods& magic = object->type->magic;
    if (kind == Kind::Hidden && magic.get != nullptr && !(quiet && magic.isset != nullptr)) {
        throwHidden();
    }
    if (!quiet) {
        reportMissing();
    }
    return nullValue();
}

bool PropertyAccess::isSet(bool mustBeTrue) {
    if (isRefused(MemberUse::Read)) {
        return false;
    }
    if (isElement()) {
        return hasElementNamed(object, name, mustBeTrue);
    }
    if (kind == Kind::Hooked && callsHook(property->getHook, true)) {
        return passesTest(adopt(callMethod(object, property->getHook)).get(), mustBeTrue);
    }
    if (const Value* stored = storedValue()) {
        return passesTest(*stored, mustBeTrue);
    }
    const auto keptObject = share(object);
    const auto keptName = share(name);
    if (!callsMagic(Magic::Isset) || !magicIsset()) {
        return false;
    }
    return !mustBeTrue ||
           (callsMagic(Magic::Get) && passesTest(adopt(callMagic(Magic::Get)).get(), true));
}

bool PropertyAccess::exists() {
    if (isRefused(MemberUse::Read)) {
        return false;
    }
    return kind == Kind::Hooked || storedValue() != nullptr ||
           (isElement() &&
            toBool(adopt(callMethod(object, object->type->magic.offsetExists, {stringValue(name)}))
                       .get()));
}

Value readProperty(Object* object, String* name, Class* scope, bool quiet) {
    return PropertyAccess(object, name, scope).read(quiet);
}

bool hasProperty(Object* object, String* name, PropertyTest test, Class* scope) {
    PropertyAccess access(object, name, scope);
    return test == PropertyTest::Exists ? access.exists()
                                        : access.isSet(test == PropertyTest::IsTrue);
}

} // namespace howdah::runtime
