// Declares classes: finds what each builds on, takes the steps of linking, and lays it out.
#include "runtime/core/objects/linking.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/abi/entry/objects.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/variance.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/program.h"

#include <algorithm>
#include <span>
#include <vector>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::ClassDeclaration;
using abi::Function;

namespace {

struct DeclarationState {
    Class* type = nullptr; ///< Made at the first attempt; a failed attempt leaves it unlinked.
    bool wasLinkedEarly = false;
};

DeclarationState& stateOf(int64_t index) {
    static auto* states = new std::vector<DeclarationState>(programDeclaration().classes.size());
    DeclarationState& state = (*states)[index];
    if (state.type == nullptr) {
        state.type = newClass(programDeclaration().classes[index], false);
    }
    return state;
}

Class* requireBase(std::string_view kind, std::string_view name) {
    Class* base = findExtensibleClass(name);
    if (base == nullptr) {
        throwError(kind, " \"", name, "\" not found");
    }
    return base;
}

void loadTraits(Class* type) {
    type->traits.clear();
    for (const std::string& name : type->declaration->traits) {
        Class* trait = requireBase("Trait", name);
        if (!trait->isTrait()) {
            throwError(type->displayName(), " cannot use ", trait->displayName(),
                       " - it is not a trait");
        }
        if (const auto* deprecation = findAttribute(trait->declaration->attributes, "Deprecated")) {
            reportDeprecated(
                joined("Trait ", trait->displayName(), " used by ", type->displayName()),
                *deprecation, trait, false);
        }
        if (std::ranges::find(type->traits, trait) == type->traits.end()) {
            type->traits.push_back(trait);
        }
    }
}

bool isImplicitlyStringable(const Class* type) {
    const auto isStringable = [](std::string_view name) {
        return sameName(name, "Stringable");
    };
    return !type->isTrait() && type->methods.find("__tostring") != nullptr &&
           !isStringable(type->declaration->name) &&
           std::ranges::none_of(type->declaration->interfaces, isStringable);
}

std::vector<Class*> loadInterfaces(const Class* type) {
    std::vector<Class*> interfaces;
    for (const std::string& name : type->declaration->interfaces) {
        interfaces.push_back(requireBase("Interface", name));
    }
    if (isImplicitlyStringable(type)) {
        interfaces.insert(type->isBuiltin ? interfaces.begin() : interfaces.end(),
                          builtinClass("Stringable"));
    }
    if (type->isEnum()) {
        interfaces.push_back(builtinClass("UnitEnum"));
    }
    if (type->declaration->backingType.isDeclared()) {
        interfaces.push_back(builtinClass("BackedEnum"));
    }
    return interfaces;
}

/// Everything that can throw comes first, so that a failed declaration changes no member.
std::vector<Class*> loadBases(Class* type) {
    if (!type->declaration->parent.empty()) {
        type->parent = requireBase("Class", type->declaration->parent);
    }
    loadTraits(type);
    return loadInterfaces(type);
}

void layOutSlots(Class* type) {
    if (type->parent != nullptr) {
        type->slots = type->parent->slots;
        type->hasPropertyHooks = type->parent->hasPropertyHooks;
    }
    for (Property* property : type->properties) {
        type->hasPropertyHooks = type->hasPropertyHooks || property->hasHooks();
        if (property->owner != type || property->has(modifier::isStatic | modifier::isVirtual)) {
            continue;
        }
        if (property->slot == Property::noSlot) {
            property->slot = static_cast<uint32_t>(type->slots.size());
            type->slots.emplace_back();
        }
        type->slots[property->slot] = property;
    }
    type->slotCount = static_cast<uint32_t>(type->slots.size());
}

bool implementsBuiltin(const Class* type, std::string_view name) {
    return std::ranges::any_of(type->interfaces, [name](const Class* interface) {
        return interface->isBuiltin && interface->declaration->name == name;
    });
}

void findMagicMethods(Class* type) {
    const auto method = [type](std::string_view name) {
        return type->methods.find(name);
    };
    MagicMethods& magic = type->magic;
    magic = {method("__construct"), method("__destruct"), method("__clone"),
             method("__get"),       method("__set"),      method("__isset"),
             method("__unset"),     method("__call"),     method("__callstatic"),
             method("__invoke"),    method("__tostring"), method("__debuginfo")};
    if (implementsBuiltin(type, "ArrayAccess")) {
        magic.offsetGet = method("offsetget");
        magic.offsetSet = method("offsetset");
        magic.offsetExists = method("offsetexists");
        magic.offsetUnset = method("offsetunset");
    }
    if (implementsBuiltin(type, "Countable")) {
        magic.count = method("count");
    }
    if (implementsBuiltin(type, "IteratorAggregate")) {
        magic.getIterator = method("getiterator");
    }
    if (implementsBuiltin(type, "Iterator")) {
        magic.rewind = method("rewind");
        magic.valid = method("valid");
        magic.current = method("current");
        magic.key = method("key");
        magic.next = method("next");
    }
    type->isTraversable = implementsBuiltin(type, "Traversable");
    type->isThrowable = implementsBuiltin(type, "Throwable");
}

void dropOverriddenHooks(Class* type) {
    const auto overrides = [](std::initializer_list<const Function*> methods) {
        return std::ranges::any_of(methods, [](const Function* method) {
            return method != nullptr && !isBuiltin(method);
        });
    };
    const MagicMethods& magic = type->magic;
    NativeHooks& hooks = type->native;
    hooks.count = overrides({magic.count}) ? nullptr : hooks.count;
    hooks.readElement = overrides({magic.offsetGet}) ? nullptr : hooks.readElement;
    hooks.writeElement = overrides({magic.offsetSet}) ? nullptr : hooks.writeElement;
    hooks.hasElement = overrides({magic.offsetExists}) ? nullptr : hooks.hasElement;
    hooks.unsetElement = overrides({magic.offsetUnset}) ? nullptr : hooks.unsetElement;
    if (!hooks.keepsIterator && overrides({magic.getIterator, magic.rewind, magic.valid,
                                           magic.current, magic.key, magic.next})) {
        hooks.iterate = nullptr;
    }
}

void addInheritedMembers(Class* type, const std::vector<Class*>& interfaces) {
    const bool declaresToString = type->methods.find("__tostring") != nullptr;
    bindTraits(type);
    const bool gainsToString = !declaresToString && isImplicitlyStringable(type);
    if (type->parent != nullptr) {
        inheritParent(type);
    }
    for (Property* property : type->properties) {
        if (property->owner == type && property->hasHooks()) {
            verifyHookedProperty(type, *property);
        }
    }
    bindAbstractTraitMethods(type);
    std::vector<Class*> declared = interfaces;
    if (gainsToString) {
        declared.push_back(builtinClass("Stringable"));
    }
    implementInterfaces(type, declared);
    layOutSlots(type);
    findMagicMethods(type);
    dropOverriddenHooks(type);
}

void link(Class* type, const std::vector<Class*>& interfaces) {
    addInheritedMembers(type, interfaces);
    verifyNothingIsAbstract(type);
    if (type->isEnum()) {
        verifyEnum(type);
    }
    type->hasAllMembers = true;
    settleVariance(type);
}

/// PHP links a class while compiling only if that needs no class that is still to come.
bool mayLinkEarly(Class* type) {
    const ClassDeclaration& declaration = *type->declaration;
    if (!declaration.interfaces.empty() || !declaration.traits.empty() || type->isEnum() ||
        isImplicitlyStringable(type) || findDeclaredClass(declaration.name) != nullptr) {
        return false;
    }
    if (declaration.parent.empty()) {
        return !needsUnknownClasses(type);
    }
    type->parent = findClass(declaration.parent, Autoload::No);
    return type->parent != nullptr && !needsUnknownClasses(type);
}

void declare(Class* type, int64_t index) {
    const std::string& name = type->declaration->name;
    if (const Class* previous = findDeclaredClass(name)) {
        linkError(type, describeRedeclaration(previous, previous->displayName()));
    }
    registerClass(name, type);
    std::vector<Class*> interfaces;
    try {
        interfaces = loadBases(type);
    } catch (const PhpException&) {
        if (type->isReliedOn) {
            failWhileLinking(joined(name, " with variance dependencies"));
        }
        registerClass(name, nullptr);
        throw;
    }
    runningProgram().classes[index] = type;
    link(type, interfaces);
}

} // namespace

void failWhileLinking(const std::string& activity) {
    const auto exception = adopt(takeException());
    fatal("During inheritance of ", activity, ": Uncaught ", adopt(toString(exception.value())));
}

Class* linkBuiltinClass(const abi::BuiltinClass& builtin) {
    auto parsed = abi::parseClass(builtin.declaration);
    if (!parsed.value) {
        fatal("The declaration of ", builtin.name, " is malformed: ", parsed.error);
    }
    Class* type = newClass(*new ClassDeclaration(std::move(*parsed.value)), true);
    registerClass(builtin.name, type);
    for (const abi::BuiltinFunction& method : std::span(builtin.methods, builtin.methodCount)) {
        addMethod(type, newBuiltinMethod(method, type));
    }
    addInheritedMembers(type, loadBases(type));
    type->hasAllMembers = type->isLinked = true;
    if (builtin.setUp != nullptr) {
        builtin.setUp(*type);
    }
    return type;
}

extern "C" void hw_declare_class_early(int64_t index) {
    guard([index] {
        DeclarationState& state = stateOf(index);
        state.wasLinkedEarly = mayLinkEarly(state.type);
        if (state.wasLinkedEarly) {
            declare(state.type, index);
        }
    });
}

extern "C" Class* hw_declare_class(int64_t index) {
    return guard([index] {
        const DeclarationState& state = stateOf(index);
        if (!state.wasLinkedEarly &&
            !(state.type->isLinked && state.type->has(modifier::isAnonymous))) {
            declare(state.type, index);
        }
        return state.type;
    });
}

} // namespace howdah::runtime
