// The methods of ReflectionClass that find and list a class's members.
#include "runtime/core/calls/closure.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/properties.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

namespace modifier = abi::modifier;

bool passesFilter(Arguments arguments, uint32_t modifiers) {
    return arguments.isNull(0) || (reflectedModifiers(modifiers) & arguments.integer(0)) != 0;
}

/// The class's own members, and then those of each ancestor in turn.
template <typename Member>
std::vector<Member*> nearestFirst(const Class* type, NameTable<Member> Class::* table) {
    std::vector<Member*> members;
    const auto addThoseOf = [&](const Class* owner) {
        for (Member* member : owner->*table) {
            const bool isInherited =
                (type->*table).find(member->name) == member && !member->has(modifier::isPrivate);
            if (member->owner == owner && (owner == type || isInherited)) {
                members.push_back(member);
            }
        }
    };
    for (const Class* owner = type; owner != nullptr; owner = owner->parent) {
        addThoseOf(owner);
    }
    std::ranges::for_each(type->interfaces, addThoseOf);
    return members;
}

bool hasDynamicProperty(const Object* object, std::string_view name) {
    return object != nullptr && object->dynamicProperties != nullptr &&
           arrayFindExact(object->dynamicProperties, name) != nullptr;
}

ClassConstant* constantArgument(Arguments arguments) {
    const Class* type = reflected(arguments).type;
    ClassConstant* constant = type->constants.find(arguments.text(0));
    const bool isHidden =
        constant != nullptr && constant->owner != type && constant->has(modifier::isPrivate);
    return isHidden ? nullptr : constant;
}

Value reflectConstant(Class* type, ClassConstant* constant) {
    return objectValue(
        newReflection("ReflectionClassConstant", {.type = type, .constant = constant}));
}

Property* staticPropertyArgument(Arguments arguments) {
    Class* type = reflected(arguments).type;
    initializeClass(type);
    Property* property = visibleProperty(type, arguments.text(0));
    return property != nullptr && property->has(modifier::isStatic) ? property : nullptr;
}

} // namespace

Property* visibleProperty(const Class* type, std::string_view name) {
    Property* property = type->properties.find(name);
    const bool isHidden =
        property != nullptr && property->owner != type && property->has(modifier::isPrivate);
    return isHidden ? nullptr : property;
}

Reflected requireReflectedProperty(Class* type, Object* object, std::string_view name) {
    Property* property = visibleProperty(type, name);
    if (property == nullptr && !hasDynamicProperty(object, name)) {
        throwReflection("Property ", type->displayName(), "::$", name, " does not exist");
    }
    return {.type = type, .property = property, .text = std::string(name)};
}

abi::Function* requireReflectedMethod(const Class* type, std::string_view name) {
    abi::Function* method = findMethod(type, name);
    if (method == nullptr) {
        throwReflection("Method ", type->displayName(), "::", name, "() does not exist");
    }
    return method;
}

HOWDAH_METHOD(ReflectionClass, getConstructor, "tentative (): ?ReflectionMethod") {
    Class* type = reflected(arguments).type;
    abi::Function* constructor = type->magic.construct;
    return constructor != nullptr ? Result(reflectFunction(constructor, type)) : Result();
}

HOWDAH_METHOD(ReflectionClass, hasMethod, "tentative (string $name): bool") {
    const Class* type = reflected(arguments).type;
    return findMethod(type, arguments.text(0)) != nullptr ||
           (type == closureClass && sameName(arguments.text(0), "__invoke"));
}

HOWDAH_METHOD(ReflectionClass, getMethod, "tentative (string $name): ReflectionMethod") {
    Class* type = reflected(arguments).type;
    return reflectFunction(requireReflectedMethod(type, arguments.text(0)), type);
}

HOWDAH_METHOD(ReflectionClass, getMethods, "tentative (?int $filter = null): array") {
    Class* type = reflected(arguments).type;
    Array* methods = newList();
    for (abi::Function* method : type->methods) {
        const bool isHidden = method->scope != type && hasModifier(method, modifier::isPrivate);
        if (!isHidden && passesFilter(arguments, infoOf(method).modifiers)) {
            arrayAppend(methods, objectValue(reflectFunction(method, type)));
        }
    }
    return methods;
}

HOWDAH_METHOD(ReflectionClass, hasProperty, "tentative (string $name): bool") {
    const Reflected& state = reflected(arguments);
    return visibleProperty(state.type, arguments.text(0)) != nullptr ||
           hasDynamicProperty(state.subject.get(), arguments.text(0));
}

HOWDAH_METHOD(ReflectionClass, getProperty, "tentative (string $name): ReflectionProperty") {
    const Reflected& state = reflected(arguments);
    return newReflection(
        "ReflectionProperty",
        requireReflectedProperty(state.type, state.subject.get(), arguments.text(0)));
}

HOWDAH_METHOD(ReflectionClass, getProperties, "tentative (?int $filter = null): array") {
    const Reflected& state = reflected(arguments);
    Array* properties = newList();
    const auto add = [&](Property* property, const String* name) {
        const Reflected found{.type = state.type, .property = property, .text = joined(name)};
        if (passesFilter(arguments, property != nullptr ? property->modifiers : 0)) {
            arrayAppend(properties, objectValue(newReflection("ReflectionProperty", found)));
        }
    };
    for (Property* property : nearestFirst(state.type, &Class::properties)) {
        add(property, property->name);
    }
    if (state.subject && state.subject->dynamicProperties != nullptr) {
        for (const auto [key, value] : entriesOf(state.subject->dynamicProperties)) {
            add(nullptr, key.string);
        }
    }
    return properties;
}

HOWDAH_METHOD(ReflectionClass, getDefaultProperties, "tentative (): array") {
    ArrayHandle defaults = adopt(newHash());
    for (const bool listsStatics : {true, false}) {
        for (Property* property : nearestFirst(reflected(arguments).type, &Class::properties)) {
            if (property->has(modifier::isStatic) != listsStatics ||
                property->has(modifier::isVirtual)) {
                continue;
            }
            if (const Value value = computeInitialValue(*property); value.tag != Tag::Undefined) {
                arraySet(defaults.get(), Key::exact(property->name), value);
            }
        }
    }
    return defaults;
}

HOWDAH_METHOD(ReflectionClass, getStaticProperties, "tentative (): array") {
    Class* type = reflected(arguments).type;
    initializeClass(type);
    Array* values = newHash();
    for (const Property* property : nearestFirst(type, &Class::properties)) {
        if (property->staticValue.tag != Tag::Undefined) {
            arraySet(values, Key::exact(property->name), readOwned(property->staticValue));
        }
    }
    return values;
}

HOWDAH_METHOD(ReflectionClass, getStaticPropertyValue,
              "tentative (string $name, mixed $default = UNKNOWN): mixed") {
    Property* property = staticPropertyArgument(arguments);
    const bool isSet = property != nullptr && property->staticValue.tag != Tag::Undefined;
    if (!isSet && !arguments.is(1, Tag::Undefined)) {
        return retain(arguments[1]);
    }
    if (property == nullptr) {
        throwReflection("Property ", reflected(arguments).type->displayName(), "::$",
                        arguments.text(0), " does not exist");
    }
    return readStaticProperty(*property);
}

HOWDAH_METHOD(ReflectionClass, setStaticPropertyValue,
              "tentative (string $name, mixed $value): void") {
    Property* property = staticPropertyArgument(arguments);
    if (property == nullptr) {
        throwReflection("Class ", reflected(arguments).type->displayName(),
                        " does not have a property named ", arguments.text(0));
    }
    writeStaticProperty(*property, arguments[1]);
    return {};
}

HOWDAH_METHOD(ReflectionClass, hasConstant, "tentative (string $name): bool") {
    return constantArgument(arguments) != nullptr;
}

HOWDAH_METHOD(ReflectionClass, getConstant, "tentative (string $name): mixed") {
    ClassConstant* constant = constantArgument(arguments);
    if (constant == nullptr) {
        deprecate("ReflectionClass::getConstant() for a non-existent constant is deprecated, use "
                  "ReflectionClass::hasConstant() to check if the constant exists");
        return false;
    }
    return retain(valueOf(*constant));
}

HOWDAH_METHOD(ReflectionClass, getConstants, "tentative (?int $filter = null): array") {
    ArrayHandle values = adopt(newHash());
    for (ClassConstant* constant : nearestFirst(reflected(arguments).type, &Class::constants)) {
        if (passesFilter(arguments, constant->declaration->modifiers)) {
            arraySet(values.get(), Key::exact(constant->name), retain(valueOf(*constant)));
        }
    }
    return values;
}

HOWDAH_METHOD(ReflectionClass, getReflectionConstant,
              "tentative (string $name): ReflectionClassConstant|false") {
    ClassConstant* constant = constantArgument(arguments);
    return constant != nullptr ? reflectConstant(reflected(arguments).type, constant)
                               : boolValue(false);
}

HOWDAH_METHOD(ReflectionClass, getReflectionConstants, "tentative (?int $filter = null): array") {
    Class* type = reflected(arguments).type;
    Array* constants = newList();
    for (ClassConstant* constant : nearestFirst(type, &Class::constants)) {
        if (passesFilter(arguments, constant->declaration->modifiers)) {
            arrayAppend(constants, reflectConstant(type, constant));
        }
    }
    return constants;
}

} // namespace howdah::runtime
