// What SPL's classes share: their members in dumps and serialized data, and their storage.
#pragma once

#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/class.h"
#include "runtime/library/arrays/support.h"

#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace howdah::runtime {

/// Makes a standard container count towards the memory limit.
template <typename T>
struct LimitedAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name.

    LimitedAllocator() = default;
    template <typename Other>
    explicit LimitedAllocator(const LimitedAllocator<Other>& /*other*/) {}

    T* allocate(size_t count) {
        return static_cast<T*>(runtime::allocate(checkedSize(count, sizeof(T))));
    }
    void deallocate(T* items, size_t count) { runtime::deallocate(items, count * sizeof(T)); }
    bool operator==(const LimitedAllocator&) const = default;
};

struct NamedValue {
    std::string_view name;
    Value value; ///< Owned.
};

Array* newRecord(std::initializer_list<NamedValue> entries);
Array* newTuple(std::initializer_list<Value> ownedValues);

/// The object's properties and then `hidden`, which var_dump shows as private to `className`.
Array* debugInfoWith(Object* object, std::string_view className,
                     std::initializer_list<NamedValue> hidden);

/// The object's own properties, owned, as `__serialize` lists them; and the way back.
Value membersOf(Object* object);
void restoreMembers(Object* object, const Array* members);

/// An element of the data for `__unserialize`, borrowed. It throws unless the element is there and
/// has the tag; Undefined accepts any.
Value serializedPart(const Array* data, int64_t index, Tag tag);
[[noreturn]] void throwIllTypedData();

/// The method if a class written in PHP supplies it, or else null.
abi::Function* overrideOf(const Object* object, std::string_view method);

/// For a built-in class's own walk, which yields no references.
void refuseWalkByReference(bool byReference);

/// Calls a method with no arguments and converts its result to bool.
bool askObject(Object* object, std::string_view method);

/// Calls `getIterator`, and throws unless it gives a Traversable.
ObjectHandle iteratorOfAggregate(Object* aggregate);

[[noreturn]] void throwNotConstructed();

/// Runs a step and tells whether it completed. With `swallows`, its exception is dropped.
template <typename Step>
bool attempt(bool swallows, Step step) {
    try {
        step();
        return true;
    } catch (const PhpException&) {
        if (!swallows || !hw_exception->type->isThrowable) {
            throw;
        }
        release(takeException());
        return false;
    }
}

inline Value valueOrNull(const ValueHandle& value) {
    return value.tag() != Tag::Undefined ? readOwned(value.get()) : nullValue();
}

} // namespace howdah::runtime
