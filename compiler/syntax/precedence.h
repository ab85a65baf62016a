// How tightly PHP's operators bind.
#pragma once

#include <cstdint>

namespace howdah::syntax {

// Loosest first.
enum class Precedence : uint8_t {
    Lowest,
    WordOr,
    WordXor,
    WordAnd,
    Assignment, // Also the operand of print and yield.
    Conditional,
    Coalesce,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Comparison,
    Pipe,
    Concat,
    Shift,
    Additive,
    Multiplicative,
    Instanceof, // Also the operand of `!`.
    Power,      // Also the operand of the other prefix operators and of casts.
    Clone,
};

} // namespace howdah::syntax
