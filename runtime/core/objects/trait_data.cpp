// Copies the constants and properties of traits into a class. A second definition must be the same.
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/objects/variance.h"
#include "runtime/core/operators/compare.h"

#include <map>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

/// The trait or class that gave each member first, for messages.
using Origins = std::map<const String*, const Class*>;

bool haveSameType(Class* type, const abi::TypeDeclaration& left,
                  const abi::TypeDeclaration& right) {
    if (!left.isDeclared() || !right.isDeclared()) {
        return left.isDeclared() == right.isDeclared();
    }
    return isSubtype({left, type}, {right, type}) == Compatibility::Yes &&
           isSubtype({right, type}, {left, type}) == Compatibility::Yes;
}

/// An untyped property with no default starts as null.
bool haveSameValue(Class* type, const abi::Constant& left, const abi::Constant& right,
                   bool isTyped) {
    const auto evaluate = [&](const abi::Constant& constant) {
        const Value value = evaluateConstant(constant, type);
        return adopt(value.tag == Tag::Undefined && !isTyped ? nullValue() : value);
    };
    const ValueHandle first = evaluate(left);
    const ValueHandle second = evaluate(right);
    if (first.tag() == Tag::Undefined || second.tag() == Tag::Undefined) {
        return first.tag() == second.tag();
    }
    return identical(first.get(), second.get());
}

std::string describeClash(const Class* type, const Origins& origins, const Class* trait,
                          const String* name, const std::string& member) {
    const auto first = origins.find(name);
    return joined((first != origins.end() ? first->second : type)->displayName(), " and ",
                  trait->displayName(), " define the same ", member, " in the composition of ",
                  type->displayName(), ". ");
}

constexpr const char* definitionDiffers =
    "However, the definition differs and is considered incompatible. Class was composed";

void bindConstant(Class* type, const Class* trait, const ClassConstant& constant,
                  Origins& origins) {
    const ClassConstant* existing = type->constants.find(constant.name);
    if (existing == nullptr) {
        type->constants.set(constant.name,
                            new ClassConstant{constant.name, type, constant.declaration});
        origins[constant.name] = trait;
        return;
    }
    const abi::ConstantDeclaration& own = *existing->declaration;
    const abi::ConstantDeclaration& offered = *constant.declaration;
    if (own.isCase) {
        linkError(type, "Cannot use trait ", trait->displayName(), ", because ",
                  trait->displayName(), "::", constant.name, " conflicts with enum case ",
                  type->displayName(), "::", constant.name);
    }
    if (own.modifiers != offered.modifiers || !haveSameType(type, own.type, offered.type) ||
        !haveSameValue(type, own.value, offered.value, true)) {
        linkError(type,
                  describeClash(type, origins, trait, constant.name,
                                joined("constant (", constant.name, ')')),
                  definitionDiffers);
    }
}

abi::Function* copyHook(Class* type, const abi::Function* hook) {
    if (hook == nullptr) {
        return nullptr;
    }
    abi::Function* copy = copyFunction(hook);
    copy->scope = type;
    return copy;
}

void checkSameProperty(Class* type, const Class* trait, const Property& own,
                       const Property& offered, const Origins& origins) {
    const std::string member = joined("property ($", own.name, ')');
    if (own.hasHooks() || offered.hasHooks()) {
        linkError(type, describeClash(type, origins, trait, own.name, "hooked " + member),
                  "Conflict resolution between hooked properties is currently not supported. Class "
                  "was composed");
    }
    if (((own.modifiers ^ offered.modifiers) & ~modifier::isPromoted) != 0 ||
        !haveSameType(type, own.type(), offered.type()) ||
        !haveSameValue(type, own.declaration->defaultValue, offered.declaration->defaultValue,
                       own.isTyped())) {
        linkError(type, describeClash(type, origins, trait, own.name, member), definitionDiffers);
    }
}

void bindProperty(Class* type, const Class* trait, const Property& offered, Origins& origins) {
    if (const Property* existing = type->properties.find(offered.name)) {
        checkSameProperty(type, trait, *existing, offered, origins);
        return;
    }
    if (type->has(modifier::isReadonly) && !offered.has(modifier::isReadonly)) {
        linkError(type, "Readonly class ", type->displayName(),
                  " cannot use trait with a non-readonly property ", trait->displayName(), "::$",
                  offered.name);
    }
    Property* property = addProperty(type, *offered.declaration);
    property->getHook = copyHook(type, offered.getHook);
    property->setHook = copyHook(type, offered.setHook);
    origins[offered.name] = trait;
}

} // namespace

void bindTraitData(Class* type) {
    Origins origins;
    for (const Class* trait : type->traits) {
        for (const ClassConstant* constant : trait->constants) {
            bindConstant(type, trait, *constant, origins);
        }
    }
    origins.clear();
    for (const Class* trait : type->traits) {
        for (const Property* property : trait->properties) {
            bindProperty(type, trait, *property, origins);
        }
    }
}

} // namespace howdah::runtime
