// What a built-in class adds to its objects: C++ state, and behaviour that PHP code cannot declare.
//
// A class's `setUp` fills `Class::native`, which starts as a copy of the parent's. Subclasses
// written in PHP inherit it. Operands are borrowed, and every returned value or array is owned.
#pragma once

#include "runtime/abi/frame.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>

namespace howdah::runtime {

class ObjectIterator;

/// Gets each block on which an object holds a count, once for each count.
using ChildVisitor = std::function<void(abi::Header*)>;

/// What a list of an object's properties is wanted for.
enum class PropertyPurpose : uint8_t { Debug, ArrayCast, Serialize, Export, Json, ObjectVars };

/// What an element is read for.
enum class ElementUse : uint8_t {
    Read,
    Quiet,     ///< `??` or a nested isset: a missing element is null.
    Write,     ///< A nested write or a reference; return a Reference to let it through.
    ReadWrite, ///< Likewise, but a missing element warns.
    Unset,     ///< A step of a nested unset.
};

enum class MemberUse : uint8_t { Read, Write, Unset, Call };

/// Any hook may be null.
struct NativeHooks {
    uint32_t stateSize = 0; ///< A multiple of 16.
    bool isCloneable = true;
    bool isSerializable = true;
    bool refusesDynamicProperties = false;
    /// The Error for `new`, in a class whose objects only the runtime makes.
    const char* instantiationError = nullptr;

    /// Builds the state, once the properties have their defaults. It must not throw.
    void (*initialize)(abi::Object*) = nullptr;
    /// Runs after `initialize`, for any new object but a clone. An exception takes its trace here.
    void (*created)(abi::Object*) = nullptr;
    /// Runs where `__destruct` would, at most once. It may run PHP code and throw.
    void (*finalize)(abi::Object*) = nullptr;
    /// Releases the state, before the properties are released. It runs exactly once.
    void (*destroy)(abi::Object*) = nullptr;
    /// Copies the state into a clone that has been initialized.
    void (*clone)(abi::Object* original, abi::Object* copy) = nullptr;
    void (*visitChildren)(abi::Object*, const ChildVisitor&) = nullptr;

    /// Replaces `propertiesOf`, unless it gives null.
    abi::Array* (*properties)(abi::Object*, PropertyPurpose) = nullptr;
    /// Replaces the comparison of two objects of which the left one has this hook.
    int (*compare)(abi::Object* left, abi::Object* right) = nullptr;
    /// `count()`, in place of a call of the method. A subclass that overrides `count` loses it.
    int64_t (*count)(abi::Object*) = nullptr;
    /// The walk for `foreach`. A subclass that overrides `getIterator`, or a method of Iterator,
    /// loses it unless `keepsIterator` is set.
    std::unique_ptr<ObjectIterator> (*iterate)(abi::Object*, bool byReference) = nullptr;
    bool keepsIterator = false;

    // These replace calls of ArrayAccess's methods. A subclass that overrides a method loses its
    // hook. The key of an append is Undefined.
    abi::Value (*readElement)(abi::Object*, abi::Value key, ElementUse) = nullptr;
    void (*writeElement)(abi::Object*, abi::Value key, abi::Value value) = nullptr;
    bool (*hasElement)(abi::Object*, abi::Value key, bool mustBeTrue) = nullptr;
    void (*unsetElement)(abi::Object*, abi::Value key) = nullptr;

    /// Whether a property that the object lacks stands for the element of that name.
    bool (*propertiesAreElements)(abi::Object*) = nullptr;

    /// Replaces every use of a property or method by PHP code. It must throw, but after a `Read` it
    /// may return, and the property is then missing.
    void (*refuseMember)(abi::Object*, MemberUse) = nullptr;
    /// The borrowed object that gets calls of the methods that the class lacks, or null.
    abi::Object* (*methodDelegate)(abi::Object*) = nullptr;
};

template <typename State>
constexpr uint32_t nativeStateSize = (sizeof(State) + 15) / 16 * 16;

/// The state of an object whose class called `useNativeState<State>`. A subclass that needs more
/// must plan for it in the same `State`.
template <typename State>
State& nativeState(abi::Object* object) {
    return *reinterpret_cast<State*>(reinterpret_cast<char*>(object) - nativeStateSize<State>);
}

template <typename State>
abi::Object* objectOfState(State* state) {
    return reinterpret_cast<abi::Object*>(reinterpret_cast<char*>(state) + nativeStateSize<State>);
}

/// Gives each object a value-initialized `State`, which is destroyed with it. A clone is assigned
/// from the original, or refused if `State` cannot be copied. If `State` holds counts, it must have
/// `void visitChildren(const ChildVisitor&) const`.
template <typename State>
void useNativeState(NativeHooks& hooks) {
    hooks.stateSize = nativeStateSize<State>;
    hooks.initialize = [](abi::Object* object) {
        new (&nativeState<State>(object)) State();
    };
    hooks.destroy = [](abi::Object* object) {
        nativeState<State>(object).~State();
    };
    hooks.isCloneable = std::is_copy_assignable_v<State>;
    if constexpr (std::is_copy_assignable_v<State>) {
        hooks.clone = [](abi::Object* original, abi::Object* copy) {
            nativeState<State>(copy) = nativeState<State>(original);
        };
    }
    if constexpr (requires(State& state, const ChildVisitor& visit) {
                      state.visitChildren(visit);
                  }) {
        hooks.visitChildren = [](abi::Object* object, const ChildVisitor& visit) {
            nativeState<State>(object).visitChildren(visit);
        };
    }
}

} // namespace howdah::runtime
