// The members that PHP gives every enum, and the objects that are its cases.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/string.h"

#include <array>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

Value listCases(abi::Frame* frame) {
    auto cases = adopt(newList(frame->function->scope->constants.size()));
    for (ClassConstant* constant : frame->function->scope->constants) {
        if (constant->declaration->isCase) {
            arrayAppend(cases.get(), retain(valueOf(*constant)));
        }
    }
    return cases.takeValue();
}

/// The key of a backing value in `Class::casesByValue`.
std::string_view caseKey(const Value& backing) {
    if (backing.tag == Tag::String) {
        return view(backing.string);
    }
    return {reinterpret_cast<const char*>(&backing.integer), sizeof backing.integer};
}

/// The declared `string|int` is narrowed to the enum's own backing type.
Value findCase(abi::Frame* frame) {
    Class* type = frame->function->scope;
    const abi::TypeDeclaration& backing = type->declaration->backingType;
    Value& wanted = argumentSlots(frame)[0];
    if (!hasType(backing, wanted) &&
        !coerceScalar(backing.mask, wanted, isStrictFrame(frame->parent))) {
        throwTypeError(describeArgument(frame->function, 0), " must be of type ",
                       describeType(backing, type), ", ", describeValue(wanted), " given");
    }
    initializeClass(type);
    const ClassConstant* found = type->casesByValue.find(caseKey(wanted));
    return found != nullptr ? retain(found->value) : nullValue();
}

Value requireCase(abi::Frame* frame) {
    const Value found = findCase(frame);
    if (found.tag == Tag::Null) {
        const Value wanted = argumentSlots(frame)[0];
        const char* quote = wanted.tag == Tag::String ? "\"" : "";
        raiseNew("ValueError", quote, adopt(toString(wanted)), quote,
                 " is not a valid backing value for enum ", frame->function->scope->displayName());
    }
    return found;
}

void addEnumMethod(Class* type, const abi::BuiltinFunction& builtin) {
    if (findMethod(type, builtin.name) != nullptr) {
        linkError(type, "Cannot redeclare ", type->displayName(),
                  "::", FoldedName(builtin.name).text(), "()");
    }
    addMethod(type, newBuiltinMethod(builtin, type));
}

void addEnumProperty(Class* type, const char* name, uint32_t mask) {
    addProperty(type, *new abi::PropertyDeclaration{name, modifier::isReadonly, {mask}});
}

} // namespace

void addEnumMembers(Class* type) {
    type->native.isCloneable = false;
    type->native.refusesDynamicProperties = true;
    type->native.compare = [](Object* left, Object* right) {
        return left == right ? 0 : 1;
    };
    addEnumProperty(type, "name", bit(Tag::String));
    addEnumMethod(type, {"cases", "static (): array", listCases, nullptr});
    if (type->declaration->backingType.isDeclared()) {
        addEnumProperty(type, "value", type->declaration->backingType.mask);
        addEnumMethod(type, {"from", "static (string|int $value): static", requireCase, nullptr});
        addEnumMethod(type, {"tryFrom", "static (string|int $value): ?static", findCase, nullptr});
    }
}

void verifyEnum(const Class* type) {
    static constexpr std::array forbidden = {
        "__construct",   "__destruct", "__clone",    "__get",       "__set",
        "__unset",       "__isset",    "__toString", "__debugInfo", "__serialize",
        "__unserialize", "__sleep",    "__wakeup",   "__set_state"};
    if (type->properties.size() > (type->declaration->backingType.isDeclared() ? 2U : 1U)) {
        linkError(type, "Enum ", type->displayName(), " cannot include properties");
    }
    for (const char* name : forbidden) {
        if (findMethod(type, name) != nullptr) {
            linkError(type, "Enum ", type->displayName(), " cannot include magic method ", name);
        }
    }
    for (const Class* interface : type->interfaces) {
        if (interface->displayName() == "Serializable") {
            linkError(type, "Enum ", type->displayName(),
                      " cannot implement the Serializable interface");
        }
    }
}

Value newEnumCase(const ClassConstant& constant) {
    static std::array<Value, 2> noDefaults{};
    Class* type = constant.owner;
    auto backing = adopt(evaluateConstant(constant.declaration->value, type));
    // Cases are made while their class is being initialized, and fill every slot themselves.
    if (type->defaults == nullptr) {
        type->defaults = noDefaults.data();
    }
    Object* object = allocateObject(type);
    slotsOf(object)[0] = stringValue(constant.name);
    if (type->slotCount > 1) {
        slotsOf(object)[1] = backing.take();
    }
    return objectValue(object);
}

void indexEnumCases(Class* type) {
    const abi::TypeDeclaration& backing = type->declaration->backingType;
    for (ClassConstant* constant : type->constants) {
        if (!backing.isDeclared() || !constant->declaration->isCase) {
            continue;
        }
        const Value value = enumCaseValue(constant->value.object);
        if (!hasType(backing, value)) {
            throwTypeError("Enum case type ", describeValueType(value),
                           " does not match enum backing type ", describeType(backing, type));
        }
        const ClassConstant* earlier = type->casesByValue.find(caseKey(value));
        if (earlier != nullptr && earlier != constant) {
            throwError("Duplicate value in enum ", type->displayName(), " for cases ",
                       earlier->name, " and ", constant->name);
        }
        type->casesByValue.set(internString(caseKey(value)), constant);
    }
}

String* enumCaseName(Object* enumCase) {
    return slotsOf(enumCase)[0].string;
}

Value enumCaseValue(Object* enumCase) {
    return enumCase->type->slotCount > 1 ? slotsOf(enumCase)[1] : undefinedValue();
}

} // namespace howdah::runtime
