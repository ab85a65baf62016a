// Computes class constants and property defaults when they are first needed.
#include "runtime/abi/entry/objects.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <vector>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Constant;

namespace {

Value namedConstant(std::string_view name, Class* scope) {
    const size_t separator = name.find("::");
    if (separator != std::string_view::npos) {
        const std::string_view className = name.substr(0, separator);
        Class* type = sameName(className, "self") ? scope : requireClass(className);
        const std::string_view member = name.substr(separator + 2);
        return member == "class" ? stringValue(type->name) : classConstant(type, member, scope);
    }
    const Value* value = findConstant(name, true);
    if (value == nullptr) {
        throwError("Undefined constant \"", name, '"');
    }
    return *value;
}

Value runInitializer(int64_t index, Class* scope) {
    abi::Function initializer = runningProgram().functions[index];
    initializer.scope = scope;
    return call({&initializer, selfOf(scope)});
}

Value computeConstant(const ClassConstant& constant) {
    const abi::ConstantDeclaration& declaration = *constant.declaration;
    if (declaration.isCase) {
        return newEnumCase(constant);
    }
    auto value = adopt(evaluateConstant(declaration.value, constant.owner));
    if (!hasType(declaration.type, value.get(), {constant.owner, constant.owner}) &&
        !coerceScalar(declaration.type.mask, value.slot(), true)) {
        throwTypeError("Cannot assign ", describeValueType(value.get()), " to class constant ",
                       constant.owner->displayName(), "::", constant.name, " of type ",
                       describeType(declaration.type, constant.owner));
    }
    return value.take();
}

void computeDefaults(Class* type) {
    std::vector<ValueHandle> defaults;
    for (Property* property : type->slots) {
        defaults.push_back(property->owner == type ? adopt(computeInitialValue(*property))
                                                   : share(type->parent->defaults[property->slot]));
    }
    if (type->defaults == nullptr) {
        type->defaults = new Value[defaults.size()];
        for (size_t index = 0; index < defaults.size(); ++index) {
            type->defaults[index] = defaults[index].take();
        }
    }
}

const abi::Attribute* deprecationOf(const ClassConstant& constant) {
    return findAttribute(constant.declaration->attributes, "Deprecated");
}

/// Null only with `quiet`.
ClassConstant* lookUpConstant(Class* type, std::string_view name, const Class* scope, bool quiet) {
    ClassConstant* constant = type->constants.find(name);
    const bool isHidden =
        constant != nullptr && constant->owner != scope &&
        (constant->has(modifier::isPrivate) ||
         (constant->has(modifier::isProtected) && !sharesProtected(constant->owner, scope)));
    if (quiet) {
        return isHidden || type->isTrait() ? nullptr : constant;
    }
    if (constant == nullptr) {
        throwError("Undefined constant ", type->displayName(), "::", name);
    }
    if (isHidden) {
        throwError("Cannot access ", visibilityName(constant->declaration->modifiers), " constant ",
                   type->displayName(), "::", name);
    }
    if (type->isTrait()) {
        throwError("Cannot access trait constant ", type->displayName(), "::", name, " directly");
    }
    const abi::Attribute* deprecation = deprecationOf(*constant);
    if (deprecation != nullptr && !constant->isBeingReported) {
        constant->isBeingReported = true;
        const Deferred end([constant] { constant->isBeingReported = false; });
        reportDeprecated(joined(constant->declaration->isCase ? "Enum case " : "Constant ",
                                constant->owner->displayName(), "::", name),
                         *deprecation, constant->owner, constant->owner->isBuiltin);
    }
    return constant;
}

/// PHP notices a cycle only among reads that constant expressions make, and names the first of
/// those that comes round again.
Value readFromInitializer(ClassConstant& constant, const Class* type) {
    if (constant.value.tag != Tag::Undefined) {
        return constant.value;
    }
    if (constant.isBeingComputed) {
        const bool isOwn = hw_frame->function->scope == type;
        throwError("Cannot declare self-referencing constant ",
                   isOwn ? "self" : type->displayName(), "::", constant.name);
    }
    constant.isBeingComputed = true;
    const Deferred end([&constant] { constant.isBeingComputed = false; });
    return valueOf(constant);
}

} // namespace

Value evaluateConstant(const Constant& constant, Class* scope) {
    switch (constant.kind) {
    case Constant::Kind::Null:
        return nullValue();
    case Constant::Kind::Bool:
        return boolValue(constant.integer != 0);
    case Constant::Kind::Int:
        return intValue(constant.integer);
    case Constant::Kind::Float:
        return floatValue(constant.real);
    case Constant::Kind::String:
        return stringValue(internString(constant.text));
    case Constant::Kind::Array:
        return arrayValue(immortalArray(constant));
    case Constant::Kind::Named:
        return retain(namedConstant(constant.text, scope));
    case Constant::Kind::Computed:
        return runInitializer(constant.integer, scope);
    case Constant::Kind::Undefined:
        break;
    }
    return undefinedValue();
}

Value valueOf(ClassConstant& constant) {
    if (constant.value.tag == Tag::Undefined) {
        checkStack();
        auto computed = adopt(computeConstant(constant));
        // An autoloader or error handler may have computed it meanwhile.
        if (constant.value.tag == Tag::Undefined) {
            constant.value = computed.take();
        }
    }
    return constant.value;
}

Value computeInitialValue(Property& property) {
    auto value = adopt(evaluateConstant(property.declaration->defaultValue, property.owner));
    if (value.tag() == Tag::Undefined) {
        return property.isTyped() ? uninitializedSlot : nullValue();
    }
    coerceForProperty(property, value.slot(), true);
    return value.take();
}

void initializeClass(Class* type) {
    if (type->isInitialized) {
        return;
    }
    if (type->parent != nullptr) {
        initializeClass(type->parent);
    }
    for (ClassConstant* constant : type->constants) {
        valueOf(*constant);
    }
    computeDefaults(type);
    for (Property* property : type->properties) {
        if (property->has(modifier::isStatic) && property->owner == type &&
            property->staticValue.tag == Tag::Undefined) {
            replace(property->staticValue, computeInitialValue(*property));
        }
    }
    indexEnumCases(type);
    type->isInitialized = true;
}

Value classConstant(Class* type, std::string_view name, Class* scope) {
    return valueOf(*lookUpConstant(type, name, scope, false));
}

Value classConstantByName(std::string_view className, std::string_view name, bool quiet) {
    Class* type = relativeClass(className);
    if (type == nullptr) {
        type = quiet ? findClass(className) : requireClass(className);
    }
    ClassConstant* constant =
        type != nullptr ? lookUpConstant(type, name, callingScope(), quiet) : nullptr;
    return constant != nullptr ? valueOf(*constant) : undefinedValue();
}

extern "C" Value hw_class_constant(Value name, Class* type, abi::SiteCache* site) {
    Class* scope = hw_frame->function->scope;
    if (site->key == type && site->scope == scope) [[likely]] {
        return retain(*reinterpret_cast<Value*>(site->data));
    }
    return guard([&] {
        if (name.tag != Tag::String) {
            throwTypeError("Cannot use value of type ", describeValueType(name),
                           " as class constant name");
        }
        if (sameName(view(name.string), "class")) {
            return stringValue(type->name);
        }
        ClassConstant& constant = *lookUpConstant(type, view(name.string), scope, false);
        if (runsConstantExpression()) {
            return retain(readFromInitializer(constant, type));
        }
        if (type->declaration->backingType.isDeclared() && !type->isBuiltin) {
            initializeClass(type);
        }
        const Value value = valueOf(constant);
        if (deprecationOf(constant) == nullptr) {
            *site = {type, scope, reinterpret_cast<uintptr_t>(&constant.value)};
        }
        return retain(value);
    });
}

} // namespace howdah::runtime
