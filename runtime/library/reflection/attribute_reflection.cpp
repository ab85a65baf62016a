// `getAttributes` and ReflectionAttribute.
#include "runtime/abi/reflected_details.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/objects/names.h"
#include "runtime/library/reflection/reflected.h"
#include "runtime/library/strings/pieces.h"

namespace howdah::runtime {
namespace {

constexpr int64_t matchesSubclasses = 2;
constexpr int64_t allTargets = 127;
constexpr int64_t isRepeatable = 128;
/// In the order of the bits of Attribute::TARGET_*.
constexpr std::array<std::string_view, 7> targetNames = {
    "class", "function", "method", "property", "class constant", "parameter", "constant"};

std::string_view classOfAttribute(const abi::Attribute& attribute) {
    return std::string_view(attribute.name).substr(abi::reflected::attributePrefix.size());
}

/// The state for an attribute of the reflected declaration, apart from which one it is.
Reflected placeOfAttributes(const Object* object, const Reflected& state) {
    if (state.function != nullptr) {
        const bool isMethod =
            state.function->declaration->kind == abi::FunctionDeclaration::Kind::Method;
        const int64_t target = isMethod ? 4 : 2;
        return {.type = state.function->scope,
                .target = instanceOf(object, "ReflectionParameter") ? 32 : target};
    }
    if (state.constant != nullptr) {
        return {.type = state.constant->owner, .target = 16};
    }
    return {.type = state.property != nullptr ? state.property->owner : state.type,
            .target = state.property != nullptr ? 8 : 1};
}

bool isWantedAttribute(Arguments arguments, std::string_view name) {
    if (arguments.isNull(0) || arguments.integer(1) != matchesSubclasses) {
        return arguments.isNull(0) || sameName(name, withoutLeadingBackslash(arguments.text(0)));
    }
    const Class* base = requireClass(arguments.text(0));
    const Class* type = findClass(name);
    return type != nullptr && isSubclassOf(type, base);
}

ArrayHandle argumentsOfAttribute(const Reflected& state) {
    ArrayHandle values = adopt(newList());
    for (const auto& [name, written] : state.attribute->arguments) {
        const Value value = evaluateConstant(written, state.type);
        if (name.empty()) {
            arrayAppend(values.get(), value);
        } else {
            arraySet(values.get(), name, value);
        }
    }
    return values;
}

int64_t flagsOfAttributeClass(Class* type) {
    const abi::Attribute* mark = findAttribute(type->declaration->attributes, "Attribute");
    if (mark == nullptr && !type->isBuiltin) {
        throwError("Attempting to use non-attribute class \"", type->name, "\" as attribute");
    }
    return mark == nullptr || mark->arguments.empty()
               ? allTargets
               : toInt(adopt(evaluateConstant(mark->arguments.front().value, type)).get());
}

std::string describeTargets(int64_t targets) {
    std::string text;
    for (size_t bit = 0; bit < targetNames.size(); ++bit) {
        if ((targets >> bit & 1) != 0) {
            text += joined(text.empty() ? "" : ", ", targetNames.at(bit));
        }
    }
    return text;
}

} // namespace

HOWDAH_METHOD(ReflectionClass, getAttributes, "(?string $name = null, int $flags = 0): array") {
    if ((arguments.integer(1) & ~matchesSubclasses) != 0) {
        arguments.failValue(1, "must be a valid attribute filter flag");
    }
    const auto& attributes = attributesOf(arguments.self(), reflected(arguments));
    Reflected state = placeOfAttributes(arguments.self(), reflected(arguments));
    ArrayHandle found = adopt(newList());
    for (const abi::Attribute& attribute : attributes) {
        if (attribute.name.starts_with(abi::reflected::attributePrefix) &&
            isWantedAttribute(arguments, classOfAttribute(attribute))) {
            state.attribute = &attribute;
            state.isRepeated =
                std::ranges::count(attributes, attribute.name, &abi::Attribute::name) > 1;
            state.text = classOfAttribute(attribute);
            arrayAppend(found.get(), objectValue(newReflection("ReflectionAttribute", state)));
        }
    }
    return found;
}

HOWDAH_NATIVE_CLASS(ReflectionAttribute, R"(class ReflectionAttribute implements Reflector {
    const int IS_INSTANCEOF = 2; public string $name; })") {
    setUpReflection(type);
    type.native.instantiationError = "Cannot directly instantiate ReflectionAttribute";
}

HOWDAH_METHOD(ReflectionAttribute, getTarget, "(): int") {
    return reflected(arguments).target;
}

HOWDAH_METHOD(ReflectionAttribute, isRepeated, "(): bool") {
    return reflected(arguments).isRepeated;
}

HOWDAH_METHOD(ReflectionAttribute, getArguments, "(): array") {
    return argumentsOfAttribute(reflected(arguments));
}

HOWDAH_METHOD(ReflectionAttribute, newInstance, "(): object") {
    const Reflected& state = reflected(arguments);
    Class* type = findClass(state.text);
    if (type == nullptr) {
        throwError("Attribute class \"", state.text, "\" not found");
    }
    const int64_t flags = flagsOfAttributeClass(type);
    if ((flags & state.target) == 0) {
        throwError("Attribute \"", state.text, "\" cannot target ", describeTargets(state.target),
                   " (allowed targets: ", describeTargets(flags), ')');
    }
    if (state.isRepeated && (flags & isRepeatable) == 0) {
        throwError("Attribute \"", state.text, "\" must not be repeated");
    }
    return instantiate(type, {}, argumentsOfAttribute(state).get());
}

HOWDAH_METHOD_ALIAS(ReflectionAttribute, __toString, ReflectionClass, __toString)
HOWDAH_METHOD_ALIAS(ReflectionAttribute, getName, ReflectionClass, getName)

} // namespace howdah::runtime
