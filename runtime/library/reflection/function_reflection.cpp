// ReflectionFunction, ReflectionMethod and their parent.
#include "runtime/core/calls/closure.h"
#include "runtime/core/objects/names.h"
#include "runtime/library/classes/static_variables.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

namespace modifier = abi::modifier;

abi::Function* ownFunction(Arguments arguments) {
    return reflected(arguments).function;
}

bool hasFunctionFlag(Arguments arguments, uint32_t flag) {
    return (ownFunction(arguments)->flags & flag) != 0;
}

abi::Callee ownCallee(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    return state.subject ? calleeOf(state.subject.get()) : abi::Callee{state.function, 0};
}

Value reflectReturnType(Arguments arguments, bool isTentative) {
    const abi::Function* function = ownFunction(arguments);
    return hasModifier(function, modifier::tentativeReturn) == isTentative
               ? reflectType(function->declaration->returnType, function->scope)
               : nullValue();
}

Result reflectClassOrNull(Class* type) {
    return type != nullptr ? Result(reflectClass(type)) : Result();
}

/// The method on the object that is the first argument.
abi::Callee methodOnArgument(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    abi::Function* method = state.function;
    if (state.subject) {
        return calleeOf(state.subject.get());
    }
    if (hasModifier(method, modifier::isAbstract)) {
        throwReflection("Trying to invoke abstract method ", qualifiedName(method), "()");
    }
    if (hasModifier(method, modifier::isStatic)) {
        return {method, selfOf(state.type != nullptr ? state.type : method->scope)};
    }
    if (arguments.isNull(0)) {
        throwReflection("Trying to invoke non static method ", qualifiedName(method),
                        "() without an object");
    }
    if (!instanceOf(arguments.object(0), method->scope)) {
        throwReflection("Given object is not an instance of the class this method was declared in");
    }
    return {method, selfOf(arguments.object(0))};
}

/// From `Class::method`, the first argument.
Reflected methodOfName(Arguments arguments) {
    const std::string_view name = arguments.text(0);
    const size_t colons = name.find("::");
    if (colons == std::string_view::npos) {
        arguments.fail("ReflectionException", 0, {"must be a valid method name"});
    }
    Class* type = classToReflect(adopt(newString(name.substr(0, colons))).value());
    return {.type = type, .function = requireReflectedMethod(type, name.substr(colons + 2))};
}

} // namespace

HOWDAH_NATIVE_CLASS(ReflectionFunctionAbstract, R"(abstract class ReflectionFunctionAbstract
    implements Reflector { public string $name; })") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, isClosure, "tentative (): bool") {
    return static_cast<bool>(reflected(arguments).subject);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, isDeprecated, "tentative (): bool") {
    return hasFunctionFlag(arguments, function_flag::deprecated);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, isVariadic, "tentative (): bool") {
    return hasFunctionFlag(arguments, function_flag::variadic);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getClosureThis, "tentative (): ?object") {
    return share(thisOf(ownCallee(arguments).self));
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getClosureScopeClass, "tentative (): ?ReflectionClass") {
    return reflectClassOrNull(reflected(arguments).subject ? ownFunction(arguments)->scope
                                                           : nullptr);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getClosureCalledClass, "tentative (): ?ReflectionClass") {
    return reflectClassOrNull(calledClassOf(ownCallee(arguments).self));
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getClosureUsedVariables, "(): array") {
    return describeVariables(ownFunction(arguments),
                             ownFunction(arguments)->declaration->captureCount);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getStaticVariables, "tentative (): array") {
    return describeVariables(ownFunction(arguments),
                             ownFunction(arguments)->declaration->statics.size());
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getNumberOfParameters, "tentative (): int") {
    return ownFunction(arguments)->declaration->parameters.size();
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getNumberOfRequiredParameters, "tentative (): int") {
    return infoOf(ownFunction(arguments)).requiredCount;
}

HOWDAH_METHOD(ReflectionFunctionAbstract, hasReturnType, "tentative (): bool") {
    return !isNull(adopt(reflectReturnType(arguments, false)).get());
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getReturnType, "tentative (): ?ReflectionType") {
    return reflectReturnType(arguments, false);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, hasTentativeReturnType, "(): bool") {
    return hasModifier(ownFunction(arguments), modifier::tentativeReturn);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getTentativeReturnType, "(): ?ReflectionType") {
    return reflectReturnType(arguments, true);
}

HOWDAH_METHOD(ReflectionFunctionAbstract, getParameters, "tentative (): array") {
    Reflected state = reflected(arguments);
    Array* parameters = newList();
    for (; state.position < state.function->declaration->parameters.size(); ++state.position) {
        arrayAppend(parameters, objectValue(newReflection("ReflectionParameter", state)));
    }
    return parameters;
}

HOWDAH_CLASS(ReflectionFunction, "class ReflectionFunction extends ReflectionFunctionAbstract {}")

HOWDAH_METHOD(ReflectionFunction, __construct, "(Closure|string $function)") {
    if (arguments.is(0, Tag::Object)) {
        Object* closure = arguments.object(0);
        fillReflection(arguments.self(),
                       {.function = calleeOf(closure).function, .subject = share(closure)});
    } else if (abi::Function* function = findFunction(arguments.text(0))) {
        fillReflection(arguments.self(), {.function = function});
    } else {
        throwReflection("Function ", arguments.text(0), "() does not exist");
    }
    return {};
}

HOWDAH_METHOD(ReflectionFunction, getClosure, "tentative (): Closure") {
    const ObjectHandle& closure = reflected(arguments).subject;
    return closure ? retain(closure.get()) : closureFromCallee(ownCallee(arguments));
}

HOWDAH_METHOD(ReflectionFunction, isAnonymous, "(): bool") {
    return reflected(arguments).subject && !hasFunctionFlag(arguments, function_flag::fromCallable);
}

HOWDAH_METHOD(ReflectionFunction, invoke,
              "#[TakesNamedArguments] tentative (mixed ...$args): mixed") {
    return callWithArray(ownCallee(arguments), arguments.rest(),
                         namedArgumentsOf(arguments.frame()));
}

HOWDAH_METHOD(ReflectionFunction, invokeArgs, "tentative (array $args = []): mixed") {
    return callWithArray(ownCallee(arguments), {}, arguments.array(0));
}

HOWDAH_CLASS(ReflectionMethod, R"(class ReflectionMethod extends ReflectionFunctionAbstract {
    const int IS_STATIC = 16; const int IS_PUBLIC = 1; const int IS_PROTECTED = 2;
    const int IS_PRIVATE = 4; const int IS_ABSTRACT = 64; const int IS_FINAL = 32;
    public string $class; })")

HOWDAH_METHOD(ReflectionMethod, __construct,
              "(object|string $objectOrMethod, ?string $method = null)") {
    if (!arguments.isNull(1)) {
        Class* type = classToReflect(arguments[0]);
        fillReflection(arguments.self(),
                       {.type = type, .function = requireReflectedMethod(type, arguments.text(1))});
    } else if (arguments.is(0, Tag::String)) {
        deprecate("Calling ReflectionMethod::__construct() with 1 argument is deprecated, use "
                  "ReflectionMethod::createFromMethodName() instead");
        fillReflection(arguments.self(), methodOfName(arguments));
    } else {
        arguments.failValue(1, "cannot be null when argument #1 ($objectOrMethod) is an object");
    }
    return {};
}

HOWDAH_METHOD(ReflectionMethod, createFromMethodName, "static (string $method): static") {
    ObjectHandle object = adopt(newObject(arguments.calledClass()));
    fillReflection(object.get(), methodOfName(arguments));
    return object;
}

HOWDAH_METHOD(ReflectionMethod, invoke, R"(#[TakesNamedArguments]
    tentative (?object $object = null, mixed ...$args): mixed)") {
    return callWithArray(methodOnArgument(arguments), arguments.rest(),
                         namedArgumentsOf(arguments.frame()));
}

HOWDAH_METHOD(ReflectionMethod, getPrototype, "tentative (): ReflectionMethod") {
    abi::Function* prototype = infoOf(ownFunction(arguments)).prototype;
    if (prototype == nullptr) {
        throwReflection("Method ", qualifiedName(ownFunction(arguments)),
                        " does not have a prototype");
    }
    return reflectFunction(prototype, prototype->scope);
}

HOWDAH_METHOD(ReflectionMethod, setAccessible, R"(#[Deprecated(since: "8.5",
    message: "as it has no effect since PHP 8.1")] tentative (bool $accessible): void)") {
    return {};
}

HOWDAH_METHOD(ReflectionMethod, invokeArgs,
              "tentative (?object $object = null, array $args = []): mixed") {
    return callWithArray(methodOnArgument(arguments), {}, arguments.array(1));
}

HOWDAH_METHOD(ReflectionMethod, getClosure, "tentative (?object $object = null): Closure") {
    return closureFromCallee(methodOnArgument(arguments));
}

HOWDAH_METHOD(ReflectionMethod, hasPrototype, "(): bool") {
    return infoOf(ownFunction(arguments)).prototype != nullptr;
}

HOWDAH_METHOD(ReflectionMethod, isConstructor, "tentative (): bool") {
    return sameName(view(infoOf(ownFunction(arguments)).name), "__construct");
}

HOWDAH_METHOD(ReflectionMethod, isDestructor, "tentative (): bool") {
    return sameName(view(infoOf(ownFunction(arguments)).name), "__destruct");
}

HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, __toString, ReflectionClass, __toString)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getName, ReflectionClass, getName)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getShortName, ReflectionClass, getShortName)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getNamespaceName, ReflectionClass, getNamespaceName)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, inNamespace, ReflectionClass, inNamespace)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, isInternal, ReflectionClass, isInternal)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, isUserDefined, ReflectionClass, isUserDefined)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getFileName, ReflectionClass, getFileName)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getStartLine, ReflectionClass, getStartLine)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getEndLine, ReflectionClass, getEndLine)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getDocComment, ReflectionClass, getDocComment)
HOWDAH_METHOD_ALIAS(ReflectionFunctionAbstract, getAttributes, ReflectionClass, getAttributes)

} // namespace howdah::runtime
