// The rules for property hooks, and what a hook leaves implicit.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <fmt/core.h>
#include <string>
#include <string_view>

namespace howdah::sema {
namespace {

// Whether the code mentions `$this->name`. A function or class inside does not count.
bool usesBackingValue(const Node& node, const std::string& name) {
    if (const auto* property = node.tryAs<Property>()) {
        const std::string* accessed = stringLiteral(*property->name);
        if (isVariableNamed(*property->object, "this") && accessed != nullptr &&
            *accessed == name) {
            return true;
        }
    }
    bool found = false;
    if (!node.is<Function>() && !node.is<Class>()) {
        forEachChild(node,
                     [&](const Node& child) { found = found || usesBackingValue(child, name); });
    }
    return found;
}

void checkHookModifiers(Context& context, const PropertyDeclaration& property, Function& hook) {
    const bool isPrivate = property.modifiers.visibility == Visibility::Private;
    hook.modifiers.isAbstract = context.activeClass()->classKind == ClassKind::Interface ||
                                (property.modifiers.isAbstract && hook.body == nullptr);
    if (property.modifiers.isStatic) {
        context.error(hook, "Cannot declare hooks for static property");
    } else if (hook.modifiers.isFinal && isPrivate) {
        context.error(hook, "Property hook cannot be both final and private");
    } else if (!hook.modifiers.isAbstract) {
        if (hook.body == nullptr) {
            context.error(hook, "Non-abstract property hook must have a body");
        }
    } else if (hook.body != nullptr) {
        context.error(hook, "Abstract property hook cannot have body");
    } else if (isPrivate) {
        context.error(hook, "Property hook cannot be both abstract and private");
    } else if (hook.modifiers.isFinal) {
        context.error(hook, "Property hook cannot be both abstract and final");
    }
}

// `name` is "Class::$property", here and below.
void checkSetParameter(Context& context, const PropertyDeclaration& property, const Function& hook,
                       const std::string& name) {
    if (hook.parameters.size() != 1) {
        context.error(hook, "set hook of property {} must accept exactly one parameters", name);
        return;
    }
    const Parameter& parameter = *hook.parameters.front();
    std::string_view problem;
    if (parameter.byReference) {
        problem = "be pass-by-reference";
    } else if (parameter.variadic) {
        problem = "be variadic";
    } else if (parameter.defaultValue != nullptr) {
        problem = "have a default value";
    }
    if (!problem.empty()) {
        context.error(hook, "Parameter ${} of set hook {} must not {}", parameter.name, name,
                      problem);
    } else if ((parameter.type == nullptr) != (property.type == nullptr)) {
        context.error(hook,
                      "Type of parameter ${} of hook {}::set must be compatible with property type",
                      parameter.name, name);
    }
}

// `set => x` means `set { $this->name = x; }`.
void storeShortBodyResult(Context& context, const PropertyDeclaration& property, Function& hook) {
    Statement*& only = hook.body->statements.front();
    auto* self = context.make<Variable>(*only);
    self->name = "this";
    auto* target = context.make<Property>(*only);
    target->object = self;
    target->name = context.literal(*only, property.name);
    auto* assignment = context.make<Assign>(*only);
    assignment->target = target;
    assignment->value = only->as<Return>().value;
    auto* statement = context.make<ExpressionStatement>(*only);
    statement->expression = assignment;
    only = statement;
}

void completeSetHook(Context& context, const PropertyDeclaration& property, Function& hook,
                     const std::string& name) {
    if (hook.hasParameterList) {
        checkSetParameter(context, property, hook, name);
    } else {
        auto* value = context.ast.make<Parameter>(hook.nameSpan, hook.line);
        value->name = "value";
        value->nameSpan = hook.nameSpan;
        value->type = property.type;
        hook.parameters.push_back(value);
    }
    hook.returnType = builtinType(context, hook, BuiltinTypes::voidResult);
    if (hook.hasShortBody) {
        storeShortBodyResult(context, property, hook);
    }
}

void analyzeHook(Context& context, const PropertyDeclaration& property, Function& hook,
                 const std::string& name) {
    checkHookModifiers(context, property, hook);
    if (equalsIgnoringCase(hook.name, "get")) {
        if (hook.hasParameterList) {
            context.error(hook, "get hook of property {} must not have a parameter list", name);
        }
        hook.returnType = property.type;
    } else if (equalsIgnoringCase(hook.name, "set")) {
        completeSetHook(context, property, hook, name);
    } else {
        context.error(hook, R"(Unknown hook "{}" for property {}, expected "get" or "set")",
                      hook.name, name);
    }
    hook.name = lowerCase(hook.name);
    analyzeFunction(context, hook);
}

// A parent may add a hook or a backing value, so the runtime checks a class that has one.
void checkHookSet(Context& context, const PropertyDeclaration& property, const Function* getter,
                  const Function* setter, const std::string& name) {
    const Function& last = *property.hooks.back();
    const auto isAbstract = [](const Function* hook) {
        return hook != nullptr && hook->modifiers.isAbstract;
    };
    if (property.isVirtual && property.defaultValue != nullptr) {
        context.error(last, "Cannot specify default value for virtual hooked property {}", name);
    } else if (!property.isVirtual && getter != nullptr && setter != nullptr &&
               getter->returnsReference) {
        context.error(
            last, "Get hook of backed property {}::{} with set hook may not return by reference",
            context.className(), property.name);
    } else if (property.modifiers.isAbstract && !isAbstract(getter) && !isAbstract(setter)) {
        context.error(last, "Abstract property {} must specify at least one abstract hook", name);
    } else if (property.isVirtual && property.modifiers.setVisibility != Visibility::None &&
               (getter == nullptr || setter == nullptr)) {
        context.error(last, "{} virtual property {} must not specify asymmetric visibility",
                      getter == nullptr ? "Write-only" : "Read-only", name);
    }
}

} // namespace

void analyzeHooks(Context& context, PropertyDeclaration& property) {
    if (property.modifiers.isReadonly) {
        context.error(property, "Hooked properties cannot be readonly");
    }
    if (property.hooks.empty()) {
        context.error(property, "Property hook list must not be empty");
        return;
    }
    const std::string name = fmt::format("{}::${}", context.className(), property.name);
    const Function* getter = nullptr;
    const Function* setter = nullptr;
    property.isVirtual = true;
    for (Function* hook : property.hooks) {
        analyzeHook(context, property, *hook, name);
        const Function*& slot = hook->name == "get" ? getter : setter;
        if (slot != nullptr) {
            context.error(*hook, R"(Cannot redeclare property hook "{}")", hook->name);
        }
        slot = hook;
        if (hook->body != nullptr && usesBackingValue(*hook->body, property.name)) {
            property.isVirtual = false;
        }
    }
    if (context.activeClass()->parent == nullptr) {
        checkHookSet(context, property, getter, setter, name);
    }
}

bool analyzeParentHookCall(Context& context, StaticCall& call) {
    auto* property = call.className->tryAs<StaticProperty>();
    const std::string* hook = stringLiteral(*call.name);
    if (property == nullptr || property->parenthesized || hook == nullptr ||
        (!equalsIgnoringCase(*hook, "get") && !equalsIgnoringCase(*hook, "set"))) {
        return false;
    }
    auto* className = property->className->tryAs<Name>();
    const std::string* name = stringLiteral(*property->name);
    if (className == nullptr || name == nullptr ||
        specialClassOf(className->text) != SpecialClass::Parent) {
        return false;
    }
    resolveClass(context, *className);
    const std::string misuse = fmt::format("Must not use parent::${}::{}()", *name, *hook);
    if (context.activeClass() == nullptr) {
        context.error(call, R"(Cannot use "parent" when no class scope is active)");
    } else if (call.arguments.makesCallable) {
        context.error(call, "Cannot create Closure for parent property hook call");
    } else if (context.property == nullptr || context.inConstantExpression) {
        context.error(call, "{} outside a property hook", misuse);
    } else if (context.property->name != *name) {
        context.error(call, "{} in a different property (${})", misuse, context.property->name);
    } else if (!equalsIgnoringCase(context.function()->name, *hook)) {
        context.error(call, "{} in a different property hook ({})", misuse,
                      context.function()->name);
    }
    return true;
}

} // namespace howdah::sema
