// What Reflection's classes share, and the methods that several of them have.
#include "runtime/library/reflection/reflected.h"

#include "runtime/abi/reflected_details.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/process/program.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

std::string_view reflectedName(const Object* object, const Reflected& state) {
    if (instanceOf(object, "ReflectionParameter")) {
        return state.function->declaration->parameters[state.position].name;
    }
    if (state.function != nullptr) {
        return view(infoOf(state.function).name);
    }
    if (state.constant != nullptr) {
        return view(state.constant->name);
    }
    const bool hasText = state.attribute != nullptr || instanceOf(object, "ReflectionProperty");
    return hasText ? std::string_view(state.text) : view(state.type->name);
}

Class* declaringClass(const Reflected& state) {
    if (state.function != nullptr) {
        return state.function->scope;
    }
    if (state.constant != nullptr) {
        return state.constant->owner;
    }
    return state.property != nullptr ? state.property->owner : state.type;
}

std::string_view ownName(Arguments arguments) {
    return reflectedName(arguments.self(), reflected(arguments));
}

bool isInternal(Arguments arguments) {
    const Reflected& state = reflected(arguments);
    return state.function != nullptr ? isBuiltin(state.function) : state.type->isBuiltin;
}

Result detailOrFalse(Arguments arguments, std::string_view name) {
    const Value detail =
        reflectedDetail(attributesOf(arguments.self(), reflected(arguments)), name);
    return detail.tag != Tag::Undefined ? detail : boolValue(false);
}

} // namespace

void setUpReflection(Class& type) {
    useNativeState<Reflected>(type.native);
    type.native.isCloneable = type.native.isSerializable = false;
}

const Reflected& reflected(Arguments arguments) {
    const auto& state = nativeState<Reflected>(arguments.self());
    if (!state.isConstructed) {
        throwError("Internal error: Failed to retrieve the reflection object");
    }
    return state;
}

void fillReflection(Object* object, Reflected state) {
    state.isConstructed = true;
    const auto builtinSlot = [object](std::string_view name) {
        const Class* base = object->type;
        while (!base->isBuiltin) {
            base = base->parent;
        }
        const Property* property = base->properties.find(name);
        return property != nullptr ? dereference(&slotsOf(object)[property->slot]) : nullptr;
    };
    if (Value* name = builtinSlot("name")) {
        replace(*name, newStringValue(reflectedName(object, state)));
    }
    if (Value* owner = builtinSlot("class")) {
        replace(*owner, stringValue(declaringClass(state)->name));
    }
    nativeState<Reflected>(object) = std::move(state);
}

Object* newReflection(std::string_view className, Reflected state) {
    Object* object = newObject(builtinClass(className));
    fillReflection(object, std::move(state));
    return object;
}

Object* reflectClass(Class* type) {
    return newReflection(type->isEnum() ? "ReflectionEnum" : "ReflectionClass", {.type = type});
}

Object* reflectFunction(abi::Function* function, Class* through, ObjectHandle closure) {
    const bool isMethod = function->scope != nullptr;
    return newReflection(isMethod ? "ReflectionMethod" : "ReflectionFunction",
                         {.type = through, .function = function, .subject = std::move(closure)});
}

Class* classToReflect(Value objectOrName) {
    if (objectOrName.tag == Tag::Object) {
        return objectOrName.object->type;
    }
    Class* type = findClass(view(objectOrName.string));
    if (type == nullptr) {
        const bool hasCode = runningBuiltin().functionName() == "ReflectionClass::__construct";
        throwObject(newThrowable("ReflectionException",
                                 joined("Class \"", objectOrName.string, "\" does not exist"),
                                 hasCode ? -1 : 0));
    }
    return type;
}

Value reflectedDetail(const std::vector<abi::Attribute>& attributes, std::string_view name,
                      Class* scope) {
    const abi::Attribute* detail = findAttribute(attributes, name);
    return detail != nullptr ? evaluateConstant(detail->arguments.front().value, scope)
                             : undefinedValue();
}

const std::vector<abi::Attribute>& attributesOf(const Object* object, const Reflected& state) {
    static const auto* const none = new std::vector<abi::Attribute>;
    if (instanceOf(object, "ReflectionParameter")) {
        return state.function->declaration->parameters[state.position].attributes;
    }
    if (state.function != nullptr) {
        return state.function->declaration->attributes;
    }
    if (state.constant != nullptr) {
        return state.constant->declaration->attributes;
    }
    if (instanceOf(object, "ReflectionProperty")) {
        return state.property != nullptr ? state.property->declaration->attributes : *none;
    }
    return state.type->declaration->attributes;
}

HOWDAH_CLASS(ReflectionException, "class ReflectionException extends Exception {}")
HOWDAH_CLASS(Reflector, "interface Reflector extends Stringable {}")

// The other classes have these as aliases.

HOWDAH_METHOD(ReflectionClass, __toString, "(): string") {
    throwError("Howdah does not support ", arguments.functionName(), "()");
}

HOWDAH_METHOD(ReflectionClass, getName, "tentative (): string") {
    return ownName(arguments);
}

HOWDAH_METHOD(ReflectionClass, getShortName, "tentative (): string") {
    const std::string_view name = ownName(arguments);
    return name.starts_with('{') ? name : name.substr(name.rfind('\\') + 1);
}

HOWDAH_METHOD(ReflectionClass, getNamespaceName, "tentative (): string") {
    const std::string_view name = ownName(arguments);
    const size_t end = name.rfind('\\');
    return name.substr(0, end != notFound && !name.starts_with('{') ? end : 0);
}

HOWDAH_METHOD(ReflectionClass, inNamespace, "tentative (): bool") {
    return ownName(arguments).find('\\') != notFound && !ownName(arguments).starts_with('{');
}

HOWDAH_METHOD(ReflectionClass, isInternal, "tentative (): bool") {
    return isInternal(arguments);
}

HOWDAH_METHOD(ReflectionClass, isUserDefined, "tentative (): bool") {
    return !isInternal(arguments);
}

HOWDAH_METHOD(ReflectionClass, getFileName, "tentative (): string|false") {
    const Reflected& state = reflected(arguments);
    if (isInternal(arguments)) {
        return false;
    }
    return filePath(state.function != nullptr ? state.function->declaration->file
                                              : state.type->declaration->file);
}

HOWDAH_METHOD(ReflectionClass, getStartLine, "tentative (): int|false") {
    const Reflected& state = reflected(arguments);
    if (isInternal(arguments)) {
        return false;
    }
    return state.function != nullptr ? state.function->declaration->line
                                     : state.type->declaration->line;
}

HOWDAH_METHOD(ReflectionClass, getEndLine, "tentative (): int|false") {
    return detailOrFalse(arguments, abi::reflected::endLine);
}

HOWDAH_METHOD(ReflectionClass, getDocComment, "tentative (): string|false") {
    return detailOrFalse(arguments, abi::reflected::comment);
}

HOWDAH_METHOD(ReflectionMethod, getDeclaringClass, "tentative (): ReflectionClass") {
    return reflectClass(declaringClass(reflected(arguments)));
}

} // namespace howdah::runtime
