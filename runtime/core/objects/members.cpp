// Gives a new class the members that its own declaration lists.
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <array>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

abi::Function* adoptFunction(Class* type, uint32_t index) {
    if (index == abi::noFunction) {
        return nullptr;
    }
    abi::Function* function = &runningProgram().functions[index];
    function->scope = type;
    return function;
}

/// Makes explicit what PHP implies, and drops a set visibility that restricts nothing.
uint32_t effectiveModifiers(const Class* type, uint32_t modifiers) {
    constexpr uint32_t anySet = modifier::publicSet | modifier::protectedSet | modifier::privateSet;
    if (type->has(modifier::isReadonly)) {
        modifiers |= modifier::isReadonly;
    }
    if ((modifiers & (modifier::isReadonly | anySet)) == modifier::isReadonly) {
        modifiers |= modifier::protectedSet;
    }
    modifiers &= ~modifier::publicSet;
    if ((modifiers & modifier::isPrivate) != 0) {
        modifiers &= ~anySet;
    } else if ((modifiers & modifier::isProtected) != 0) {
        modifiers &= ~modifier::protectedSet;
    }
    return (modifiers & modifier::privateSet) != 0 ? modifiers | modifier::isFinal : modifiers;
}

String* mangle(const Property& property) {
    if (restrictionOf(property.modifiers) == 0) {
        return property.name;
    }
    const std::string_view owner =
        property.has(modifier::isPrivate) ? view(property.owner->name) : "*";
    return internString(joined('\0', owner, '\0', property.name));
}

} // namespace

std::string_view kindName(const Class* type) {
    static constexpr std::array<std::string_view, 4> names = {"class", "interface", "trait",
                                                              "enum"};
    return names[static_cast<size_t>(type->declaration->kind)];
}

std::string capitalKindName(const Class* type) {
    std::string name(kindName(type));
    name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

SourceLocation locationOf(const Class* type) {
    return type->isBuiltin ? currentLocation()
                           : locationIn(type->declaration->file, type->declaration->line);
}

SourceLocation locationOf(const abi::Function* function) {
    return isBuiltin(function)
               ? currentLocation()
               : locationIn(function->declaration->file, function->declaration->line);
}

int restrictionOf(uint32_t modifiers) {
    return static_cast<int>(modifiers & (modifier::isProtected | modifier::isPrivate));
}

std::string describeRequiredAccess(uint32_t modifiers, std::string_view kind, const Class* owner) {
    return joined(visibilityName(modifiers), " (as in ", kind, ' ', owner->displayName(), ')',
                  restrictionOf(modifiers) == 0 ? "" : " or weaker");
}

void addMethod(Class* type, abi::Function* method) {
    type->methods.set(FoldedName(view(infoOf(method).name)).interned(), method);
}

Property* addProperty(Class* type, const abi::PropertyDeclaration& declaration) {
    auto* property = new Property{.name = internString(declaration.name),
                                  .owner = type,
                                  .firstOwner = type,
                                  .declaration = &declaration,
                                  .modifiers = effectiveModifiers(type, declaration.modifiers),
                                  .accepted = acceptedTags(declaration.type)};
    property->mangledName = mangle(*property);
    type->properties.set(property->name, property);
    return property;
}

Class* newClass(const abi::ClassDeclaration& declaration, bool isBuiltin) {
    auto* type = new Class{.name = internString(declaration.name), .declaration = &declaration};
    type->isBuiltin = isBuiltin;
    type->allowsDynamicProperties =
        findAttribute(declaration.attributes, "AllowDynamicProperties") != nullptr;
    for (const auto& constant : declaration.constants) {
        String* name = internString(constant.name);
        type->constants.set(name, new ClassConstant{name, type, &constant});
    }
    for (const uint32_t index : declaration.methods) {
        abi::Function* method = adoptFunction(type, index);
        if (infoOf(method).hookedProperty == nullptr) {
            addMethod(type, method);
        }
    }
    if (type->isEnum()) {
        addEnumMembers(type);
    }
    for (const auto& declared : declaration.properties) {
        Property* property = addProperty(type, declared);
        property->getHook = adoptFunction(type, declared.getHook);
        property->setHook = adoptFunction(type, declared.setHook);
    }
    return type;
}

} // namespace howdah::runtime
