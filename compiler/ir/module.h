// The IR: functions of blocks in SSA form, with PHP's variables as slots beside the values.
#pragma once

#include "compiler/ir/op.h"
#include "compiler/ir/text.h"
#include "compiler/syntax/span.h"
#include "runtime/abi/declarations.h"

#include <absl/container/inlined_vector.h>
#include <string>
#include <vector>

namespace howdah::ir {

/// An index into one of a function's arrays.
template <typename Subject>
struct Id {
    static constexpr uint32_t invalid = UINT32_MAX;

    uint32_t index = invalid;

    explicit operator bool() const { return index != invalid; }
    auto operator<=>(const Id&) const = default;
};

using ValueId = Id<struct ValueInfo>;
using BlockId = Id<struct Block>;
using VariableId = Id<struct Variable>;

/// A short list lies inside its owner, so a pointer into it does not survive a move.
using ValueList = absl::InlinedVector<ValueId, 4>;

/// Unique in the module, from 1, and kept by every pass that moves or rewrites the instruction.
using InstructionId = uint32_t;

struct ValueInfo {
    Type type;
    /// A literal has no instruction. It is immortal, so it is trivial whatever its type.
    Id<abi::Constant> literal;
};

struct Variable {
    std::string name; ///< Without the `$`. The compiler's own variables start with a dot.
    /// The argument slot that the variable lives in, or -1.
    int32_t parameter = -1;
    /// Never a reference, and touched only by this function's instructions.
    bool isPrivate = false;
    /// Everything that it ever holds.
    Type type = types::raw;

    bool isHidden() const { return name.starts_with('.'); }
};

struct Edge {
    BlockId block;
    ValueList arguments;
};

/// Every pass scans all of these several times, so their size decides whether a long function fits
/// the processor's caches.
struct Instruction {
    Op op = Op::Unreachable;
    InstructionId id = 0;
    ValueId result;
    /// Where an exception goes. The block has no parameters. An op that may throw by the table
    /// lacks this only where its operands' types show that it cannot.
    BlockId unwind;
    ValueList operands;
    std::vector<Edge> targets;

    // The attributes; the op table says which an op has.
    VariableId variable;
    uint32_t function = abi::noFunction;
    int64_t number = 0;
    Text name;

    syntax::Span span{};
    uint32_t line = 0; ///< The line that PHP reports for this operation.
    Text origin;       ///< The pass that made it.
    /// Why a retain or release exists. On other ops, lowering may leave the reason for the release
    /// of an unused result: "old value of $x".
    Text reason;
};

struct Block {
    Text label;           ///< A hint such as "foreach.body"; the index makes it unique.
    ValueList parameters; ///< Owned, unless trivial.
    std::vector<Instruction> instructions; ///< The last is a terminator. None: the block is gone.
    /// Runs while an exception is in flight.
    bool isCleanup = false;
    /// Set by lowering for `place-ownership`, which clears it: where a destructor's exception goes
    /// from anywhere in this block.
    BlockId handler;
};

/// Block 0 is the entry. The declaration is the module's entry of the same index.
///
/// A function owns its variables, and empties them with `take` on every way out. A script's named
/// variables belong to its scope instead, and outlive it.
struct Function {
    /// Unique in the module: `main`, `total`, `Cart::add`. A repeated name gets a number.
    std::string symbol;
    syntax::Span span{};
    /// The class whose body holds the function's text, as an index, or -1.
    int32_t owner = -1;
    std::vector<Variable> variables; ///< The named ones are in order of first mention.
    std::vector<Block> blocks;       ///< Empty for an abstract method.
    std::vector<ValueInfo> values;
    std::vector<abi::Constant> literals;
    Type resultType = types::passed;

    ValueId addValue(Type type);
    ValueId addLiteral(abi::Constant constant);
    BlockId addBlock(Text label);
    VariableId addVariable(std::string name);

    Block& operator[](BlockId id) { return blocks[id.index]; }
    const Block& operator[](BlockId id) const { return blocks[id.index]; }
    Variable& operator[](VariableId id) { return variables[id.index]; }
    const Variable& operator[](VariableId id) const { return variables[id.index]; }

    Type typeOf(ValueId id) const { return values[id.index].type; }
    /// Null unless the value is a literal.
    const abi::Constant* literalOf(ValueId id) const;
    bool isTrivial(ValueId id) const;
};

struct Module {
    abi::ProgramDeclaration program;
    std::vector<Function> functions; ///< Function 0 is the main script.
    InstructionId nextInstructionId = 1;
    /// Some release could run user code: the program has a destructor, a generator or a fiber.
    bool hasDestructors = false;
    /// `place-ownership` has run, so the ownership rules hold.
    bool ownershipPlaced = false;
    /// The last pass that ran.
    std::string stage = "lower";
    /// Read from text, so nothing about it can be taken on trust.
    bool isParsed = false;
};

Type typeOf(const abi::Constant& constant);
/// With its cleanup blocks.
size_t instructionCount(const Function& function);

} // namespace howdah::ir
