// The rules for attributes: their arguments, and where the built-in ones may stand.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_set>

namespace howdah::sema {
namespace {

constexpr auto attributeTargetNames = std::to_array<std::string_view>(
    {"class", "function", "method", "property", "class constant", "parameter", "constant"});

constexpr uint32_t targetBits(std::initializer_list<AttributeTarget> targets) {
    uint32_t bits = 0;
    for (const AttributeTarget target : targets) {
        bits |= 1U << static_cast<uint32_t>(target);
    }
    return bits;
}

struct BuiltinAttribute {
    std::string_view name;
    uint32_t targets;
};

const BuiltinAttribute* findBuiltinAttribute(std::string_view name) {
    using enum AttributeTarget;
    static constexpr auto table = std::to_array<BuiltinAttribute>({
        {"Attribute", targetBits({Class})},
        {"AllowDynamicProperties", targetBits({Class})},
        {"ReturnTypeWillChange", targetBits({Method})},
        {"SensitiveParameter", targetBits({Parameter})},
        {"Override", targetBits({Method, Property})},
        {"Deprecated", targetBits({Class, Function, Method, ClassConstant, Constant})},
        {"NoDiscard", targetBits({Function, Method})},
        {"DelayedTargetValidation", ~0U},
    });
    for (const BuiltinAttribute& entry : table) {
        if (equalsIgnoringCase(entry.name, name)) {
            return &entry;
        }
    }
    return nullptr;
}

std::string describeTargets(uint32_t targets) {
    std::string text;
    for (size_t index = 0; index < attributeTargetNames.size(); ++index) {
        if ((targets >> index & 1U) != 0) {
            text += text.empty() ? "" : ", ";
            text += attributeTargetNames[index];
        }
    }
    return text;
}

void analyzeAttributeArguments(Context& context, const Declaration& owner, Attribute& attribute) {
    if (attribute.arguments.makesCallable) {
        context.error(owner, "Cannot create Closure as attribute argument");
    }
    std::unordered_set<std::string> names;
    for (Argument* argument : attribute.arguments.items) {
        if (argument->spread) {
            context.error(owner, "Cannot use unpacking in attribute argument list");
        } else if (argument->name.empty() && !names.empty()) {
            context.error(owner, "Cannot use positional argument after named argument");
        } else if (!argument->name.empty() && !names.insert(argument->name).second) {
            context.error(owner, "Duplicate named parameter ${}", argument->name);
        }
        analyzeConstantExpression(context, owner, argument->value, true);
    }
}

// What the class is, if the attribute cannot be applied to such a class; otherwise empty.
std::string_view unfitClass(std::string_view attribute, const Class& declaration) {
    const ClassKind kind = declaration.classKind;
    if (attribute == "Deprecated") {
        return kind == ClassKind::Trait ? "" : spelling(kind);
    }
    if (attribute == "DelayedTargetValidation") {
        return "";
    }
    if (kind != ClassKind::Class) {
        return spelling(kind);
    }
    if (attribute == "Attribute") {
        return declaration.modifiers.isAbstract ? "abstract class" : "";
    }
    return declaration.modifiers.isReadonly ? "readonly class" : "";
}

// An attribute on a promoted parameter may be meant for its property.
void checkAttributeTarget(Context& context, const Declaration& declaration,
                          const Attribute& attribute, const BuiltinAttribute& builtin,
                          AttributeTarget target) {
    uint32_t present = targetBits({target});
    if (declaration.is<Parameter>() && declaration.as<Parameter>().isPromoted()) {
        present |= targetBits({AttributeTarget::Property});
    }
    if ((builtin.targets & present) == 0) {
        context.error(declaration, R"(Attribute "{}" cannot target {} (allowed targets: {}))",
                      attribute.name->resolved, attributeTargetNames[static_cast<size_t>(target)],
                      describeTargets(builtin.targets));
    } else if (const auto* type = declaration.tryAs<Class>()) {
        if (const std::string_view what = unfitClass(builtin.name, *type); !what.empty()) {
            context.error(declaration, R"(Cannot apply #[\{}] to {} {})", builtin.name, what,
                          beforeNul(type->name));
        }
    } else if (builtin.name == "NoDiscard" &&
               declaration.as<Function>().functionKind == FunctionKind::Hook) {
        context.error(declaration, R"(#[\NoDiscard] is not supported for property hooks)");
    }
}

} // namespace

void analyzeAttributes(Context& context, Declaration& declaration, AttributeTarget target) {
    for (Attribute* attribute : declaration.attributes) {
        resolveClass(context, *attribute->name);
        analyzeAttributeArguments(context, declaration, *attribute);
    }
    const bool isDelayed = hasAttribute(declaration, "DelayedTargetValidation");
    std::unordered_set<const BuiltinAttribute*> seen;
    for (const Attribute* attribute : declaration.attributes) {
        const BuiltinAttribute* builtin = findBuiltinAttribute(attribute->name->resolved);
        if (builtin == nullptr) {
            continue;
        }
        if (!isDelayed) {
            checkAttributeTarget(context, declaration, *attribute, *builtin, target);
        }
        if (!seen.insert(builtin).second) {
            context.error(declaration, R"(Attribute "{}" must not be repeated)",
                          attribute->name->resolved);
        }
    }
}

bool hasAttribute(const Declaration& declaration, std::string_view name) {
    return std::ranges::any_of(declaration.attributes, [name](const Attribute* attribute) {
        return equalsIgnoringCase(attribute->name->resolved, name);
    });
}

} // namespace howdah::sema
