// The static type of an IR value: the set of things that it may be.
#pragma once

#include "runtime/abi/layout.h"

#include <cstdint>

namespace howdah::ir {

/// The low bits are `abi::bit(Tag)`. A place, class or callee is never mixed with anything else.
struct Type {
    uint16_t bits = 0;

    constexpr bool isEmpty() const { return bits == 0; }
    constexpr bool mayBe(Type other) const { return (bits & other.bits) != 0; }
    constexpr bool isWithin(Type other) const { return (bits & ~other.bits) == 0; }
    constexpr Type without(Type other) const { return {static_cast<uint16_t>(bits & ~other.bits)}; }
    constexpr Type operator|(Type other) const {
        return {static_cast<uint16_t>(bits | other.bits)};
    }
    constexpr Type operator&(Type other) const {
        return {static_cast<uint16_t>(bits & other.bits)};
    }
    constexpr bool operator==(const Type&) const = default;
};

namespace types {

constexpr Type of(abi::Tag tag) {
    return {static_cast<uint16_t>(abi::bit(tag))};
}

constexpr Type none{};
constexpr Type undefined = of(abi::Tag::Undefined);
constexpr Type null = of(abi::Tag::Null);
constexpr Type boolean = of(abi::Tag::Bool);
constexpr Type integer = of(abi::Tag::Int);
constexpr Type real = of(abi::Tag::Float);
constexpr Type string = of(abi::Tag::String);
constexpr Type array = of(abi::Tag::Array);
constexpr Type object = of(abi::Tag::Object);
constexpr Type resource = of(abi::Tag::Resource);
constexpr Type reference = of(abi::Tag::Reference);
constexpr Type place{1U << 10};
constexpr Type classType{1U << 11};
constexpr Type callee{1U << 12};

constexpr Type number = integer | real;
constexpr Type numberOrArray = number | array;
constexpr Type integerOrString = integer | string;
constexpr Type objectOrNull = object | null;
constexpr Type iterator = array | object;
/// Any PHP value.
constexpr Type mixed = null | boolean | number | string | array | object | resource;
/// What a store displaces.
constexpr Type stored = mixed | undefined;
/// An argument or a result.
constexpr Type passed = mixed | reference;
/// Whatever a variable or element may hold.
constexpr Type raw = mixed | undefined | reference;
/// A value that may be none of these is trivial: the ownership rules do not apply to it.
constexpr Type counted = string | array | object | resource | reference | place;
/// Releasing one of these may run a destructor.
constexpr Type destructible = array | object | reference | place;

} // namespace types

} // namespace howdah::ir
