// Tests values against declared types, and converts scalars by PHP's weak rules.
#include "runtime/core/objects/types.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/callable.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace howdah::runtime {

using abi::TypeDeclaration;

namespace {

struct ResolvedName {
    const std::string* name;
    Class* type;
};

/// By the address of a name in a declaration, which is never freed.
std::array<ResolvedName, 512> resolvedNames;

Class* classNamedInType(const std::string& name, Class* self) {
    const size_t index = reinterpret_cast<uintptr_t>(&name) / sizeof(void*) / 2;
    ResolvedName& known = resolvedNames[index % resolvedNames.size()];
    if (known.name == &name) {
        return known.type;
    }
    if (sameName(name, "self") || sameName(name, "parent")) {
        const bool isSelf = sameName(name, "self");
        if (self == nullptr) {
            fatal("Cannot access \"", isSelf ? "self" : "parent",
                  "\" when no class scope is active");
        }
        if (!isSelf && self->parent == nullptr) {
            fatal("Cannot access \"parent\" when current class scope has no parent");
        }
        return isSelf ? self : self->parent;
    }
    Class* type = findClass(name, Autoload::No);
    if (type != nullptr) {
        known = {&name, type};
    }
    return type;
}

bool objectHasType(const TypeDeclaration& type, const Object* object, TypeScope scope) {
    const auto isInstance = [&](const std::string& name) {
        const Class* wanted = classNamedInType(name, scope.self);
        return wanted != nullptr && instanceOf(object, wanted);
    };
    for (const auto& intersection : type.classes) {
        if (std::ranges::all_of(intersection, isInstance)) {
            return true;
        }
    }
    if ((type.mask & TypeDeclaration::iterable) != 0 && object->type->isTraversable) {
        return true;
    }
    return (type.mask & TypeDeclaration::staticClass) != 0 && scope.called != nullptr &&
           instanceOf(object, scope.called);
}

/// The number that a scalar stands for, or Undefined.
Value weakNumber(Value value) {
    if (value.tag == Tag::String) {
        return parseNumeric(view(value.string));
    }
    if (value.tag == Tag::Bool) {
        return intValue(value.integer);
    }
    return value.tag == Tag::Int || value.tag == Tag::Float ? value : undefinedValue();
}

std::optional<int64_t> weakInteger(Value value, Value number) {
    if (number.tag == Tag::Int) {
        return number.integer;
    }
    if (number.tag != Tag::Float || !fitsInt(number.real)) {
        return std::nullopt;
    }
    if (std::trunc(number.real) != number.real) {
        if (value.tag == Tag::String) {
            deprecateLostPrecision(view(value.string));
        } else {
            deprecateLostPrecision(number.real);
        }
    }
    return static_cast<int64_t>(number.real);
}

Value weakScalar(uint32_t mask, Value value) {
    const bool takesInt = (mask & bit(Tag::Int)) != 0;
    const bool takesFloat = (mask & bit(Tag::Float)) != 0;
    const Value number = takesInt || takesFloat ? weakNumber(value) : undefinedValue();
    if (takesInt && takesFloat && number.tag != Tag::Undefined) {
        return number;
    }
    if (const auto integer = takesInt ? weakInteger(value, number) : std::nullopt) {
        return intValue(*integer);
    }
    if (takesFloat && number.tag != Tag::Undefined) {
        return floatValue(toFloat(number));
    }
    const bool isScalar = value.tag >= Tag::Bool && value.tag <= Tag::String;
    const bool isStringable =
        value.tag == Tag::Object && value.object->type->magic.toString != nullptr;
    if ((mask & bit(Tag::String)) != 0 && (isScalar || isStringable)) {
        return stringValue(toString(value));
    }
    return (mask & bit(Tag::Bool)) != 0 && isScalar ? boolValue(toBool(value)) : undefinedValue();
}

} // namespace

uint32_t acceptedTags(const TypeDeclaration& type) {
    if (!type.isDeclared()) {
        return TypeDeclaration::mixed;
    }
    const bool takesIterable = (type.mask & TypeDeclaration::iterable) != 0;
    return (type.mask & TypeDeclaration::mixed) | (takesIterable ? bit(Tag::Array) : 0);
}

bool hasType(const TypeDeclaration& type, Value value, TypeScope scope) {
    if ((acceptedTags(type) & bit(value.tag)) != 0) {
        return true;
    }
    if (value.tag == Tag::Object && objectHasType(type, value.object, scope)) {
        return true;
    }
    if (value.tag == Tag::Bool) {
        const bool isTrue = value.integer != 0;
        return (type.mask & (isTrue ? TypeDeclaration::onlyTrue : TypeDeclaration::onlyFalse)) != 0;
    }
    if (value.tag == Tag::Null) {
        return (type.mask & TypeDeclaration::voidType) != 0;
    }
    return (type.mask & TypeDeclaration::callable) != 0 && isCallable(value);
}

bool coerceScalar(uint32_t mask, Value& value, bool strict) {
    if (strict && (value.tag != Tag::Int || (mask & bit(Tag::Float)) == 0)) {
        return false;
    }
    const Value converted = weakScalar(mask, share(value).get());
    if (converted.tag == Tag::Undefined) {
        return false;
    }
    replace(value, converted);
    return true;
}

std::string_view describeValue(Value value) {
    value = dereference(value);
    if (value.tag == Tag::Bool) {
        return value.integer != 0 ? "true" : "false";
    }
    return describeValueType(value);
}

std::string_view describeValueType(Value value) {
    static constexpr std::array<std::string_view, 9> names = {
        "null", "null", "bool", "int", "float", "string", "array", "object", "resource"};
    value = dereference(value);
    return value.tag == Tag::Object ? value.object->type->displayName()
                                    : names[static_cast<size_t>(value.tag)];
}

std::string describeType(const TypeDeclaration& type, const Class* scope) {
    TypeDeclaration resolved = type;
    for (auto& intersection : resolved.classes) {
        for (std::string& name : intersection) {
            if (scope != nullptr && sameName(name, "self")) {
                name = scope->displayName();
            } else if (scope != nullptr && scope->parent != nullptr && sameName(name, "parent")) {
                name = scope->parent->displayName();
            }
        }
    }
    return abi::spellType(resolved);
}

std::string describeTypedProperty(const Property& property) {
    return joined("property ", property.owner->displayName(), "::$", property.name, " of type ",
                  describeType(property.type(), property.owner));
}

bool isStrictFrame(const abi::Frame* frame) {
    return frame != nullptr &&
           (frame->function->declaration->modifiers & abi::modifier::strictTypes) != 0;
}

void coerceForProperty(Property& property, Value& value, bool strict) {
    if ((property.accepted & bit(value.tag)) != 0 ||
        (value.tag == Tag::Object && value.object->type == property.lastAcceptedClass)) {
        return;
    }
    if (hasType(property.type(), value, {property.owner})) {
        if (value.tag == Tag::Object) {
            property.lastAcceptedClass = value.object->type;
        }
        return;
    }
    if (!coerceScalar(property.type().mask, value, strict)) {
        throwTypeError("Cannot assign ", describeValue(value), " to ",
                       describeTypedProperty(property));
    }
}

} // namespace howdah::runtime
