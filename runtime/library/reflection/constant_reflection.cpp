// ReflectionClassConstant, ReflectionEnum and the reflections of its cases.
#include "runtime/core/calls/attributes.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

ClassConstant& ownConstant(Arguments arguments) {
    return *reflected(arguments).constant;
}

bool isBackedEnum(const Class* type) {
    return type->declaration->backingType.isDeclared();
}

Reflected constantOfArguments(Arguments arguments) {
    Class* type = classToReflect(arguments[0]);
    ClassConstant* constant = type->constants.find(arguments.text(1));
    if (constant == nullptr) {
        throwReflection("Constant ", type->displayName(), "::", arguments.text(1),
                        " does not exist");
    }
    return {.type = type, .constant = constant};
}

Reflected caseOfArguments(Arguments arguments) {
    Reflected state = constantOfArguments(arguments);
    if (!state.constant->declaration->isCase) {
        throwReflection("Constant ", state.type->displayName(), "::", arguments.text(1),
                        " is not a case");
    }
    return state;
}

Value reflectCase(ClassConstant* constant) {
    Class* type = constant->owner;
    return objectValue(
        newReflection(isBackedEnum(type) ? "ReflectionEnumBackedCase" : "ReflectionEnumUnitCase",
                      {.type = type, .constant = constant}));
}

} // namespace

HOWDAH_NATIVE_CLASS(ReflectionClassConstant, R"(class ReflectionClassConstant implements Reflector {
    const int IS_PUBLIC = 1; const int IS_PROTECTED = 2; const int IS_PRIVATE = 4;
    const int IS_FINAL = 32; public string $name; public string $class; })") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionClassConstant, __construct, "(object|string $class, string $constant)") {
    fillReflection(arguments.self(), constantOfArguments(arguments));
    return {};
}

HOWDAH_METHOD(ReflectionClassConstant, getValue, "tentative (): mixed") {
    return retain(valueOf(ownConstant(arguments)));
}

HOWDAH_METHOD(ReflectionClassConstant, isEnumCase, "(): bool") {
    return ownConstant(arguments).declaration->isCase;
}

HOWDAH_METHOD(ReflectionClassConstant, isDeprecated, "(): bool") {
    return findAttribute(ownConstant(arguments).declaration->attributes, "Deprecated") != nullptr;
}

HOWDAH_METHOD(ReflectionClassConstant, hasType, "(): bool") {
    return ownConstant(arguments).declaration->type.isDeclared();
}

HOWDAH_METHOD(ReflectionClassConstant, getType, "(): ?ReflectionType") {
    return reflectType(ownConstant(arguments).declaration->type, ownConstant(arguments).owner);
}

HOWDAH_METHOD_ALIAS(ReflectionClassConstant, __toString, ReflectionClass, __toString)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, getName, ReflectionClass, getName)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, getDocComment, ReflectionClass, getDocComment)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, getAttributes, ReflectionClass, getAttributes)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, getDeclaringClass, ReflectionMethod, getDeclaringClass)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, getModifiers, ReflectionMethod, getModifiers)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, isPublic, ReflectionMethod, isPublic)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, isPrivate, ReflectionMethod, isPrivate)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, isProtected, ReflectionMethod, isProtected)
HOWDAH_METHOD_ALIAS(ReflectionClassConstant, isFinal, ReflectionMethod, isFinal)

HOWDAH_CLASS(ReflectionEnumUnitCase,
             "class ReflectionEnumUnitCase extends ReflectionClassConstant {}")

HOWDAH_METHOD(ReflectionEnumUnitCase, __construct, "(object|string $class, string $constant)") {
    fillReflection(arguments.self(), caseOfArguments(arguments));
    return {};
}

HOWDAH_METHOD(ReflectionEnumUnitCase, getEnum, "(): ReflectionEnum") {
    return reflectClass(ownConstant(arguments).owner);
}

HOWDAH_CLASS(ReflectionEnumBackedCase,
             "class ReflectionEnumBackedCase extends ReflectionEnumUnitCase {}")

HOWDAH_METHOD(ReflectionEnumBackedCase, __construct, "(object|string $class, string $constant)") {
    const Reflected state = caseOfArguments(arguments);
    if (!isBackedEnum(state.type)) {
        throwReflection("Enum case ", state.type->name, "::", arguments.text(1),
                        " is not a backed case");
    }
    fillReflection(arguments.self(), state);
    return {};
}

HOWDAH_METHOD(ReflectionEnumBackedCase, getBackingValue, "(): int|string") {
    return retain(enumCaseValue(valueOf(ownConstant(arguments)).object));
}

HOWDAH_CLASS(ReflectionEnum, "class ReflectionEnum extends ReflectionClass {}")

HOWDAH_METHOD(ReflectionEnum, __construct, "(object|string $objectOrClass)") {
    Class* type = classToReflect(arguments[0]);
    if (!type->isEnum()) {
        throwReflection("Class \"", type->displayName(), "\" is not an enum");
    }
    fillReflection(arguments.self(), {.type = type});
    return {};
}

HOWDAH_METHOD(ReflectionEnum, getCases, "(): array") {
    Array* cases = newList();
    for (ClassConstant* constant : reflected(arguments).type->constants) {
        if (constant->declaration->isCase) {
            arrayAppend(cases, reflectCase(constant));
        }
    }
    return cases;
}

HOWDAH_METHOD(ReflectionEnum, getCase, "(string $name): ReflectionEnumUnitCase") {
    const Class* type = reflected(arguments).type;
    ClassConstant* constant = type->constants.find(arguments.text(0));
    if (constant == nullptr || !constant->declaration->isCase) {
        throwReflection(constant == nullptr ? "Case " : "", type->name, "::", arguments.text(0),
                        constant == nullptr ? " does not exist" : " is not a case");
    }
    return reflectCase(constant);
}

HOWDAH_METHOD(ReflectionEnum, hasCase, "(string $name): bool") {
    const ClassConstant* constant = reflected(arguments).type->constants.find(arguments.text(0));
    return constant != nullptr && constant->declaration->isCase;
}

HOWDAH_METHOD(ReflectionEnum, isBacked, "(): bool") {
    return isBackedEnum(reflected(arguments).type);
}

HOWDAH_METHOD(ReflectionEnum, getBackingType, "(): ?ReflectionNamedType") {
    return reflectType(reflected(arguments).type->declaration->backingType, nullptr);
}

} // namespace howdah::runtime
