// The rules for properties, declared or promoted from a constructor's parameters.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <cstdint>
#include <fmt/core.h>
#include <string>

namespace howdah::sema {
namespace {

std::string qualifiedPropertyName(const Context& context, const PropertyDeclaration& property) {
    return fmt::format("{}::${}", context.className(), property.name);
}

void checkInterfaceProperty(Context& context, const PropertyDeclaration& property) {
    const Modifiers& modifiers = property.modifiers;
    if (modifiers.isFinal) {
        context.error(property, "Property in interface cannot be final");
    } else if (modifiers.visibility > Visibility::Public) {
        context.error(property, "Property in interface cannot be protected or private");
    } else if (modifiers.isAbstract) {
        context.error(property,
                      "Property in interface cannot be explicitly abstract. All interface "
                      "members are implicitly abstract");
    } else if (!property.hasHookList) {
        context.error(property, "Interfaces may only include hooked properties");
    }
}

void checkPropertyModifiers(Context& context, PropertyDeclaration& property) {
    const ClassKind ownerKind = context.activeClass()->classKind;
    if (ownerKind == ClassKind::Enum) {
        context.error(property, "Enum {} cannot include properties", context.className());
    } else if (property.modifiers.isFinal && property.modifiers.visibility == Visibility::Private) {
        context.error(property, "Property cannot be both final and private");
    } else if (ownerKind == ClassKind::Interface) {
        checkInterfaceProperty(context, property);
        property.modifiers.isAbstract = true;
    } else if (property.modifiers.isAbstract && !property.hasHookList) {
        context.error(property, "Only hooked properties may be declared abstract");
    }
}

void checkPropertyDefault(Context& context, PropertyDeclaration& property) {
    analyzeConstantExpression(context, property, property.defaultValue, false);
    if (acceptsDefault(context, property.type, property.defaultValue)) {
        return;
    }
    Type& type = *property.type;
    const uint32_t given = constantType(*property.defaultValue);
    if (given == BuiltinTypes::null && type.form != TypeForm::Intersection) {
        const std::string written = type.display;
        addNull(type);
        context.error(
            property,
            "Default value for property of type {} may not be null. Use the nullable type "
            "{} to allow null default value",
            written, type.display);
    } else {
        context.error(property, "Cannot use {} as default value for property {} of type {}",
                      constantTypeName(given), qualifiedPropertyName(context, property),
                      type.display);
    }
}

void checkReadonly(Context& context, const PropertyDeclaration& property, const std::string& name) {
    if (property.type == nullptr) {
        context.error(property, "Readonly property {} must have type", name);
    } else if (property.defaultValue != nullptr) {
        context.error(property, "Readonly property {} cannot have default value", name);
    } else if (property.modifiers.isStatic) {
        context.error(property, "Static property {} cannot be readonly", name);
    }
}

void checkSetVisibility(Context& context, const PropertyDeclaration& property,
                        const std::string& name) {
    if (property.type == nullptr) {
        context.error(property, "Property with asymmetric visibility {} must have type", name);
    } else if (property.modifiers.visibility > property.modifiers.setVisibility) {
        context.error(property, "Visibility of property {} must not be weaker than set visibility",
                      name);
    }
}

void declareProperty(Context& context, PropertyDeclaration& property) {
    constexpr uint32_t forbidden =
        BuiltinTypes::callable | BuiltinTypes::voidResult | BuiltinTypes::never;
    const Scoped inProperty(context.property, &property);
    const std::string name = qualifiedPropertyName(context, property);
    analyzeType(context, property.type);
    if (property.type != nullptr && (property.type->builtins & forbidden) != 0) {
        context.error(property, "Property {} cannot have type {}", name, property.type->display);
    }
    if (!context.classScope->properties.insert(property.name).second) {
        context.error(property, "Cannot redeclare {}", name);
    }
    checkPropertyDefault(context, property);
    Modifiers& modifiers = property.modifiers;
    modifiers.isReadonly = modifiers.isReadonly || context.activeClass()->modifiers.isReadonly;
    if (modifiers.isReadonly) {
        checkReadonly(context, property, name);
    }
    if (modifiers.setVisibility != Visibility::None) {
        checkSetVisibility(context, property, name);
    }
    if (property.hasHookList) {
        analyzeHooks(context, property);
    }
}

} // namespace

void analyzeProperty(Context& context, PropertyDeclaration& property) {
    checkPropertyModifiers(context, property);
    declareProperty(context, property);
    if (!property.continuesGroup) {
        const Scoped inProperty(context.property, &property);
        analyzeAttributes(context, property, AttributeTarget::Property);
    }
}

void promoteParameter(Context& context, const Function& constructor, Parameter& parameter) {
    if (constructor.functionKind != FunctionKind::Method ||
        !equalsIgnoringCase(constructor.name, "__construct")) {
        context.error(parameter, "Cannot declare promoted property outside a constructor");
        return;
    }
    if (constructor.modifiers.isAbstract) {
        context.error(parameter, "Cannot declare promoted property in an abstract constructor");
    } else if (parameter.variadic) {
        context.error(parameter, "Cannot declare variadic promoted property");
    }
    auto* property = context.make<PropertyDeclaration>(parameter);
    property->name = parameter.name;
    property->nameSpan = parameter.nameSpan;
    property->modifiers = parameter.modifiers;
    property->attributes = parameter.attributes;
    property->type = parameter.type;
    property->hooks = parameter.hooks;
    property->hasHookList = parameter.hasHookList;
    property->promotedFrom = &parameter;
    declareProperty(context, *property);
    context.classScope->promoted.push_back(property);
}

} // namespace howdah::sema
