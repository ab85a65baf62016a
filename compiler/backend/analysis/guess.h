// A guess at what a value usually is, and at what it holds if it is an array.
#pragma once

#include "compiler/ir/module.h"

#include <array>

namespace howdah::backend {

/// Bits beside a type's own. Most say how an array came to be, and so which form it probably has.
namespace shape {
constexpr ir::Type listed{1U << 13};  ///< Made or appended to as a list.
constexpr ir::Type indexed{1U << 14}; ///< Written under a key that need not be the next one.
constexpr ir::Type hashed{1U << 15};  ///< A hash, or of unknown origin.
/// Of any type: the property or element that it comes from may hold it in a Reference.
constexpr ir::Type referenced = ir::types::reference;
constexpr ir::Type any = listed | indexed | hashed | referenced;
} // namespace shape

/// A Reference is guessed as the value in it.
struct Guess {
    static constexpr size_t depth = 3;

    /// The value's type, its elements' and their elements'.
    std::array<ir::Type, depth> levels{};

    /// Any value of the type, with any elements.
    static Guess of(ir::Type type) {
        if (!type.mayBe(ir::types::array)) {
            return {{type}};
        }
        constexpr ir::Type inside = ir::types::mixed | shape::hashed;
        return {{type | shape::hashed, inside, inside}};
    }

    static Guess of(const abi::Constant& constant) {
        Guess guess{{ir::typeOf(constant)}};
        for (size_t position = 1; position < constant.elements.size(); position += 2) {
            const abi::Constant& key = constant.elements[position - 1];
            const bool isNext = key.kind == abi::Constant::Kind::Int &&
                                static_cast<size_t>(key.integer) == position / 2;
            guess.add(
                of(constant.elements[position]).inArray(isNext ? shape::listed : shape::hashed));
        }
        return guess;
    }

    ir::Type type() const { return levels[0].without(shape::any); }
    void restrictTo(ir::Type bound) { levels[0] = levels[0] & (bound | shape::any); }

    bool isList() const {
        return type().mayBe(ir::types::array) && !levels[0].mayBe(shape::hashed) &&
               (levels[0].mayBe(shape::listed) || !levels[0].mayBe(shape::indexed));
    }

    /// An array of such values.
    Guess inArray(ir::Type form) const { return {{ir::types::array | form, levels[0], levels[1]}}; }

    Guess element() const {
        Guess guess{{levels[1] | (type() & ir::types::string), levels[2], of(levels[2]).levels[1]}};
        if (type().mayBe(ir::types::object)) {
            guess.add(of(ir::types::mixed));
        }
        return guess;
    }

    /// Says whether that changed anything.
    bool add(const Guess& other) {
        const auto before = levels;
        for (size_t level = 0; level < depth; ++level) {
            levels[level] = levels[level] | other.levels[level];
        }
        return levels != before;
    }
};

} // namespace howdah::backend
