// The classes behind PHP's built-in attributes.
#include "runtime/core/arrays/array.h"
#include "runtime/core/objects/properties.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

/// Sets the property that is named after each parameter, as a promoting constructor would.
Result promoteArguments(Arguments arguments) {
    const abi::Function* constructor = arguments.frame()->function;
    for (uint32_t position = 0; position < constructor->parameterCount; ++position) {
        String* name = internString(constructor->declaration->parameters[position].name);
        writeProperty(arguments.self(), name, arguments[position], constructor->scope);
    }
    return {};
}

void refuseDynamicProperties(Class& type) {
    type.native.refusesDynamicProperties = true;
}

} // namespace

HOWDAH_CLASS(Attribute, R"(final class Attribute {
    const int TARGET_CLASS = 1; const int TARGET_FUNCTION = 2; const int TARGET_METHOD = 4;
    const int TARGET_PROPERTY = 8; const int TARGET_CLASS_CONSTANT = 16;
    const int TARGET_PARAMETER = 32; const int TARGET_CONSTANT = 64; const int TARGET_ALL = 127;
    const int IS_REPEATABLE = 128;
    public int $flags;
})")

HOWDAH_METHOD(Attribute, __construct, "(int $flags = Attribute::TARGET_ALL)") {
    return promoteArguments(arguments);
}

HOWDAH_CLASS(ReturnTypeWillChange, "final class ReturnTypeWillChange {}")

HOWDAH_METHOD(ReturnTypeWillChange, __construct, "()") {
    return {};
}

HOWDAH_CLASS(AllowDynamicProperties, "final class AllowDynamicProperties {}")
HOWDAH_METHOD_ALIAS(AllowDynamicProperties, __construct, ReturnTypeWillChange, __construct)

HOWDAH_CLASS(DelayedTargetValidation, "final class DelayedTargetValidation {}")

HOWDAH_NATIVE_CLASS(Override, "final class Override {}") {
    refuseDynamicProperties(type);
}
HOWDAH_METHOD_ALIAS(Override, __construct, ReturnTypeWillChange, __construct)

HOWDAH_NATIVE_CLASS(SensitiveParameter, "final class SensitiveParameter {}") {
    refuseDynamicProperties(type);
}
HOWDAH_METHOD_ALIAS(SensitiveParameter, __construct, ReturnTypeWillChange, __construct)

HOWDAH_NATIVE_CLASS(SensitiveParameterValue,
                    "final class SensitiveParameterValue { private readonly mixed $value; }") {
    refuseDynamicProperties(type);
    type.native.isSerializable = false;
    type.native.properties = [](Object*, PropertyPurpose) {
        return emptyArray();
    };
}

HOWDAH_METHOD(SensitiveParameterValue, __construct, "(mixed $value)") {
    return promoteArguments(arguments);
}

HOWDAH_METHOD(SensitiveParameterValue, getValue, "(): mixed") {
    return readProperty(arguments.self(), internString("value"), arguments.self()->type);
}

HOWDAH_METHOD(SensitiveParameterValue, __debugInfo, "(): array") {
    return emptyArray();
}

HOWDAH_NATIVE_CLASS(Deprecated, R"(final class Deprecated {
    public readonly ?string $message; public readonly ?string $since;
})") {
    refuseDynamicProperties(type);
}

HOWDAH_METHOD(Deprecated, __construct, "(?string $message = null, ?string $since = null)") {
    return promoteArguments(arguments);
}

HOWDAH_NATIVE_CLASS(NoDiscard, "final class NoDiscard { public readonly ?string $message; }") {
    refuseDynamicProperties(type);
}

HOWDAH_METHOD(NoDiscard, __construct, "(?string $message = null)") {
    return promoteArguments(arguments);
}

} // namespace howdah::runtime
