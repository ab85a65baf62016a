// Compares and prints the signatures of methods, and the types of properties and constants.
#include "runtime/abi/declaration_text.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/objects/variance.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Constant;
using abi::Function;
using abi::ParameterDeclaration;

namespace {

Compatibility compareParameters(const ParameterDeclaration* own, Class* scope,
                                const ParameterDeclaration& inherited, Class* inheritedScope) {
    if (own == nullptr || own->byReference != inherited.byReference) {
        return Compatibility::No;
    }
    if (!own->type.isDeclared() || own->type.mask == abi::TypeDeclaration::mixed) {
        return Compatibility::Yes;
    }
    return inherited.type.isDeclared()
               ? isSubtype({inherited.type, inheritedScope}, {own->type, scope})
               : Compatibility::No;
}

std::string describeDefault(const Constant& value, bool isBuiltin) {
    constexpr size_t shownBytes = 10;
    switch (value.kind) {
    case Constant::Kind::Undefined:
        return "<default>";
    case Constant::Kind::Named:
    case Constant::Kind::Computed:
        return value.text.empty() ? "<expression>" : value.text;
    case Constant::Kind::Array:
        return value.elements.empty() ? "[]" : "[...]";
    case Constant::Kind::Float:
        return joined(adopt(toString(floatValue(value.real))));
    case Constant::Kind::String:
        if (!isBuiltin) {
            return joined('\'', value.text.substr(0, shownBytes),
                          value.text.size() > shownBytes ? "...'" : "'");
        }
        [[fallthrough]];
    default:
        return abi::printConstant(value);
    }
}

} // namespace

const Function* signatureBound(const Function* inherited) {
    const FunctionInfo& info = infoOf(inherited);
    if (sameName(view(info.name), "__construct")) {
        const bool isOwnBound =
            info.prototype == nullptr || hasModifier(inherited, modifier::isAbstract);
        const Function* root = isOwnBound ? inherited : info.prototype;
        return hasModifier(root, modifier::isAbstract) ? root : nullptr;
    }
    const bool isPrivate =
        (info.modifiers & (modifier::isPrivate | modifier::isAbstract)) == modifier::isPrivate;
    return isPrivate ? nullptr : inherited;
}

Compatibility compareSignatures(Class* type, const Function* method, const Function* inherited) {
    Class* scope = method->scope->isTrait() ? type : method->scope;
    Class* inheritedScope = inherited->scope->isTrait() ? type : inherited->scope;
    if (infoOf(method).requiredCount > infoOf(inherited).requiredCount ||
        (infoOf(inherited).modifiers & ~infoOf(method).modifiers & modifier::returnsReference) !=
            0 ||
        (inherited->flags & ~method->flags & function_flag::variadic) != 0) {
        return Compatibility::No;
    }
    Compatibility result = Compatibility::Yes;
    const size_t count =
        std::max(method->declaration->parameters.size(), inherited->declaration->parameters.size());
    for (size_t position = 0; position < count && result != Compatibility::No; ++position) {
        if (const ParameterDeclaration* wanted = parameterAt(inherited, position)) {
            result = std::max(result, compareParameters(parameterAt(method, position), scope,
                                                        *wanted, inheritedScope));
        }
    }
    const auto& returned = method->declaration->returnType;
    const auto& promised = inherited->declaration->returnType;
    if (result == Compatibility::No || !promised.isDeclared()) {
        return result;
    }
    const Compatibility ofResult = returned.isDeclared()
                                       ? isSubtype({returned, scope}, {promised, inheritedScope})
                                       : Compatibility::No;
    const bool isExcused =
        ofResult == Compatibility::No && hasModifier(inherited, modifier::tentativeReturn);
    return std::max(result, isExcused ? Compatibility::OnlyTentativeFails : ofResult);
}

/// A virtual property that can only be read is covariant, and one that can only be set is
/// contravariant.
Compatibility comparePropertyTypes(const Property& property, const Property& inherited) {
    if (!inherited.isTyped() || !property.isTyped()) {
        return inherited.isTyped() == property.isTyped() ? Compatibility::Yes : Compatibility::No;
    }
    if (property.type().mask == inherited.type().mask &&
        property.type().classes == inherited.type().classes && property.owner == inherited.owner) {
        return Compatibility::Yes;
    }
    const bool isVirtual = inherited.has(modifier::isVirtual);
    const ScopedType own{property.type(), property.owner};
    const ScopedType wanted{inherited.type(), inherited.owner};
    Compatibility result = Compatibility::Yes;
    if (!isVirtual || inherited.getHook != nullptr) {
        result = isSubtype(own, wanted);
    }
    if (!isVirtual || inherited.setHook != nullptr) {
        result = std::max(result, isSubtype(wanted, own));
    }
    return result;
}

Compatibility compareConstantTypes(const ClassConstant& constant, const ClassConstant& inherited) {
    const auto& own = constant.declaration->type;
    const auto& wanted = inherited.declaration->type;
    if (inherited.has(modifier::isPrivate) || !wanted.isDeclared()) {
        return Compatibility::Yes;
    }
    return own.isDeclared() ? isSubtype({own, constant.owner}, {wanted, inherited.owner})
                            : Compatibility::No;
}

Compatibility compareSetHookType(const Property& property) {
    if (property.setHook == nullptr || !property.isTyped()) {
        return Compatibility::Yes;
    }
    const auto& accepted = property.setHook->declaration->parameters.front().type;
    return accepted.isDeclared()
               ? isSubtype({property.type(), property.owner}, {accepted, property.setHook->scope})
               : Compatibility::No;
}

std::string describeSignature(const Function* method, const Class* scope) {
    std::string text = hasModifier(method, modifier::returnsReference) ? "& " : "";
    text += qualifiedName(method) + "(";
    const auto& parameters = method->declaration->parameters;
    for (size_t position = 0; position < parameters.size(); ++position) {
        const ParameterDeclaration& parameter = parameters[position];
        text += position == 0 ? "" : ", ";
        if (parameter.type.isDeclared()) {
            text += describeType(parameter.type, scope) + " ";
        }
        text += joined(parameter.byReference ? "&" : "", parameter.isVariadic ? "...$" : "$",
                       parameter.name);
        if (position >= infoOf(method).requiredCount && !parameter.isVariadic) {
            text += " = " + describeDefault(parameter.defaultValue, isBuiltin(method));
        }
    }
    const auto& returned = method->declaration->returnType;
    return text + (returned.isDeclared() ? "): " + describeType(returned, scope) : ")");
}

} // namespace howdah::runtime
