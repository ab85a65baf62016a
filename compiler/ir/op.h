// The ops of the IR, and access to their rows in the op table.
#pragma once

#include "compiler/ir/type.h"

#include <optional>
#include <span>
#include <string_view>

namespace howdah::ir {

enum class Op : uint16_t {
#define OP(name, ...) name,
#include "compiler/ir/ops.def"
#undef OP
};

enum class ResultKind : uint8_t { None, Trivial, Owned, Borrowed, Inner, Stable };

enum Effects : uint16_t {
    Pure = 0,
    Reads = 1U << 0,     ///< The result depends on mutable state.
    Writes = 1U << 1,    ///< Must run even if the result is unused.
    Allocates = 1U << 2, ///< Makes a block, and does nothing else.
    Counts = 1U << 3,
    Throws = 1U << 4,   ///< Has an unwind edge.
    RunsCode = 1U << 5, ///< User code may run: a handler, a destructor, a magic method or a call.
    WritesVariable = 1U << 6,
    MovesParameters = 1U << 7, ///< Leaves every parameter undefined.
    Terminator = 1U << 8,
    Anything = Reads | Writes | Throws | RunsCode,
};

struct OpInfo {
    Op op;
    std::string_view spelling;
    std::string_view operands;
    std::string_view attributes;
    ResultKind result;
    Type type;
    uint16_t effects;
    std::string_view help;

    bool has(Effects effect) const { return (effects & effect) != 0; }
    bool hasAttribute(char letter) const { return attributes.find(letter) != attributes.npos; }
    bool isVariadic() const { return operands.ends_with('*'); }
    size_t fixedOperandCount() const { return operands.size() - (isVariadic() ? 2 : 0); }

    /// The letter that describes an operand.
    char operand(size_t index) const { return operands[std::min(index, fixedOperandCount())]; }
    bool consumes(size_t index) const { return operand(index) == 'c' || operand(index) == 'p'; }
};

const OpInfo& info(Op op);
std::span<const OpInfo> allOps();
std::optional<Op> findOp(std::string_view spelling);

} // namespace howdah::ir
