// Appends instructions to a function, giving each its id, provenance and unwind edge.
#pragma once

#include "compiler/ir/module.h"

#include <optional>
#include <string>
#include <vector>

namespace howdah::ir {

struct Location {
    syntax::Span span{};
    uint32_t line = 0;
};

/// The optional parts of an instruction.
struct Attributes {
    VariableId variable;
    uint32_t function = abi::noFunction;
    int64_t number = 0;
    Text name;
    Text reason;
    std::optional<Type> type; ///< Narrower than the op table's.
};

/// Code that follows a terminator goes into a block that `finish` drops.
class Builder {
public:
    Builder(InstructionId& nextId, Text origin);

    Function& function() { return built; }

    ValueId emit(Location location, Op op, ValueList operands = {},
                 const Attributes& attributes = {});
    /// Puts an op that has no operands and cannot throw first in the function.
    void emitAtEntry(Location location, Op op);
    void jump(Location location, BlockId target, ValueList arguments = {});
    void branch(Location location, ValueId condition, BlockId whenTrue, BlockId whenFalse);

    /// Continues in a block, under the current handler. The block before must have ended.
    void start(BlockId block);
    void startCleanup(BlockId block);
    /// Falls through into a block.
    void enter(Location location, BlockId block);
    bool isOpen() const { return static_cast<bool>(current); }

    BlockId handler() const { return currentHandler; }
    /// Sends the exceptions of later instructions to another block.
    void setHandler(Location location, BlockId block);

    /// Drops the unreachable blocks, and numbers the others in the order they were started.
    /// Without `keepHandlers`, a block's handler is reached through unwind edges alone.
    Function finish(bool keepHandlers);

private:
    Instruction make(Location location, Op op);
    Instruction& append(Location location, Op op);
    std::vector<bool> findReachable() const;

    InstructionId& nextId;
    Text origin;
    Function built;
    BlockId current;
    BlockId currentHandler;
    std::vector<BlockId> started;
};

} // namespace howdah::ir
