// The last checks on a class that has all its members.
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"

#include <string>
#include <vector>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Function;

namespace {

/// The methods, then the hooks.
std::vector<const Function*> functionsOf(const Class* type) {
    std::vector<const Function*> functions;
    for (const Function* method : type->methods) {
        functions.push_back(method);
    }
    for (const Property* property : type->properties) {
        for (const Function* hook : {property->getHook, property->setHook}) {
            if (hook != nullptr) {
                functions.push_back(hook);
            }
        }
    }
    return functions;
}

} // namespace

/// Even an abstract class must implement the private abstract methods of its traits.
void verifyNothingIsAbstract(const Class* type) {
    constexpr size_t mostListed = 3;
    if (type->isInterface() || type->isTrait()) {
        return;
    }
    const bool isAbstractClass = type->has(modifier::isAbstract);
    size_t count = 0;
    std::string list;
    for (const Function* function : functionsOf(type)) {
        if (!hasModifier(function, modifier::isAbstract) ||
            (isAbstractClass && !hasModifier(function, modifier::isPrivate))) {
            continue;
        }
        if (count <= mostListed) {
            list += joined(count == 0 ? "" : ", ",
                           count < mostListed ? qualifiedName(function) : "...");
        }
        ++count;
    }
    if (count == 0) {
        return;
    }
    const std::string subject = joined(capitalKindName(type), ' ', type->displayName());
    const char* noun = count == 1 ? " method" : " methods";
    if (isAbstractClass || type->isEnum() || type->has(modifier::isAnonymous)) {
        linkError(type, subject, " must implement ", count, " abstract", noun, " (", list, ')');
    }
    linkError(type, subject, " contains ", count, " abstract", noun,
              " and must therefore be declared abstract or implement the remaining", noun, " (",
              list, ')');
}

void verifyOverrides(const Class* type) {
    if (type->isTrait()) {
        return;
    }
    for (const Function* function : functionsOf(type)) {
        if (function->scope == type && !infoOf(function).overrides &&
            findAttribute(function->declaration->attributes, "Override") != nullptr) {
            fatalAt(locationOf(function),
                    {qualifiedName(function),
                     "() has #[\\Override] attribute, but no matching parent method exists"});
        }
    }
    for (const Property* property : type->properties) {
        if (property->owner == type && !property->overrides &&
            findAttribute(property->declaration->attributes, "Override") != nullptr) {
            linkError(type, type->displayName(), "::$", property->name,
                      " has #[\\Override] attribute, but no matching parent property exists");
        }
    }
}

} // namespace howdah::runtime
