// ReflectionProperty and ReflectionReference.
#include "runtime/core/objects/properties.h"
#include "runtime/core/objects/property_access.h"
#include "runtime/library/hash/algorithms.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

struct HeldReference {
    ReferenceHandle cell;

    void visitChildren(const ChildVisitor& visit) const {
        if (cell) {
            visit(&cell->header);
        }
    }
};

Property* ownProperty(Arguments arguments) {
    return reflected(arguments).property;
}

Property* ownStaticProperty(Arguments arguments) {
    Property* property = ownProperty(arguments);
    if (property == nullptr || !property->has(abi::modifier::isStatic)) {
        return nullptr;
    }
    initializeClass(reflected(arguments).type);
    return property;
}

/// A use of the property on the first argument, from the class that declares it.
PropertyAccess accessOnArgument(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    Class* scope = state.property != nullptr ? state.property->owner : state.type;
    if (arguments.isNull(0)) {
        arguments.failType(0, "must be provided for instance properties");
    }
    if (!arguments.is(0, Tag::Object)) {
        arguments.failExpected(0, "object");
    }
    return {arguments.object(0), internString(state.text), scope};
}

bool hasDefault(const Property* property) {
    return property != nullptr &&
           (property->declaration->defaultValue.kind != abi::Constant::Kind::Undefined ||
            (!property->isTyped() &&
             !property->has(abi::modifier::isPromoted | abi::modifier::isVirtual)));
}

} // namespace

Value readStaticProperty(Property& property) {
    if (property.staticValue.tag == Tag::Undefined) {
        throwError("Typed static property ", property.owner->displayName(), "::$", property.name,
                   " must not be accessed before initialization");
    }
    return readOwned(property.staticValue);
}

void writeStaticProperty(Property& property, Value borrowedValue) {
    release(storeInSlot(property.staticValue, &property, retain(borrowedValue), nullptr));
}

HOWDAH_NATIVE_CLASS(ReflectionProperty, R"(class ReflectionProperty implements Reflector {
    const int IS_STATIC = 16; const int IS_READONLY = 128; const int IS_PUBLIC = 1;
    const int IS_PROTECTED = 2; const int IS_PRIVATE = 4; const int IS_ABSTRACT = 64;
    const int IS_PROTECTED_SET = 2048; const int IS_PRIVATE_SET = 4096; const int IS_VIRTUAL = 512;
    const int IS_FINAL = 32; public string $name; public string $class; })") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionProperty, __construct, "(object|string $class, string $property)") {
    Object* object = arguments.is(0, Tag::Object) ? arguments.object(0) : nullptr;
    fillReflection(arguments.self(), requireReflectedProperty(classToReflect(arguments[0]), object,
                                                              arguments.text(1)));
    return {};
}

HOWDAH_METHOD(ReflectionProperty, getValue, "tentative (?object $object = null): mixed") {
    if (Property* property = ownStaticProperty(arguments)) {
        return readStaticProperty(*property);
    }
    PropertyAccess access = accessOnArgument(arguments);
    const Property* property = ownProperty(arguments);
    if (property != nullptr && !instanceOf(arguments.object(0), property->owner)) {
        throwTypeError(
            "Given object is not an instance of the class this property was declared in");
    }
    return access.read(false);
}

HOWDAH_METHOD(ReflectionProperty, setValue,
              "tentative (mixed $objectOrValue = UNKNOWN, mixed $value = UNKNOWN): void") {
    Property* property = ownStaticProperty(arguments);
    if (arguments.is(property != nullptr ? 0 : 1, Tag::Undefined)) {
        throwNew("ArgumentCountError", arguments.functionName(), "() expects exactly 2 arguments, ",
                 arguments.count(), " given");
    }
    if (property == nullptr) {
        release(accessOnArgument(arguments).write(retain(arguments[1]), nullptr));
        return {};
    }
    if (arguments.count() == 1) {
        deprecate("Calling ReflectionProperty::setValue() with a single argument is deprecated");
    }
    writeStaticProperty(*property, arguments[arguments.count() - 1]);
    return {};
}

HOWDAH_METHOD(ReflectionProperty, isInitialized, "tentative (?object $object = null): bool") {
    const Property* property = ownStaticProperty(arguments);
    return property != nullptr ? property->staticValue.tag != Tag::Undefined
                               : accessOnArgument(arguments).exists();
}

HOWDAH_METHOD(ReflectionProperty, getType, "tentative (): ?ReflectionType") {
    const Property* property = ownProperty(arguments);
    return property != nullptr ? reflectType(property->type(), property->owner) : nullValue();
}

HOWDAH_METHOD(ReflectionProperty, getDefaultValue, "tentative (): mixed") {
    if (!hasDefault(ownProperty(arguments))) {
        deprecate("ReflectionProperty::getDefaultValue() for a property without a default value is "
                  "deprecated, use ReflectionProperty::hasDefaultValue() to check if the default "
                  "value exists");
        return {};
    }
    return computeInitialValue(*ownProperty(arguments));
}

HOWDAH_METHOD(ReflectionProperty, hasType, "tentative (): bool") {
    return ownProperty(arguments) != nullptr && ownProperty(arguments)->isTyped();
}

HOWDAH_METHOD(ReflectionProperty, hasDefaultValue, "(): bool") {
    return hasDefault(ownProperty(arguments));
}

HOWDAH_METHOD(ReflectionProperty, hasHooks, "(): bool") {
    return ownProperty(arguments) != nullptr && ownProperty(arguments)->hasHooks();
}

HOWDAH_METHOD(ReflectionProperty, isDefault, "tentative (): bool") {
    return ownProperty(arguments) != nullptr;
}

HOWDAH_METHOD(ReflectionProperty, isDynamic, "(): bool") {
    return ownProperty(arguments) == nullptr;
}

HOWDAH_METHOD_ALIAS(ReflectionProperty, __toString, ReflectionClass, __toString)
HOWDAH_METHOD_ALIAS(ReflectionProperty, getName, ReflectionClass, getName)
HOWDAH_METHOD_ALIAS(ReflectionProperty, getDocComment, ReflectionClass, getDocComment)
HOWDAH_METHOD_ALIAS(ReflectionProperty, getAttributes, ReflectionClass, getAttributes)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isStatic, ReflectionFunctionAbstract, isStatic)
HOWDAH_METHOD_ALIAS(ReflectionProperty, getDeclaringClass, ReflectionMethod, getDeclaringClass)
HOWDAH_METHOD_ALIAS(ReflectionProperty, getModifiers, ReflectionMethod, getModifiers)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isPublic, ReflectionMethod, isPublic)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isPrivate, ReflectionMethod, isPrivate)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isProtected, ReflectionMethod, isProtected)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isAbstract, ReflectionMethod, isAbstract)
HOWDAH_METHOD_ALIAS(ReflectionProperty, isFinal, ReflectionMethod, isFinal)
HOWDAH_METHOD_ALIAS(ReflectionProperty, setAccessible, ReflectionMethod, setAccessible)

HOWDAH_NATIVE_CLASS(ReflectionReference, "final class ReflectionReference {}") {
    useNativeState<HeldReference>(type.native);
    type.native.isCloneable = type.native.isSerializable = false;
    type.native.instantiationError = "Use ReflectionReference::fromArrayElement() instead";
}

HOWDAH_METHOD(ReflectionReference, fromArrayElement,
              "static (array $array, int|string $key): ?ReflectionReference") {
    const Value* element = arrayFind(arguments.array(0), plainKey(arguments[1]));
    if (element == nullptr) {
        throwReflection("Array key not found");
    }
    // A cell that only the array holds is no reference, unless it holds that very array.
    if (sharedForm(*element).tag != Tag::Reference &&
        (element->tag != Tag::Reference || dereference(*element).array != arguments.array(0))) {
        return {};
    }
    Object* reflection = newObject(arguments.calledClass());
    nativeState<HeldReference>(reflection).cell = share(element->reference);
    return reflection;
}

HOWDAH_METHOD(ReflectionReference, getId, "(): string") {
    const auto address =
        reinterpret_cast<uintptr_t>(nativeState<HeldReference>(arguments.self()).cell.get());
    return sha1Digest(joined(address));
}

} // namespace howdah::runtime
