// ReflectionParameter.
#include "runtime/abi/reflected_details.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

using ConstantKind = abi::Constant::Kind;

const abi::ParameterDeclaration& ownParameter(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    return state.function->declaration->parameters[state.position];
}

const abi::Constant& requireDefault(Arguments arguments) {
    const abi::Constant& value = ownParameter(arguments).defaultValue;
    if (value.kind == ConstantKind::Undefined) {
        throwReflection("Internal error: Failed to retrieve the default value");
    }
    return value;
}

/// Empty unless the default is a constant and nothing more.
std::string_view defaultConstantName(Arguments arguments) {
    const abi::Constant& value = requireDefault(arguments);
    const bool isNamed = value.kind == ConstantKind::Named ||
                         (value.kind == ConstantKind::Computed && !value.text.starts_with('<'));
    const bool isLiteral = sameName(value.text, "null") || sameName(value.text, "true") ||
                           sameName(value.text, "false") || value.text.ends_with("::class");
    return isNamed && !isLiteral ? std::string_view(value.text) : "";
}

Reflected functionOfParameter(Arguments arguments) {
    const Callable callable(arguments[0]);
    Object* holder = callable.holder();
    return {.function = callable.callee().function,
            .subject = share(holder != nullptr && isClosure(holder) ? holder : nullptr)};
}

Reflected methodOfParameter(const Array* pair) {
    const Value* owner = arrayFind(pair, 0);
    const Value* name = arrayFind(pair, 1);
    if (owner == nullptr || (owner->tag != Tag::Object && owner->tag != Tag::String) ||
        name == nullptr || name->tag != Tag::String) {
        throwReflection("Expected array($object, $method) or array($classname, $method)");
    }
    Class* type = classToReflect(*owner);
    return {.type = type, .function = requireReflectedMethod(type, view(name->string))};
}

} // namespace

HOWDAH_NATIVE_CLASS(ReflectionParameter,
                    "class ReflectionParameter implements Reflector { public string $name; }") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionParameter, __construct, "($function, int|string $param)") {
    Reflected state = arguments.is(0, Tag::Array) ? methodOfParameter(arguments.array(0))
                                                  : functionOfParameter(arguments);
    const bool isNamed = arguments.is(1, Tag::String);
    for (const auto& parameter : state.function->declaration->parameters) {
        if (isNamed ? parameter.name == arguments.text(1)
                    : state.position == arguments.integer(1)) {
            fillReflection(arguments.self(), state);
            return {};
        }
        ++state.position;
    }
    throwReflection("The parameter specified by its ", isNamed ? "name" : "offset",
                    " could not be found");
}

HOWDAH_METHOD(ReflectionParameter, getDefaultValue, "tentative (): mixed") {
    const abi::Constant& written = requireDefault(arguments);
    Class* scope = reflected(arguments).function->scope;
    if (written.kind != ConstantKind::Computed) {
        return evaluateConstant(written, scope);
    }
    const Value value =
        reflectedDetail(ownParameter(arguments).attributes, abi::reflected::defaultValue, scope);
    if (value.tag == Tag::Undefined) {
        throwError("Howdah keeps computed defaults only in a program that names getDefaultValue");
    }
    return value;
}

HOWDAH_METHOD(ReflectionParameter, getDefaultValueConstantName, "tentative (): ?string") {
    const std::string_view name = defaultConstantName(arguments);
    return name.empty() ? Result() : Result(name);
}

HOWDAH_METHOD(ReflectionParameter, getDeclaringFunction,
              "tentative (): ReflectionFunctionAbstract") {
    const Reflected& state = reflected(arguments);
    return reflectFunction(state.function, state.type, state.subject);
}

HOWDAH_METHOD(ReflectionParameter, getDeclaringClass, "tentative (): ?ReflectionClass") {
    Class* scope = reflected(arguments).function->scope;
    return scope != nullptr ? Result(reflectClass(scope)) : Result();
}

HOWDAH_METHOD(ReflectionParameter, isPromoted, "(): bool") {
    const abi::Function* function = reflected(arguments).function;
    const Property* property =
        sameName(function->declaration->name, "__construct") && function->scope
            ? function->scope->properties.find(ownParameter(arguments).name)
            : nullptr;
    return property != nullptr && property->owner == function->scope &&
           property->has(abi::modifier::isPromoted);
}

HOWDAH_METHOD(ReflectionParameter, getPosition, "tentative (): int") {
    return reflected(arguments).position;
}

HOWDAH_METHOD(ReflectionParameter, hasType, "tentative (): bool") {
    return ownParameter(arguments).type.isDeclared();
}

HOWDAH_METHOD(ReflectionParameter, getType, "tentative (): ?ReflectionType") {
    return reflectType(ownParameter(arguments).type, reflected(arguments).function->scope);
}

HOWDAH_METHOD(ReflectionParameter, allowsNull, "tentative (): bool") {
    return (acceptedTags(ownParameter(arguments).type) & abi::bit(Tag::Null)) != 0;
}

HOWDAH_METHOD(ReflectionParameter, isOptional, "tentative (): bool") {
    return reflected(arguments).position >= infoOf(reflected(arguments).function).requiredCount;
}

HOWDAH_METHOD(ReflectionParameter, isVariadic, "tentative (): bool") {
    return ownParameter(arguments).isVariadic;
}

HOWDAH_METHOD(ReflectionParameter, isPassedByReference, "tentative (): bool") {
    return ownParameter(arguments).byReference || ownParameter(arguments).prefersReference;
}

HOWDAH_METHOD(ReflectionParameter, canBePassedByValue, "tentative (): bool") {
    return !ownParameter(arguments).byReference || ownParameter(arguments).prefersReference;
}

HOWDAH_METHOD(ReflectionParameter, isDefaultValueAvailable, "tentative (): bool") {
    return ownParameter(arguments).defaultValue.kind != ConstantKind::Undefined;
}

HOWDAH_METHOD(ReflectionParameter, isDefaultValueConstant, "tentative (): bool") {
    return !defaultConstantName(arguments).empty();
}

HOWDAH_METHOD_ALIAS(ReflectionParameter, __toString, ReflectionClass, __toString)
HOWDAH_METHOD_ALIAS(ReflectionParameter, getName, ReflectionClass, getName)
HOWDAH_METHOD_ALIAS(ReflectionParameter, getAttributes, ReflectionClass, getAttributes)

} // namespace howdah::runtime
