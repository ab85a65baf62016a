// The state that all of Reflection's objects share, and the makers of those objects.
#pragma once

#include "runtime/core/calls/function.h"
#include "runtime/core/objects/object.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/support.h"

namespace howdah::runtime {

struct Reflected {
    /// The class that is reflected, or through which a member was found.
    Class* type = nullptr;
    abi::Function* function = nullptr; ///< Also for one of its parameters.
    uint32_t position = 0;             ///< Of that parameter.
    Property* property = nullptr;      ///< Null for a dynamic one.
    ClassConstant* constant = nullptr;
    ObjectHandle subject; ///< The closure in which `function` lies, or a ReflectionObject's object.

    const abi::Attribute* attribute = nullptr;
    int64_t target = 0; ///< Of the attribute.
    bool isRepeated = false;

    std::string text; ///< The name of a property or attribute, or a type as PHP spells it.
    bool isConstructed = false;

    void visitChildren(const ChildVisitor& visit) const {
        if (subject) {
            visit(&subject->header);
        }
    }
};

/// For the `setUp` of each class that has no parent.
void setUpReflection(Class& type);

/// The state of `$this`. It throws if no constructor has run.
const Reflected& reflected(Arguments arguments);

/// Stores the state, and the `name` and `class` properties of an object that has them.
void fillReflection(Object* object, Reflected state);

// Each result is owned.
Object* newReflection(std::string_view className, Reflected state);
Object* reflectClass(Class* type);
Object* reflectFunction(abi::Function* function, Class* through, ObjectHandle closure = {});
/// Null if none is declared.
Value reflectType(const abi::TypeDeclaration& type, const Class* scope);

template <typename... Parts>
[[noreturn]] void throwReflection(const Parts&... parts) {
    throwNew("ReflectionException", parts...);
}

/// The class of an object or of that name.
Class* classToReflect(Value objectOrName);
/// Null if the class has none; it does not have its parent's private ones.
Property* visibleProperty(const Class* type, std::string_view name);
/// These throw if there is none. The object may be null, or else may have a dynamic property.
Reflected requireReflectedProperty(Class* type, Object* object, std::string_view name);
abi::Function* requireReflectedMethod(const Class* type, std::string_view name);

/// Owned.
Value readStaticProperty(Property& property);
void writeStaticProperty(Property& property, Value borrowedValue);

/// In the bits of ReflectionMethod::IS_PUBLIC and its like.
int64_t reflectedModifiers(uint32_t modifiers);

/// A detail of runtime/abi/reflected_details.h, or Undefined. It is owned.
Value reflectedDetail(const std::vector<abi::Attribute>& attributes, std::string_view name,
                      Class* scope = nullptr);

/// The attributes of the declaration that the state stands for.
const std::vector<abi::Attribute>& attributesOf(const Object* object, const Reflected& state);

/// `new`, with the arguments in an array, whose string keys name parameters.
Object* instantiate(Class* type, std::span<const Value> arguments, const Array* more);

} // namespace howdah::runtime
