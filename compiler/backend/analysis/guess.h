// A guess at what a value usually is, and at what it holds if it is an array.
#pragma once

#include "compiler/ir/module.h"

#include <array>

namespace howdah::backend {

/// A Reference is guessed as the value in it.
struct Guess {
    static constexpr size_t depth = 3;

    /// The value's type, its elements' and their elements'.
    std::array<ir::Type, depth> levels{};

    /// Any value of the type, with any elements.
    static Guess of(ir::Type type) {
        const ir::Type inside = type.mayBe(ir::types::array) ? ir::types::mixed : ir::types::none;
        return {{type, inside, inside}};
    }

    static Guess of(const abi::Constant& constant) {
        Guess guess{{ir::typeOf(constant)}};
        for (size_t position = 1; position < constant.elements.size(); position += 2) {
            guess.add(of(constant.elements[position]).inArray());
        }
        return guess;
    }

    ir::Type type() const { return levels[0]; }

    /// An array of such values.
    Guess inArray() const { return {{ir::types::array, levels[0], levels[1]}}; }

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
