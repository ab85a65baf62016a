// Reading, writing and listing properties from C++. Operands are borrowed, and a returned value or
// array is owned unless the comment says otherwise.
#pragma once

#include "runtime/abi/layout.h"
#include "runtime/core/arrays/tracked_position.h"
#include "runtime/core/objects/class.h"

#include <optional>
#include <string_view>

namespace howdah::runtime {

// As PHP code in class `scope` would do it: with visibility, types, hooks and magic methods.

/// The result is never a Reference. With `quiet`, as for `??`, a missing property is null.
abi::Value readProperty(abi::Object* object, abi::String* name, abi::Class* scope,
                        bool quiet = false);
void writeProperty(abi::Object* object, abi::String* name, abi::Value value, abi::Class* scope);
void unsetProperty(abi::Object* object, abi::String* name, abi::Class* scope);

enum class PropertyTest : uint8_t { IsSet, IsTrue, Exists };
bool hasProperty(abi::Object* object, abi::String* name, PropertyTest test, abi::Class* scope);

// Directly, for built-in classes and unserialize

/// The slot of a property that `declaring` declares or inherits. It may hold Undefined or a
/// Reference.
abi::Value& declaredSlot(abi::Object* object, const abi::Class* declaring, std::string_view name);

/// The dynamic properties, made or separated so that they can be written. Keys are `Key::exact`.
abi::Array* writableDynamicProperties(abi::Object* object);

/// Stores a value or Reference under a plain or mangled name, with the type check but no visibility
/// check, hook or magic method. It gives the slot.
abi::Value* restoreProperty(abi::Object* object, abi::String* mangledName, abi::Value value);

// Listing

/// The initialized slots and then the dynamic properties, under mangled names. No code runs. All
/// keys are strings, even numeric ones, and elements may be References.
abi::Array* rawPropertiesOf(abi::Object* object);

/// What PHP lists for the purpose, in the form of `rawPropertiesOf`: after the native hook,
/// `__debugInfo` (Debug) and get hooks (Export, Json, ObjectVars). A hook's keys may be ints.
/// Uninitialized properties are left out; var_dump finds them in `Class::slots`.
abi::Array* propertiesOf(abi::Object* object, PropertyPurpose purpose);

/// A copy of a list of properties in which numeric names are ints.
abi::Array* withArrayKeys(const abi::Array* properties);

/// PHP's `(array) $object`.
abi::Array* objectToArray(abi::Object* object);

/// PHP's `(object) $array`.
abi::Object* arrayToObject(abi::Array* array);

/// `get_object_vars` as seen from `scope`.
abi::Array* visiblePropertiesOf(abi::Object* object, abi::Class* scope);

struct UnmangledName {
    std::string_view name;
    std::string_view className; ///< Empty if public, `*` if protected.
};

UnmangledName unmangle(std::string_view mangledName);

/// One step of a foreach over an object that is not Traversable.
struct PropertyEntry {
    abi::Value key;   ///< Owned.
    abi::Value value; ///< Owned. It is a Reference exactly in a walk by reference.
};

/// How far such a foreach has come. It stays in place while properties are added and removed.
struct PropertyCursor {
    uint32_t declared = 0;
    TrackedPosition dynamic;
};

/// Gives the next property that `scope` can see. Get hooks run.
std::optional<PropertyEntry> nextProperty(abi::Object* object, PropertyCursor& cursor,
                                          abi::Class* scope, bool byReference);

} // namespace howdah::runtime
