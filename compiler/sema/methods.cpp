// The rules for methods' modifiers and for the signatures of the magic ones.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::sema {
namespace {

struct MagicType {
    uint32_t builtins = 0; // None allows any type.
    std::string_view display;
};

struct MagicMethod {
    std::string_view name;
    std::optional<size_t> parameterCount;
    MagicType result;
    std::array<MagicType, 2> parameters;
};

const MagicMethod* findMagicMethod(std::string_view lowerCaseName) {
    static constexpr MagicType any;
    static constexpr MagicType nothing{BuiltinTypes::voidResult, "void"};
    static constexpr MagicType string{BuiltinTypes::string, "string"};
    static constexpr MagicType array{BuiltinTypes::array, "array"};
    static constexpr auto table = std::to_array<MagicMethod>({
        {"__construct", std::nullopt, any},
        {"__destruct", 0, any},
        {"__clone", 0, nothing},
        {"__get", 1, any, {string}},
        {"__set", 2, nothing, {string}},
        {"__unset", 1, nothing, {string}},
        {"__isset", 1, {BuiltinTypes::boolean, "bool"}, {string}},
        {"__call", 2, any, {string, array}},
        {"__callstatic", 2, any, {string, array}},
        {"__tostring", 0, string},
        {"__debuginfo", 0, {BuiltinTypes::array | BuiltinTypes::null, "?array"}},
        {"__serialize", 0, array},
        {"__unserialize", 1, nothing, {array}},
        {"__set_state", 1, {BuiltinTypes::object | BuiltinTypes::staticClass, "object"}, {array}},
        {"__invoke", std::nullopt, any},
        {"__sleep", 0, array},
        {"__wakeup", 0, nothing},
    });
    const auto found = std::ranges::find(table, lowerCaseName, &MagicMethod::name);
    return found == table.end() ? nullptr : &*found;
}

// `name` is "Class::method", here and below. A variadic parameter is not counted.
void checkMagicParameterCount(Context& context, const Function& method, const std::string& name,
                              size_t expected) {
    const std::vector<Parameter*>& parameters = method.parameters;
    if (static_cast<size_t>(std::ranges::count(parameters, false, &Parameter::variadic)) ==
        expected) {
        if (std::any_of(parameters.begin(), parameters.begin() + static_cast<ptrdiff_t>(expected),
                        [](const Parameter* parameter) { return parameter->byReference; })) {
            context.error(method, "Method {}() cannot take arguments by reference", name);
        }
    } else if (expected == 0) {
        context.error(method, "Method {}() cannot take arguments", name);
    } else {
        context.error(method, "Method {}() must take exactly {} argument{}", name, expected,
                      expected == 1 ? "" : "s");
    }
}

void checkMagicTypes(Context& context, const Function& method, const std::string& name,
                     const MagicMethod& magic) {
    for (size_t index = 0; index < std::min(method.parameters.size(), magic.parameters.size());
         ++index) {
        const Parameter& parameter = *method.parameters[index];
        const MagicType& expected = magic.parameters[index];
        if (expected.builtins != 0 && parameter.type != nullptr &&
            (parameter.type->builtins & (expected.builtins | BuiltinTypes::mixed)) == 0) {
            context.error(method, "{}(): Parameter #{} (${}) must be of type {} when declared",
                          name, index + 1, parameter.name, expected.display);
        }
    }
    const Type* result = method.returnType;
    const uint32_t allowed = magic.result.builtins;
    if (result != nullptr && allowed != 0 &&
        ((result->builtins & ~(allowed | BuiltinTypes::never)) != 0 ||
         (!result->classes.empty() && (allowed & BuiltinTypes::object) == 0))) {
        context.error(method, "{}(): Return type must be {} when declared", name,
                      magic.result.display);
    }
}

void checkMagicMethod(Context& context, const Function& method, const std::string& name,
                      const MagicMethod& magic) {
    if (magic.parameterCount) {
        checkMagicParameterCount(context, method, name, *magic.parameterCount);
    }
    const bool mustBeStatic = magic.name == "__callstatic" || magic.name == "__set_state";
    if (method.modifiers.isStatic != mustBeStatic) {
        context.error(method, "Method {}() {} be static", name, mustBeStatic ? "must" : "cannot");
    }
    const bool isLifecycle = magic.name == "__construct" || magic.name == "__destruct";
    if (isLifecycle && method.returnType != nullptr) {
        context.error(method, "Method {}() cannot declare a return type", name);
    }
    if (!isLifecycle && magic.name != "__clone" &&
        method.modifiers.visibility > Visibility::Public) {
        context.warn(PhpLevel::Warning, method, "The magic method {}() must have public visibility",
                     name);
    }
    checkMagicTypes(context, method, name, magic);
    if ((isLifecycle || magic.result.builtins == BuiltinTypes::voidResult) &&
        hasAttribute(method, "NoDiscard")) {
        context.error(method, R"(Method {} cannot be #[\NoDiscard])", name);
    }
}

void checkAbstractIsAllowed(Context& context, const Function& method, const std::string& name) {
    const Class& owner = *context.activeClass();
    if (owner.isAnonymous) {
        context.error(method, "Anonymous class method {}() must not be abstract", method.name);
    } else if (owner.classKind == ClassKind::Enum || owner.classKind == ClassKind::Interface) {
        context.error(method, "{} method {}() must not be abstract",
                      owner.classKind == ClassKind::Enum ? "Enum" : "Interface", name);
    } else if (owner.classKind == ClassKind::Class && !owner.modifiers.isAbstract) {
        context.error(
            method,
            "Class {} declares abstract method {}() and must therefore be declared abstract",
            owner.name, method.name);
    }
}

void checkMethodModifiers(Context& context, Function& method, const std::string& name) {
    Modifiers& modifiers = method.modifiers;
    const ClassKind ownerKind = context.activeClass()->classKind;
    const bool isPrivate = modifiers.visibility == Visibility::Private;
    if (isPrivate && modifiers.isFinal && !equalsIgnoringCase(method.name, "__construct")) {
        context.warn(
            PhpLevel::CompileWarning, method,
            "Private methods cannot be final as they are never overridden by other classes");
    }
    if (modifiers.isAbstract) {
        checkAbstractIsAllowed(context, method, name);
    }
    if (ownerKind == ClassKind::Interface) {
        if (modifiers.visibility > Visibility::Public) {
            context.error(method, "Access type for interface method {}() must be public", name);
        } else if (modifiers.isFinal) {
            context.error(method, "Interface method {}() must not be final", name);
        }
        modifiers.isAbstract = true;
    }
    const std::string_view noun = ownerKind == ClassKind::Interface ? "Interface" : "Abstract";
    if (modifiers.isAbstract && isPrivate && ownerKind != ClassKind::Trait) {
        context.error(method, "{} function {}() cannot be declared private", noun, name);
    } else if (modifiers.isAbstract && method.body != nullptr) {
        context.error(method, "{} function {}() cannot contain body", noun, name);
    } else if (!modifiers.isAbstract && method.body == nullptr) {
        context.error(method, "Non-abstract method {}() must contain body", name);
    }
}

} // namespace

void analyzeMethod(Context& context, Function& method) {
    const std::string name = fmt::format("{}::{}", context.className(), method.name);
    const std::string key = lowerCase(method.name);
    checkMethodModifiers(context, method, name);
    if (!context.classScope->methods.insert(key).second) {
        context.error(method, "Cannot redeclare {}()", name);
    }
    if (key == "__tostring" && method.returnType == nullptr) {
        method.returnType = builtinType(context, method, BuiltinTypes::string);
    }
    analyzeFunction(context, method);
    if (const MagicMethod* magic = findMagicMethod(key)) {
        checkMagicMethod(context, method, name, *magic);
    }
}

} // namespace howdah::sema
