// The life of an object: creation, cloning, destruction, and the store that numbers objects.
#pragma once

#include "runtime/abi/layout.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/class.h"

#include <cstddef>
#include <cstdint>
#include <span>

namespace howdah::runtime {

/// The bit of `Header::info` that says an object's state and properties have been released.
constexpr uint32_t objectIsCleared = block_flag::first;

inline uint32_t objectId(const abi::Object* object) {
    return object->header.extra;
}

/// The declared properties. A slot may be Undefined or a Reference.
inline std::span<abi::Value> slotsOf(abi::Object* object) {
    return {reinterpret_cast<abi::Value*>(object + 1), object->type->slotCount};
}

/// A typed slot that has never been set or unset. Unlike an unset one, it calls no magic method.
constexpr abi::Value uninitializedSlot = {{1}, abi::Tag::Undefined};

inline bool isUninitialized(abi::Value slot) {
    return slot.tag == abi::Tag::Undefined && slot.integer == uninitializedSlot.integer;
}

// Creation. Each result is owned.

/// An object with its default properties; no constructor runs. An abstract class throws.
abi::Object* newObject(abi::Class* type);

/// Likewise with no check and no `created` hook, for a class that is initialized. It does not
/// throw.
abi::Object* allocateObject(abi::Class* type);

/// PHP's `new`, with borrowed arguments.
abi::Object* constructObject(abi::Class* type, std::span<const abi::Value> arguments = {});

/// A stdClass. It consumes `properties`, which is null or has only string keys (`Key::exact`).
abi::Object* newStdClass(abi::Array* properties = nullptr);

/// PHP's `clone`, with `__clone` and the visibility check.
/// `changes`, if given, names the properties to set afterwards.
abi::Object* cloneObject(abi::Object* original, const abi::Array* changes = nullptr);

/// An object with no id and no name that PHP code can see, such as a foreach's iterator.
abi::Object* newHiddenObject(abi::Class* type);

/// A class for hidden objects, which is in no table. Make it once.
abi::Class* newHiddenClass(std::string_view name, const NativeHooks& hooks = {});

// Enums

/// The name of an enum case, and the value of a backed one (else Undefined). Both are borrowed.
abi::String* enumCaseName(abi::Object* enumCase);
abi::Value enumCaseValue(abi::Object* enumCase);

// For the heap, the collector and shutdown. None of these throws.

/// Runs the destructor of an object whose count has reached zero and, unless that revived it,
/// clears and frees it.
void destroyObject(abi::Object* object);

inline bool hasPendingDestructor(const abi::Object* object) {
    return (object->header.info & block_flag::destructed) == 0;
}

/// Runs the destructor if it is pending. Its exception is chained and left in `hw_exception`.
void runDestructor(abi::Object* object);

/// Releases all that the object holds, once, and calls `forgetWeakReferences`.
void clearObject(abi::Object* object);

/// Gives back the id and the memory of an object that has been cleared.
void freeObject(abi::Object* object);

/// The bytes of its block, which starts `type->native.stateSize` bytes before the header.
size_t objectByteSize(const abi::Object* object);

/// Calls `visit(abi::Header*)` for each count that the object holds.
template <typename Visit>
void visitObjectChildren(abi::Object* object, Visit&& visit) {
    if ((object->header.info & objectIsCleared) != 0) {
        return;
    }
    for (const abi::Value& slot : slotsOf(object)) {
        if (slot.tag >= abi::Tag::String) {
            visit(slot.block);
        }
    }
    if (object->dynamicProperties != nullptr) {
        visit(&object->dynamicProperties->header);
    }
    if (object->type->native.visitChildren != nullptr) {
        object->type->native.visitChildren(object, std::ref(visit));
    }
}

/// Ids run from 1 to below this limit. An id that is not in use gives null.
uint32_t objectIdLimit();
abi::Object* objectWithId(uint32_t id);

/// Runs each pending destructor in order of id, and stops early if one leaves an exception.
void runAllDestructors();

/// No object that exists now will run its destructor, as after a fatal error.
void cancelAllDestructors();

} // namespace howdah::runtime
