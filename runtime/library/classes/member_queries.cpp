// The builtins that ask about the members of a class or object, and about an object's identity.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/library/builtin.h"
#include "runtime/library/classes/class_argument.h"

#include <array>
#include <cstdio>

namespace howdah::runtime {

namespace modifier = abi::modifier;

namespace {

/// Null for a string that names no class.
Class* classWithMembers(Arguments arguments) {
    if (!arguments.is(0, Tag::Object) && !arguments.is(0, Tag::String)) {
        arguments.failExpected(0, "object|string");
    }
    return classOf(arguments[0]);
}

/// Owned; Undefined for a typed property that has no default.
Value declaredDefault(const Class* type, Property& property) {
    if (property.slot != Property::noSlot) {
        return retain(type->defaults[property.slot]);
    }
    return property.has(modifier::isStatic) ? computeInitialValue(property) : undefinedValue();
}

} // namespace

HOWDAH_FUNCTION(method_exists, "($object_or_class, string $method): bool") {
    const Class* type = classWithMembers(arguments);
    if (type == nullptr) {
        return false;
    }
    const abi::Function* method = findMethod(type, arguments.text(1));
    if (method == nullptr) {
        return type == closureClass && sameName(arguments.text(1), "__invoke");
    }
    return arguments.is(0, Tag::Object) || method->scope == type ||
           !hasModifier(method, modifier::isPrivate);
}

HOWDAH_FUNCTION(property_exists, "($object_or_class, string $property): bool") {
    const Class* type = classWithMembers(arguments);
    const Property* property =
        type != nullptr ? type->properties.find(arguments.string(1)) : nullptr;
    if (property != nullptr && (property->owner == type || !property->has(modifier::isPrivate))) {
        return true;
    }
    return arguments.is(0, Tag::Object) && hasProperty(arguments.object(0), arguments.string(1),
                                                       PropertyTest::Exists, callingScope());
}

HOWDAH_FUNCTION(get_class_methods, "(mixed $object_or_class): array") {
    const Class* type = requireClassArgument(arguments);
    const Class* scope = callingScope();
    Array* names = newList();
    for (const abi::Function* method : type->methods) {
        if (mayCall(method, scope)) {
            arrayAppend(names, stringValue(infoOf(method).name));
        }
    }
    return names;
}

HOWDAH_FUNCTION(get_class_vars, "(string $class): array") {
    Class* type = findClass(arguments.text(0));
    if (type == nullptr) {
        arguments.failType(0, "must be a valid class name, ", arguments.text(0), " given");
    }
    initializeClass(type);
    const Class* scope = callingScope();
    auto defaults = adopt(newHash());
    for (const bool listsStatics : {false, true}) {
        for (Property* property : type->properties) {
            const bool isHidden =
                (property->has(modifier::isPrivate) && property->owner != scope) ||
                (property->has(modifier::isProtected) && !sharesProtected(property->owner, scope));
            if (isHidden || property->has(modifier::isVirtual) ||
                property->has(modifier::isStatic) != listsStatics) {
                continue;
            }
            const Value value = declaredDefault(type, *property);
            arraySet(defaults.get(), Key::exact(property->name),
                     value.tag != Tag::Undefined ? value : nullValue());
        }
    }
    return defaults;
}

HOWDAH_FUNCTION(get_object_vars, "(object $object): array") {
    return visiblePropertiesOf(arguments.object(0), callingScope());
}

HOWDAH_FUNCTION(get_mangled_object_vars, "(object $object): array") {
    return withArrayKeys(adopt(rawPropertiesOf(arguments.object(0))).get());
}

HOWDAH_FUNCTION(clone, "(object $object, array $withProperties = []): object") {
    return cloneObject(arguments.object(0), arguments.array(1));
}

HOWDAH_FUNCTION(spl_object_id, "(object $object): int") {
    return objectId(arguments.object(0));
}

HOWDAH_FUNCTION(spl_object_hash, "(object $object): string") {
    std::array<char, 33> hash{};
    std::snprintf(hash.data(), hash.size(), "%016x%016x", objectId(arguments.object(0)), 0U);
    return hash.data();
}

} // namespace howdah::runtime
