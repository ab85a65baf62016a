// The rules for a class's name, ancestors, constants, cases and use of traits.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <algorithm>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::sema {
namespace {

std::string anonymousClassName(Context& context, const Class& declaration) {
    std::string_view prefix = "class";
    if (declaration.parent != nullptr) {
        prefix = declaration.parent->resolved;
    } else if (!declaration.interfaces.empty()) {
        prefix = declaration.interfaces.front()->resolved;
    }
    return fmt::format("{}@anonymous{}{}:{}${:x}", prefix, '\0', context.source.path(),
                       declaration.line, context.anonymousClassCount++);
}

void declareClassName(Context& context, Class& declaration) {
    if (context.activeClass() != nullptr) {
        context.error(declaration, "Class declarations may not be nested");
    }
    const ClassKind kind = declaration.classKind;
    const std::string_view article =
        kind == ClassKind::Class || kind == ClassKind::Trait ? "a" : "an";
    checkDeclarableClassName(context, declaration, declaration.name,
                             fmt::format("{} {} name", article, spelling(kind)));
    if (!declareName(context, declaration, ImportKind::Class)) {
        context.error(declaration,
                      "Cannot redeclare class {} (previously declared as local import)",
                      declaration.name);
    }
}

void analyzeBackingType(Context& context, Type* type) {
    analyzeType(context, type);
    if (type != nullptr && type->display != "int" && type->display != "string") {
        context.error(*type, "Enum backing type must be int or string, {} given", type->display);
    }
}

void declareClassConstant(Context& context, const Declaration& constant) {
    if (equalsIgnoringCase(constant.name, "class")) {
        context.error(constant, "A class constant must not be called 'class'; it is reserved for "
                                "class name fetching");
    } else if (!context.classScope->constants.insert(constant.name).second) {
        context.error(constant, "Cannot redefine class constant {}::{}", context.className(),
                      constant.name);
    }
}

void analyzeClassConstant(Context& context, ConstantDeclaration& constant) {
    constexpr uint32_t forbidden =
        BuiltinTypes::callable | BuiltinTypes::voidResult | BuiltinTypes::never;
    const std::string name = fmt::format("{}::{}", context.className(), constant.name);
    const Visibility visibility = constant.modifiers.visibility;
    analyzeType(context, constant.type);
    if (constant.type != nullptr && (constant.type->builtins & forbidden) != 0) {
        context.error(constant, "Class constant {} cannot have type {}", name,
                      constant.type->display);
    }
    if (visibility == Visibility::Private && constant.modifiers.isFinal) {
        context.error(constant,
                      "Private constant {} cannot be final as it is not visible to other classes",
                      name);
    }
    analyzeConstantExpression(context, constant, constant.value, false);
    if (!acceptsDefault(context, constant.type, constant.value)) {
        context.error(constant, "Cannot use {} as value for class constant {} of type {}",
                      constantTypeName(constantType(*constant.value)), name,
                      constant.type->display);
    }
    if (context.activeClass()->classKind == ClassKind::Interface &&
        visibility > Visibility::Public) {
        context.error(constant, "Access type for interface constant {} must be public", name);
    }
    declareClassConstant(context, constant);
    if (!constant.continuesGroup) {
        analyzeAttributes(context, constant, AttributeTarget::ClassConstant);
    }
}

void analyzeEnumCase(Context& context, EnumCase& enumCase) {
    const Class& owner = *context.activeClass();
    if (owner.classKind != ClassKind::Enum) {
        context.error(enumCase, "Case can only be used in enums");
    } else if (owner.backingType != nullptr && enumCase.value == nullptr) {
        context.error(enumCase, "Case {} of backed enum {} must have a value", enumCase.name,
                      owner.name);
    } else if (owner.backingType == nullptr && enumCase.value != nullptr) {
        context.error(enumCase, "Case {} of non-backed enum {} must not have a value",
                      enumCase.name, owner.name);
    }
    analyzeConstantExpression(context, enumCase, enumCase.value, false);
    declareClassConstant(context, enumCase);
    analyzeAttributes(context, enumCase, AttributeTarget::ClassConstant);
}

void analyzeTraitUse(Context& context, const TraitUse& use) {
    for (Name* trait : use.traits) {
        if (context.activeClass()->classKind == ClassKind::Interface) {
            context.error(*trait, "Cannot use traits inside of interfaces. {} is used in {}",
                          trait->text, context.className());
        }
        resolveOrdinaryClass(context, *trait, "trait name");
    }
    for (TraitAdaptation* adaptation : use.adaptations) {
        // PHP reports a fault in any rule on the line of the `use`.
        adaptation->line = use.line;
        const Modifiers& modifiers = adaptation->modifiers;
        if (modifiers.isStatic || modifiers.isAbstract) {
            context.error(*adaptation, R"(Cannot use "{}" as method modifier in trait alias)",
                          modifiers.isStatic ? "static" : "abstract");
        }
        if (adaptation->trait != nullptr) {
            adaptation->trait->line = use.line;
            resolveOrdinaryClass(context, *adaptation->trait, "trait name");
        }
        for (Name* excluded : adaptation->insteadOf) {
            excluded->line = use.line;
            resolveOrdinaryClass(context, *excluded, "trait name");
        }
    }
}

void analyzeMember(Context& context, Declaration& member) {
    if (auto* method = member.tryAs<Function>()) {
        analyzeMethod(context, *method);
    } else if (auto* property = member.tryAs<PropertyDeclaration>()) {
        analyzeProperty(context, *property);
    } else if (auto* constant = member.tryAs<ConstantDeclaration>()) {
        analyzeClassConstant(context, *constant);
    } else if (auto* enumCase = member.tryAs<EnumCase>()) {
        analyzeEnumCase(context, *enumCase);
    } else {
        analyzeTraitUse(context, member.as<TraitUse>());
    }
}

// An enum implements UnitEnum, and a class with __toString() implements Stringable.
bool needsLinkingInPlace(const ClassScope& scope) {
    const Class& declaration = *scope.declaration;
    const bool isStringable =
        scope.methods.contains("__tostring") && declaration.classKind != ClassKind::Trait;
    return !declaration.interfaces.empty() || declaration.classKind == ClassKind::Enum ||
           isStringable || std::ranges::any_of(declaration.members, [](const Declaration* member) {
               return member->is<TraitUse>();
           });
}

} // namespace

void analyzeClass(Context& context, Class& declaration, bool isTopLevel) {
    if (!declaration.isAnonymous) {
        declareClassName(context, declaration);
    }
    if (declaration.parent != nullptr) {
        resolveOrdinaryClass(context, *declaration.parent, "class name");
    }
    for (Name* name : declaration.interfaces) {
        resolveOrdinaryClass(context, *name, "interface name");
    }
    if (declaration.isAnonymous) {
        declaration.name = anonymousClassName(context, declaration);
    }
    context.ast.root().classes.push_back(&declaration);

    ClassScope scope{.declaration = &declaration};
    const Scoped inClass(context.classScope, &scope);
    const Scoped noProperty(context.property, nullptr);
    analyzeAttributes(context, declaration, AttributeTarget::Class);
    analyzeBackingType(context, declaration.backingType);
    std::vector<Declaration*> members;
    for (Declaration* member : declaration.members) {
        analyzeMember(context, *member);
        members.insert(members.end(), scope.promoted.begin(), scope.promoted.end());
        members.push_back(member);
        scope.promoted.clear();
    }
    declaration.members = members;
    declaration.isHoisted = isTopLevel && !needsLinkingInPlace(scope);
}

} // namespace howdah::sema
