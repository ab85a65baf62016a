// The state of one function while it is translated: its values, blocks, variables and frame.
#pragma once

#include "compiler/backend/translate/frame.h"
#include "compiler/backend/translate/locations.h"
#include "compiler/backend/translate/variables.h"

#include <optional>
#include <set>

namespace howdah::backend {

class Activation {
public:
    /// Emits the prologue.
    Activation(Builder& builder, Locations& locations, uint32_t index,
               const RegisterEntry* framelessCopy = nullptr);

    // Blocks

    /// Starts the next block that emitted code leads to, or else finishes the function. Taking
    /// blocks in this order puts each definition before its uses, and leaves out what cannot run.
    ir::BlockId enterNextBlock();
    /// Emits the passing of the edge's arguments, and a jump.
    void jump(const ir::Edge& edge);
    llvm::BasicBlock* target(ir::BlockId block);
    void leave(const Operand& result);
    /// Makes the generator's body resume along this edge.
    void addResumePoint(int64_t number, const ir::Edge& edge);

    // Values

    Operand get(ir::ValueId value);
    Operand operand(const ir::Instruction& instruction, size_t index) {
        return get(instruction.operands[index]);
    }
    ir::Type resultType(const ir::Instruction& instruction) const;
    void define(const ir::Instruction& instruction, const Operand& result);
    /// Lets the code that defines the value, if there is one, be emitted more than once.
    void allowRedefinition(ir::ValueId value);

    // Calling out

    void begin(const ir::Instruction& instruction);
    void publish(const ir::Instruction& instruction) { frame.publish(instruction, variables); }
    llvm::Value* isExceptionPending();
    /// Follows the instruction's unwind edge, if it has one, when an exception is pending.
    void unwindIfThrown(const ir::Instruction& instruction);
    llvm::Constant* site(const ir::Instruction& instruction);
    /// Further zeroed memory that is private to the instruction.
    llvm::Constant* siteTable(const ir::Instruction& instruction, size_t bytes);
    /// A Frame followed by at least this many slots. All calls share it, so fill it last.
    llvm::Value* outgoingFrame(size_t slots);

    Builder& builder;
    Globals& globals;
    const uint32_t index;
    const ir::Function& function;
    const abi::FunctionDeclaration& declaration;
    Frame frame;
    Variables variables;
    /// Copies of blocks, by index, that stand in for them as targets.
    llvm::DenseMap<uint32_t, llvm::BasicBlock*> redirections;

private:
    struct Definition {
        Operand operand;
        Cell cell;
    };

    void finish();
    llvm::Constant* siteMemory(std::string_view kind, const ir::Instruction& instruction,
                               size_t bytes);

    Locations& locations;
    std::vector<Definition> definitions;
    std::vector<ir::BlockId> layout;
    std::vector<uint32_t> ranks; ///< Each block's position in `layout`.
    std::vector<llvm::BasicBlock*> blocks;
    std::vector<bool> mayLackFrame; ///< By block: some edge to it has not filled the frame.
    std::set<uint32_t> waitingRanks;
    llvm::DenseMap<const ir::Instruction*, llvm::Constant*> sites;
    llvm::DenseMap<const ir::Instruction*, llvm::Constant*> siteTables;
    llvm::AllocaInst* outgoing = nullptr;
    size_t outgoingSlots = 0;
    llvm::SwitchInst* resumeSwitch = nullptr;
    llvm::BasicBlock* exit = nullptr;
    std::array<llvm::PHINode*, 2> exitWords{};
};

} // namespace howdah::backend
