// Brings the members of a parent and of interfaces into a class, checking each that it redeclares.
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/objects/variance.h"
#include "runtime/core/values/string.h"

#include <algorithm>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Function;

namespace {

void deprecateWhileLinking(SourceLocation location, const std::string& message,
                           const std::string& activity) {
    try {
        reportAt(ErrorLevel::Deprecated, location, {message});
    } catch (const PhpException&) {
        failWhileLinking(activity);
    }
}

void complainOfSignature(const Class* type, const Function* method, const Function* inherited,
                         Compatibility result, const std::string& missingClass) {
    const auto describe = [type](const Function* function) {
        return describeSignature(function, function->scope->isTrait() ? type : function->scope);
    };
    if (result == Compatibility::Unknown) {
        fatalAt(locationOf(method),
                {"Could not check compatibility between ", describe(method), " and ",
                 describe(inherited), ", because class ", missingClass, " is not available"});
    }
    if (result == Compatibility::No) {
        fatalAt(locationOf(method), {"Declaration of ", describe(method),
                                     " must be compatible with ", describe(inherited)});
    }
    if (findAttribute(method->declaration->attributes, "ReturnTypeWillChange") == nullptr) {
        deprecateWhileLinking(
            locationOf(method),
            joined("Return type of ", describe(method), " should either be compatible with ",
                   describe(inherited),
                   ", or the #[\\ReturnTypeWillChange] attribute should be used to "
                   "temporarily suppress the notice"),
            joined(inherited->scope->displayName()));
    }
}

void checkMethodModifiers(const Function* method, const Function* inherited) {
    const FunctionInfo& own = infoOf(method);
    const uint32_t wanted = infoOf(inherited).modifiers;
    const auto refuseChange = [&](const char* from, const char* to) {
        fatalAt(locationOf(method),
                {"Cannot make ", from, " method ", inherited->scope->displayName(), "::", own.name,
                 "() ", to, " in class ", method->scope->displayName()});
    };
    if ((wanted & modifier::isFinal) != 0) {
        fatalAt(locationOf(method),
                {"Cannot override final method ", qualifiedName(inherited), "()"});
    }
    if ((own.modifiers & ~wanted & modifier::isStatic) != 0) {
        refuseChange("non static", "static");
    }
    if ((~own.modifiers & wanted & modifier::isStatic) != 0) {
        refuseChange("static", "non static");
    }
    if ((own.modifiers & ~wanted & modifier::isAbstract) != 0) {
        refuseChange("non abstract", "abstract");
    }
}

void inheritMethods(Class* type, const Class* base) {
    for (uint32_t position = 0; position < base->methods.size(); ++position) {
        String* key = base->methods.nameAt(position);
        Function* inherited = base->methods.at(position);
        Function* own = type->methods.find(key);
        if (own == nullptr) {
            type->methods.set(key, inherited);
        } else if (own != inherited) {
            checkOverride(type, own, inherited, Overridden::Inherited);
        }
    }
}

void checkConstantOverride(Class* type, const ClassConstant* own, const ClassConstant* inherited) {
    const std::string ownName = joined(own->owner->displayName(), "::", own->name);
    const std::string inheritedName = joined(inherited->owner->displayName(), "::", own->name);
    const uint32_t wanted = inherited->declaration->modifiers;
    if (inherited->has(modifier::isFinal)) {
        linkError(type, ownName, " cannot override final constant ", inheritedName);
    }
    if (own->owner != type) {
        linkError(type, capitalKindName(type), ' ', type->displayName(), " inherits both ", ownName,
                  " and ", inheritedName, ", which is ambiguous");
    }
    if (restrictionOf(own->declaration->modifiers) > restrictionOf(wanted)) {
        linkError(type, "Access level to ", ownName, " must be ",
                  describeRequiredAccess(wanted, kindName(inherited->owner), inherited->owner));
    }
    requireCompatible(
        type, [=] { return compareConstantTypes(*own, *inherited); },
        [=](Compatibility, const std::string&) {
            linkError(type, "Type of ", ownName, " must be compatible with ", inheritedName,
                      " of type ", describeType(inherited->declaration->type, nullptr));
        });
}

void inheritConstants(Class* type, const Class* base) {
    for (ClassConstant* inherited : base->constants) {
        const ClassConstant* own = type->constants.find(inherited->name);
        if (own != nullptr && own != inherited) {
            checkConstantOverride(type, own, inherited);
        } else if (!inherited->has(modifier::isPrivate)) {
            type->constants.set(inherited->name, inherited);
        }
    }
}

void inheritProperties(Class* type, const Class* base) {
    for (Property* inherited : base->properties) {
        inheritProperty(type, inherited);
    }
}

void checkExtensible(const Class* type, const Class* parent) {
    if (parent->declaration->kind != abi::ClassDeclaration::Kind::Class ||
        parent->has(modifier::isFinal)) {
        const bool isClass = parent->declaration->kind == abi::ClassDeclaration::Kind::Class;
        linkError(type, "Class ", type->displayName(), " cannot extend ", isClass ? "final " : "",
                  kindName(parent), ' ', parent->displayName());
    }
    const bool isReadonly = type->has(modifier::isReadonly);
    if (isReadonly != parent->has(modifier::isReadonly)) {
        linkError(type, isReadonly ? "Readonly" : "Non-readonly", " class ", type->displayName(),
                  " cannot extend ", isReadonly ? "non-readonly" : "readonly", " class ",
                  parent->displayName());
    }
}

bool listsInterface(const Class* type, std::string_view name) {
    return std::ranges::any_of(
        type->interfaces, [name](const Class* listed) { return listed->displayName() == name; });
}

void checkTraversable(const Class* type) {
    const bool isIterator = listsInterface(type, "Iterator");
    const bool isAggregate = listsInterface(type, "IteratorAggregate");
    if (isIterator && isAggregate) {
        linkError(type, "Class ", type->displayName(),
                  " cannot implement both Iterator and IteratorAggregate at the same time");
    }
    if (!isIterator && !isAggregate && !type->has(modifier::isAbstract)) {
        fatalAt({}, {capitalKindName(type), ' ', type->displayName(),
                     " must implement interface Traversable as part of either Iterator or "
                     "IteratorAggregate"});
    }
}

/// The built-in interfaces that not every class may implement.
void checkBuiltinInterface(const Class* type, std::string_view name) {
    if (name == "Traversable") {
        checkTraversable(type);
    } else if (name == "Throwable" && (type->parent == nullptr || !type->parent->isThrowable)) {
        linkError(type, capitalKindName(type), ' ', type->displayName(),
                  " cannot implement interface Throwable, extend Exception or Error instead");
    } else if (name == "DateTimeInterface" && !type->isBuiltin && !type->isInterface() &&
               (type->parent == nullptr || !isSubclassOf(type->parent, builtinClass(name)))) {
        linkError(type, "DateTimeInterface can't be implemented by user classes");
    } else if ((name == "UnitEnum" || name == "BackedEnum") && !type->isEnum()) {
        linkError(type, "Non-enum class ", type->displayName(), " cannot implement interface ",
                  name);
    } else if (name == "BackedEnum" && !type->declaration->backingType.isDeclared()) {
        linkError(type, "Non-backed enum ", type->displayName(), " cannot implement interface ",
                  name);
    } else if (name == "Serializable" && !type->has(modifier::isAbstract) &&
               (type->methods.find("__serialize") == nullptr ||
                type->methods.find("__unserialize") == nullptr)) {
        deprecateWhileLinking(locationOf(type),
                              joined(type->displayName(),
                                     " implements the Serializable interface, which is deprecated. "
                                     "Implement __serialize() and __unserialize() instead (or in "
                                     "addition, if support for old PHP versions is necessary)"),
                              joined(type->displayName(), ", while implementing Serializable"));
    }
}

/// PHP lists these in reverse, which `class_implements` shows.
void addInterfacesOf(Class* type, const Class* base) {
    for (auto interface = base->interfaces.rbegin(); interface != base->interfaces.rend();
         ++interface) {
        if (std::ranges::find(type->interfaces, *interface) == type->interfaces.end()) {
            type->interfaces.push_back(*interface);
        }
    }
}

/// Gives the interfaces that the parent does not have already.
std::vector<Class*> listDeclaredInterfaces(Class* type, const std::vector<Class*>& declared) {
    std::vector<Class*> added;
    for (Class* interface : declared) {
        if (!interface->isInterface()) {
            linkError(type, type->displayName(), " cannot implement ", interface->displayName(),
                      " - it is not an interface");
        }
        if (std::ranges::find(added, interface) != added.end()) {
            linkError(type, capitalKindName(type), ' ', type->displayName(),
                      " cannot implement previously implemented interface ",
                      interface->displayName());
        }
        if (std::ranges::find(type->interfaces, interface) != type->interfaces.end()) {
            inheritConstants(type, interface);
        } else {
            added.push_back(interface);
            type->interfaces.push_back(interface);
        }
        if (type->isBuiltin) {
            addInterfacesOf(type, interface);
        }
    }
    return added;
}

} // namespace

void checkOverride(Class* type, Function* method, Function* inherited, Overridden kind) {
    const FunctionInfo& base = infoOf(inherited);
    FunctionInfo& own = infoOf(method);
    const bool isOwn = method->scope == type;
    const bool isInherited = kind == Overridden::Inherited;
    if (isOwn && isInherited &&
        (hasModifier(inherited, modifier::isPrivate) || base.hidesPrivate)) {
        own.hidesPrivate = true;
    }
    const Function* bound = signatureBound(inherited);
    if (bound != nullptr || sameName(view(base.name), "__construct")) {
        checkMethodModifiers(method, inherited);
    }
    if (bound == nullptr) {
        return;
    }
    if (isOwn && isInherited) {
        const bool isRoot = base.prototype == nullptr ||
                            (bound == inherited && sameName(view(base.name), "__construct"));
        own.prototype = isRoot ? inherited : base.prototype;
    }
    if (isInherited && restrictionOf(own.modifiers) > restrictionOf(base.modifiers)) {
        fatalAt(locationOf(method),
                {"Access level to ", qualifiedName(method), "() must be ",
                 describeRequiredAccess(base.modifiers, "class", bound->scope)});
    }
    own.overrides = own.overrides || isOwn;
    requireCompatible(
        type, [=] { return compareSignatures(type, method, bound); },
        [=](Compatibility result, const std::string& missingClass) {
            complainOfSignature(type, method, bound, result, missingClass);
        });
}

void inheritParent(Class* type) {
    const Class* parent = type->parent;
    checkExtensible(type, parent);
    type->native = parent->native;
    type->allowsDynamicProperties =
        type->allowsDynamicProperties || parent->allowsDynamicProperties;
    inheritProperties(type, parent);
    inheritConstants(type, parent);
    inheritMethods(type, parent);
}

void implementInterfaces(Class* type, const std::vector<Class*>& declared) {
    if (type->parent != nullptr && (declared.empty() || type->isBuiltin)) {
        addInterfacesOf(type, type->parent);
    } else if (type->parent != nullptr) {
        type->interfaces = type->parent->interfaces;
    }
    for (const Class* interface : listDeclaredInterfaces(type, declared)) {
        inheritConstants(type, interface);
        inheritMethods(type, interface);
        inheritProperties(type, interface);
        addInterfacesOf(type, interface);
    }
    for (const Class* interface : type->interfaces) {
        if (interface->isBuiltin && !type->isBuiltin && !type->isInterface()) {
            checkBuiltinInterface(type, interface->displayName());
        }
    }
}

} // namespace howdah::runtime
