// What type inference knows about a value. It is more than the IR's types can say.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/passes/types/range.h"

#include <array>
#include <optional>

namespace howdah::passes {

/// Each part after `type` speaks of one kind of value, and is empty unless the type allows that
/// kind. An empty fact means that no value has been seen to arrive.
struct Fact {
    static constexpr int32_t anyClass = -1;
    static constexpr size_t trackedDepth = 3;

    ir::Type type;
    bool mayBeFalse = false;
    bool mayBeTrue = false;
    /// An object is an instance of this class of the program; a class is it or extends it.
    int32_t classIndex = anyClass;
    /// What an array holds, what the arrays in it hold, and so on.
    std::array<ir::Type, trackedDepth> elements{};
    Range range;

    /// Any value of the type.
    static Fact of(ir::Type type);
    static Fact ofInts(Range range);
    static Fact ofBool(bool mayBeFalse, bool mayBeTrue);
    static Fact ofInstance(ir::Type type, int32_t classIndex);
    static Fact ofArray(const Fact& element);
    static Fact ofConstant(const abi::Constant& constant);

    bool isEmpty() const { return type.isEmpty(); }
    bool is(ir::Type other) const { return type.isWithin(other); }
    bool mayBe(ir::Type other) const { return type.mayBe(other); }
    bool operator==(const Fact&) const = default;

    Fact operator|(const Fact& other) const;
    /// The part that has one of the types.
    Fact only(ir::Type allowed) const;
    Fact without(ir::Type excluded) const { return only(type.without(excluded)); }
    /// With its ints limited to the range.
    Fact within(Range allowed) const;
    /// A variable's or element's content as a read gives it: null for Undefined, and no Reference.
    Fact asRead() const;

    /// What the array part holds.
    Fact element() const;
    /// Notes that an array `depth` levels inside may now hold the value.
    void store(size_t depth, const Fact& value);

    /// Adds the other's values. With `widens`, a range can grow only a few times. True on a change.
    bool absorb(const Fact& other, bool widens);

    /// The one int, bool or null that it can be.
    std::optional<abi::Constant> constant() const;
};

/// The part of the fact that a type in the IR allows, or the whole type if that leaves nothing.
Fact limitTo(const Fact& fact, ir::Type type);

} // namespace howdah::passes
