// Type inference within one function: a fact for each value, and for each private variable at each
// point. Its methods are spread over function_analysis.cpp (the walk), transfer.cpp (what each op
// does), calls.cpp and narrowing.cpp (what a branch proves).
#pragma once

#include "compiler/ir/uses.h"
#include "compiler/passes/types/declarations.h"
#include "compiler/passes/types/worklist.h"

#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace howdah::passes {

class ProgramAnalysis;

class FunctionAnalysis {
public:
    FunctionAnalysis(ProgramAnalysis& program, uint32_t index);

    /// Starts afresh from what the program's analysis knows by now.
    void run();

    const Fact& factOf(ir::ValueId value) const { return facts_[value.index]; }
    /// Everything that the variable ever holds.
    ir::Type typeOf(ir::VariableId variable) const { return histories_[variable.index].type; }
    bool isReached(ir::BlockId block) const { return isReached_[block.index]; }
    /// Whether control can take an edge of the block's terminator.
    bool takesEdge(ir::BlockId block, size_t edge) const {
        return (takenEdges_[block.index] >> edge & 1U) != 0;
    }
    /// The instruction's test always passes: its variable is defined, or its value has the type.
    bool alwaysPasses(const ir::Instruction& instruction) const {
        return !doubted_.contains(instruction.id);
    }
    /// What the elements of the array that the instruction accesses may be.
    ir::Type elementsAt(const ir::Instruction& instruction) const;
    /// The literal that a read of a constant gives, if that is known.
    const abi::Constant* constantRead(const ir::Instruction& instruction) const;

private:
    /// By slot: the facts of the variables that are followed from point to point.
    using State = std::vector<Fact>;

    /// The variable that a value was read from or stored in, and when.
    struct Mirror {
        ir::VariableId variable;
        uint64_t time = 0;
    };

    static constexpr uint32_t noSlot = UINT32_MAX;

    // function_analysis.cpp
    void assignSlots();
    void findUserBlocks();
    void reset();
    void visit(ir::BlockId block);
    void leave(ir::BlockId block, const ir::Instruction& terminator);
    void flowTo(ir::BlockId from, ir::BlockId to);
    void setFact(ir::ValueId value, const Fact& fact, bool widens);
    Fact read(ir::VariableId variable) const;
    void write(ir::VariableId variable, const Fact& fact);

    // transfer.cpp
    Fact transfer(const ir::Instruction& instruction);
    Fact transferVariable(const ir::Instruction& instruction);
    Fact transferOther(const ir::Instruction& instruction);
    Fact transferPlace(const ir::Instruction& instruction);
    bool becomesArrayAtOnce(const ir::Instruction& step) const;
    Fact transferProperty(const ir::Instruction& instruction) const;
    Fact transferCheck(const ir::Instruction& instruction, const abi::TypeDeclaration& type,
                       const Fact& value);
    Fact readConstant(const ir::Instruction& instruction) const;
    const ir::Instruction* earlyConstant(const ir::Instruction& read) const;
    const std::string* stringLiteral(ir::ValueId value) const;

    // calls.cpp
    Fact transferCall(const ir::Instruction& call);
    Fact callBuiltin(const ir::Instruction& call);
    void startGenerator(const ir::Instruction& instruction);
    void noteDynamicUse(const ir::Instruction& instruction);
    void noteCallable(ir::ValueId callable);
    void noteFunctionName(std::string_view name);
    void noteMethodName(std::string_view name);
    const std::string* methodOfPair(ir::ValueId callable) const;
    void noteMethodLookup(const ir::Instruction& lookup);

    // narrowing.cpp
    ir::ValueId withoutRetains(ir::ValueId value) const;
    void mirror(ir::ValueId value, ir::VariableId variable);
    /// False if the condition cannot have that truth.
    bool assume(ir::ValueId condition, bool truth);
    void assumeOrder(ir::ValueId smaller, ir::ValueId larger, bool orEqual);
    void assumeIdentity(ir::ValueId value, const Fact& other, bool truth);
    template <typename Narrow>
    void narrow(ir::ValueId value, Narrow narrowed);

    ProgramAnalysis& program_;
    const Declarations& declarations_;
    uint32_t index_;
    const ir::Function& function_;
    const abi::FunctionDeclaration& declaration_;
    ClassScope scope_;
    ir::ControlFlow flow_;
    ir::Uses uses_;
    std::vector<uint32_t> slots_; ///< By variable.
    size_t slotCount_ = 0;
    /// By private variable without a slot: the blocks that use it.
    std::vector<std::vector<ir::BlockId>> userBlocks_;

    std::vector<Fact> facts_;
    std::vector<Fact> histories_;
    std::vector<bool> isReached_;
    std::vector<uint8_t> takenEdges_;
    std::unordered_set<ir::InstructionId> doubted_;
    std::unordered_map<ir::InstructionId, ir::Type> overwrittenElements_;

    // Only while it runs.
    std::vector<State> entries_;
    Worklist worklist_;
    ir::BlockId current_;
    State state_;
    std::vector<Fact> operands_;
    std::vector<Mirror> mirrors_;      ///< By value.
    std::vector<uint64_t> writeTimes_; ///< By variable.
    uint64_t clock_ = 0;
    uint64_t blockStartTime_ = 0;
};

} // namespace howdah::passes
