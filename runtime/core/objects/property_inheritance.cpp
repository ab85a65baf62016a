// Checks a property that a class redeclares, and merges it with the one that it inherits.
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/objects/variance.h"

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Function;
using HookMember = Function* Property::*;

namespace {

std::string propertyName(const Class* type, const Property& property) {
    return joined(type->displayName(), "::$", property.name);
}

int setRestrictionOf(const Property& property) {
    if (property.has(modifier::privateSet)) {
        return 2;
    }
    return property.has(modifier::protectedSet) ? 1 : restrictionOf(property.modifiers);
}

void checkSetVisibility(const Class* type, const Property& own, const Property& inherited) {
    constexpr uint32_t restricted = modifier::protectedSet | modifier::privateSet;
    const bool isReadOnlyVirtual =
        inherited.has(modifier::isVirtual) && inherited.setHook == nullptr;
    if (own.has(restricted) && !isReadOnlyVirtual &&
        setRestrictionOf(own) > setRestrictionOf(inherited)) {
        const bool isStated = inherited.has(restricted);
        linkError(type, "Set access level of ", propertyName(type, own), " must be ",
                  isStated ? "protected(set)" : "omitted", " (as in class ",
                  inherited.owner->displayName(), isStated ? ") or weaker" : ")");
    }
}

void checkPropertyModifiers(const Class* type, const Property& own, const Property& inherited) {
    const uint32_t changed = own.modifiers ^ inherited.modifiers;
    const std::string inheritedName = propertyName(inherited.owner, own);
    if ((changed & modifier::isStatic) != 0) {
        const bool isStatic = own.has(modifier::isStatic);
        linkError(type, "Cannot redeclare ", isStatic ? "non static " : "static ", inheritedName,
                  isStatic ? " as static " : " as non static ", propertyName(type, own));
    }
    const bool isAbstract = inherited.has(modifier::isAbstract) || inherited.owner->isInterface();
    if ((changed & modifier::isReadonly) != 0 && !isAbstract) {
        const bool isReadonly = own.has(modifier::isReadonly);
        linkError(type, "Cannot redeclare ", isReadonly ? "non-readonly" : "readonly", " property ",
                  inheritedName, isReadonly ? " as readonly " : " as non-readonly ",
                  propertyName(type, own));
    }
    checkSetVisibility(type, own, inherited);
    if (restrictionOf(own.modifiers) > restrictionOf(inherited.modifiers)) {
        linkError(type, "Access level to ", propertyName(type, own), " must be ",
                  describeRequiredAccess(inherited.modifiers, "class", inherited.owner));
    }
}

/// A backing value gives a property `get`, and `set` unless it is readonly.
bool supports(const Property& property, HookMember hook) {
    return property.*hook != nullptr ||
           (!property.has(modifier::isVirtual) &&
            (hook == &Property::getHook || !property.has(modifier::isReadonly)));
}

void inheritHook(Class* type, Property*& own, const Property& inherited, HookMember hook) {
    Function* ownHook = own->*hook;
    Function* inheritedHook = inherited.*hook;
    if (ownHook != nullptr && own->owner == type && supports(inherited, hook)) {
        infoOf(ownHook).overrides = true;
    }
    if (inheritedHook == nullptr || ownHook == inheritedHook) {
        return;
    }
    if (ownHook != nullptr) {
        if (hasModifier(inheritedHook, modifier::isFinal)) {
            linkError(type, "Cannot override final property hook ", qualifiedName(inheritedHook),
                      "()");
        }
        checkOverride(type, ownHook, inheritedHook, Overridden::Inherited);
    } else if (!hasModifier(inheritedHook, modifier::isAbstract) || !supports(*own, hook)) {
        if (own->owner != type) {
            own = new Property(*own);
            type->properties.set(own->name, own);
        }
        own->*hook = inheritedHook;
    }
}

[[noreturn]] void refusePropertyType(const Class* type, const Property& own,
                                     const Property& inherited) {
    const std::string subject = "Type of " + propertyName(own.owner, own);
    if (!inherited.isTyped()) {
        linkError(type, subject, " must be omitted to match the parent definition in class ",
                  inherited.owner->displayName());
    }
    const char* relation = "";
    if (inherited.has(modifier::isVirtual) && inherited.setHook == nullptr) {
        relation = "subtype of ";
    } else if (inherited.has(modifier::isVirtual) && inherited.getHook == nullptr) {
        relation = "supertype of ";
    }
    linkError(type, subject, " must be ", relation, describeType(inherited.type(), inherited.owner),
              " (as in class ", inherited.owner->displayName(), ')');
}

/// Without a set hook of its own, a property must itself take what an abstract one promises.
void checkAbstractSetType(Class* type, const Property* own, const Property* inherited) {
    const Function* promise = inherited->setHook;
    if (promise == nullptr || own->setHook != nullptr || !own->isTyped()) {
        return;
    }
    const ScopedType wanted{promise->declaration->parameters.front().type, inherited->owner};
    requireCompatible(
        type, [=] { return isSubtype(wanted, {own->type(), own->owner}); },
        [=](Compatibility, const std::string&) {
            linkError(type, "Set type of ", propertyName(own->owner, *own),
                      " must be supertype of ", describeType(wanted.type, wanted.scope), " (as in ",
                      kindName(wanted.scope), ' ', wanted.scope->displayName(), ')');
        });
}

} // namespace

void inheritProperty(Class* type, Property* inherited) {
    Property* own = type->properties.find(inherited->name);
    if (own == nullptr || own == inherited) {
        type->properties.set(inherited->name, inherited);
        return;
    }
    own->hidesPrivate =
        own->hidesPrivate || inherited->hidesPrivate || inherited->has(modifier::isPrivate);
    if (inherited->has(modifier::isFinal)) {
        linkError(type, "Cannot override final property ", propertyName(inherited->owner, *own));
    }
    if (inherited->has(modifier::isPrivate)) {
        return;
    }
    checkPropertyModifiers(type, *own, *inherited);
    if (!inherited->owner->isInterface()) {
        own->firstOwner = inherited->firstOwner;
    }
    if (inherited->slot != Property::noSlot) {
        own->slot = inherited->slot;
        own->modifiers &= ~modifier::isVirtual;
    }
    own->overrides = own->overrides || own->owner == type;
    inheritHook(type, own, *inherited, &Property::getHook);
    inheritHook(type, own, *inherited, &Property::setHook);
    requireCompatible(
        type, [=] { return comparePropertyTypes(*own, *inherited); },
        [=](Compatibility, const std::string&) { refusePropertyType(type, *own, *inherited); });
    checkAbstractSetType(type, own, inherited);
}

void verifyHookedProperty(Class* type, Property& property) {
    const std::string name = propertyName(type, property);
    const bool isVirtual = property.has(modifier::isVirtual);
    const auto isAbstract = [](const Function* hook) {
        return hook != nullptr && hasModifier(hook, modifier::isAbstract);
    };
    if (isVirtual && property.declaration->defaultValue.kind != abi::Constant::Kind::Undefined) {
        linkError(type, "Cannot specify default value for virtual hooked property ", name);
    }
    if (!isVirtual && property.getHook != nullptr && property.setHook != nullptr &&
        hasModifier(property.getHook, modifier::returnsReference)) {
        linkError(type, "Get hook of backed property ", type->displayName(), "::", property.name,
                  " with set hook may not return by reference");
    }
    if (property.has(modifier::isAbstract) && !isAbstract(property.getHook) &&
        !isAbstract(property.setHook)) {
        linkError(type, "Abstract property ", name, " must specify at least one abstract hook");
    }
    if (isVirtual && property.has(modifier::protectedSet | modifier::privateSet) &&
        (property.getHook == nullptr || property.setHook == nullptr)) {
        linkError(type, property.getHook == nullptr ? "Write-only" : "Read-only",
                  " virtual property ", name, " must not specify asymmetric visibility");
    }
    requireCompatible(
        type, [&property] { return compareSetHookType(property); },
        [&property, type, name](Compatibility, const std::string&) {
            linkError(type, "Type of parameter $",
                      property.setHook->declaration->parameters.front().name, " of hook ", name,
                      "::set must be compatible with property type");
        });
}

} // namespace howdah::runtime
