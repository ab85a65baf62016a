// Counting, the makers of raw values, and the handles that own a count.
//
// A raw Value or pointer owns nothing by itself: a parameter is borrowed and a result is owned
// unless the function says otherwise. Code that can throw keeps what it owns in a handle.
#pragma once

#include "runtime/abi/layout.h"

#include <concepts>
#include <cstdint>
#include <utility>

namespace howdah::runtime {

using abi::Array;
using abi::Bucket;
using abi::Class;
using abi::Header;
using abi::Object;
using abi::Place;
using abi::Reference;
using abi::String;
using abi::Tag;
using abi::Value;

struct Resource;

// Raw values. None of these changes a count.

constexpr Value undefinedValue() {
    return {{0}, Tag::Undefined};
}

constexpr Value nullValue() {
    return {{0}, Tag::Null};
}

constexpr Value boolValue(bool value) {
    return {{value ? 1 : 0}, Tag::Bool};
}

constexpr Value intValue(int64_t value) {
    return {{value}, Tag::Int};
}

constexpr Value floatValue(double value) {
    return {{.real = value}, Tag::Float};
}

constexpr Value stringValue(String* string) {
    return {{.string = string}, Tag::String};
}

constexpr Value arrayValue(Array* array) {
    return {{.array = array}, Tag::Array};
}

constexpr Value objectValue(Object* object) {
    return {{.object = object}, Tag::Object};
}

constexpr Value referenceValue(Reference* reference) {
    return {{.reference = reference}, Tag::Reference};
}

template <typename T>
concept Block = std::same_as<T, String> || std::same_as<T, Array> || std::same_as<T, Object> ||
                std::same_as<T, Reference> || std::same_as<T, Resource>;

template <Block T>
constexpr Tag tagOf = std::same_as<T, String>     ? Tag::String
                      : std::same_as<T, Array>    ? Tag::Array
                      : std::same_as<T, Object>   ? Tag::Object
                      : std::same_as<T, Resource> ? Tag::Resource
                                                  : Tag::Reference;

/// Null for null.
template <Block T>
Header* headerOf(T* block) {
    return reinterpret_cast<Header*>(block);
}

inline Tag kindOf(const Header* block) {
    return static_cast<Tag>(block->info & Header::kindMask);
}

inline Value valueOf(Header* block) {
    return {{.block = block}, kindOf(block)};
}

template <Block T>
Value valueOf(T* block) {
    return {{.block = headerOf(block)}, tagOf<T>};
}

constexpr bool isCounted(Value value) {
    return value.tag >= Tag::String;
}

/// True for Undefined too.
constexpr bool isNull(Value value) {
    return value.tag <= Tag::Null;
}

inline bool isImmortal(const Header* block) {
    return (block->info & Header::immortal) != 0;
}

/// The value in a Reference, or any other value as it is; borrowed.
inline Value dereference(Value value) {
    return value.tag == Tag::Reference ? value.reference->value : value;
}

/// Where the slot's value lies: in its cell if it holds one.
inline Value* dereference(Value* slot) {
    return slot->tag == Tag::Reference ? &slot->reference->value : slot;
}

// Counting. Always count through these, so that the heap trace sees it.

/// Whether the program was built with heap debugging.
[[gnu::visibility("hidden")]] extern bool heapIsWatched;

void retainWatched(Header* block) noexcept;

/// A release that may free the block, make it a possible root or have to be recorded.
void releaseSlowly(Header* block) noexcept;

inline void retain(Header* block) noexcept {
    if (heapIsWatched) [[unlikely]] {
        retainWatched(block);
    } else {
        ++block->count;
    }
}

/// It can run destructors but never throws: their exception is left in `hw_exception`.
inline void release(Header* block) noexcept {
    if (block->count > 1 && (block->info & Header::rootCandidate) == 0 && !heapIsWatched) {
        --block->count;
    } else {
        releaseSlowly(block);
    }
}

/// Gives its argument, now owned.
inline Value retain(Value value) noexcept {
    if (isCounted(value)) {
        retain(value.block);
    }
    return value;
}

inline void release(Value value) noexcept {
    if (isCounted(value)) {
        release(value.block);
    }
}

template <Block T>
T* retain(T* block) noexcept {
    retain(headerOf(block));
    return block;
}

template <Block T>
void release(T* block) noexcept {
    release(headerOf(block));
}

inline void release(Place place) noexcept {
    if (place.owner != nullptr) {
        release(place.owner);
    }
}

/// Stores an owned value in the slot, and only then releases exactly what the slot held.
inline void replace(Value& slot, Value value) noexcept {
    release(std::exchange(slot, value));
}

/// Owns one count of a block, or is null.
template <Block T>
class Handle {
public:
    Handle() = default;
    Handle(const Handle& other) : block(other.block != nullptr ? retain(other.block) : nullptr) {}
    Handle(Handle&& other) noexcept : block(other.take()) {}
    ~Handle() { reset(); }

    Handle& operator=(Handle other) noexcept {
        std::swap(block, other.block);
        return *this;
    }

    /// Takes over a count that the caller owns.
    static Handle adopt(T* block) { return Handle(block); }
    /// Adds a count to a borrowed block.
    static Handle share(T* block) { return Handle(block != nullptr ? retain(block) : nullptr); }

    T* get() const { return block; }
    T* operator->() const { return block; }
    explicit operator bool() const { return block != nullptr; }
    /// Borrowed.
    Value value() const { return valueOf(block); }
    /// For functions that replace an owned pointer, such as `separateArray`.
    T*& slot() { return block; }

    /// Each gives up the count to the caller.
    [[nodiscard]] T* take() { return std::exchange(block, nullptr); }
    [[nodiscard]] Value takeValue() { return valueOf(take()); }

    void reset() {
        if (block != nullptr) {
            release(take());
        }
    }

private:
    explicit Handle(T* block) : block(block) {}

    T* block = nullptr;
};

using StringHandle = Handle<String>;
using ArrayHandle = Handle<Array>;
using ObjectHandle = Handle<Object>;
using ReferenceHandle = Handle<Reference>;
using ResourceHandle = Handle<Resource>;

/// Owns a value of any tag; Undefined at first.
class ValueHandle {
public:
    ValueHandle() = default;
    ValueHandle(const ValueHandle& other) : held(retain(other.held)) {}
    ValueHandle(ValueHandle&& other) noexcept : held(other.take()) {}
    ~ValueHandle() { release(held); }

    /// A null handle becomes PHP's null.
    template <Block T>
    ValueHandle(Handle<T> block) : held(block ? block.takeValue() : nullValue()) {}

    ValueHandle& operator=(ValueHandle other) noexcept {
        std::swap(held, other.held);
        return *this;
    }

    static ValueHandle adopt(Value value) { return ValueHandle(value); }
    static ValueHandle share(Value value) { return ValueHandle(retain(value)); }

    Value get() const { return held; }
    const Value* operator->() const { return &held; }
    Tag tag() const { return held.tag; }
    /// For functions that replace an owned value.
    Value& slot() { return held; }

    /// Gives up the count to the caller.
    [[nodiscard]] Value take() { return std::exchange(held, undefinedValue()); }
    void reset() { release(take()); }

private:
    explicit ValueHandle(Value value) : held(value) {}

    Value held = undefinedValue();
};

/// `auto name = adopt(newString("x"))` takes over a count that the caller owns.
template <Block T>
Handle<T> adopt(T* block) {
    return Handle<T>::adopt(block);
}

inline ValueHandle adopt(Value value) {
    return ValueHandle::adopt(value);
}

/// `auto kept = share(argument)` adds a count to something borrowed.
template <Block T>
Handle<T> share(T* block) {
    return Handle<T>::share(block);
}

inline ValueHandle share(Value value) {
    return ValueHandle::share(value);
}

/// Runs a function when the scope ends, in either way.
template <typename Action>
class Deferred {
public:
    explicit Deferred(Action action) : action(std::move(action)) {}
    Deferred(const Deferred&) = delete;
    Deferred& operator=(const Deferred&) = delete;
    ~Deferred() { action(); }

private:
    Action action;
};

} // namespace howdah::runtime
