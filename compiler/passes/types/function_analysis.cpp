// Visits the blocks until no fact grows any more.
#include "compiler/passes/types/function_analysis.h"

#include "compiler/ir/borrows.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/types/program_analysis.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

// A state for each block costs blocks times variables. In a huge function only the busiest
// variables are followed from point to point; each of the others has one fact for the whole
// function.
constexpr size_t stateBudget = size_t{1} << 19;
constexpr size_t fewestSlots = 8;
constexpr size_t mostSlots = 128;

} // namespace

FunctionAnalysis::FunctionAnalysis(ProgramAnalysis& program, uint32_t index)
    : program_(program), declarations_(program.declarations()), index_(index),
      function_(program.module().functions[index]),
      declaration_(program.module().program.functions[index]),
      scope_(declarations_.scopeOf(function_)), flow_(function_), uses_(function_, flow_),
      slots_(function_.variables.size(), noSlot), userBlocks_(slots_.size()),
      worklist_(function_, flow_) {
    assignSlots();
    findUserBlocks();
}

void FunctionAnalysis::assignSlots() {
    std::vector<uint32_t> mentions(slots_.size());
    forEachInstruction(function_, [&](const Instruction& instruction) {
        if (instruction.variable) {
            ++mentions[instruction.variable.index];
        }
    });
    std::vector<uint32_t> busiest(slots_.size());
    std::iota(busiest.begin(), busiest.end(), 0);
    std::ranges::sort(busiest, std::greater(),
                      [&](uint32_t index) { return std::pair(mentions[index], index); });
    const size_t limit = std::clamp(stateBudget / flow_.order().size(), fewestSlots, mostSlots);
    for (const uint32_t index : busiest) {
        if (function_.variables[index].isPrivate && slotCount_ < limit) {
            slots_[index] = slotCount_++;
        }
    }
}

void FunctionAnalysis::findUserBlocks() {
    for (const BlockId block : flow_.order()) {
        for (const Instruction& instruction : function_[block].instructions) {
            const VariableId variable = info(instruction.op).operands.starts_with('p')
                                            ? originOfPlace(uses_, instruction.operands[0]).variable
                                            : instruction.variable;
            if (variable && function_[variable].isPrivate && slots_[variable.index] == noSlot) {
                userBlocks_[variable.index].push_back(block);
            }
        }
    }
}

void FunctionAnalysis::reset() {
    facts_.assign(function_.values.size(), {});
    for (ValueId value{0}; value.index < facts_.size(); ++value.index) {
        if (const abi::Constant* literal = function_.literalOf(value)) {
            facts_[value.index] = Fact::ofConstant(*literal);
        }
    }
    histories_.assign(slots_.size(), {});
    isReached_.assign(flow_.blockCount(), false);
    takenEdges_.assign(flow_.blockCount(), 0);
    doubted_.clear();
    overwrittenElements_.clear();
    entries_.assign(flow_.blockCount(), {});
    mirrors_.assign(facts_.size(), {});
    writeTimes_.assign(slots_.size(), 0);
    state_.assign(slotCount_, {});
    for (VariableId variable{0}; variable.index < slots_.size(); ++variable.index) {
        const int32_t slot = function_[variable].parameter;
        const Fact first = slot < 0 ? Fact::of(types::undefined) : program_.parameter(index_, slot);
        write(variable, first.mayBe(types::reference) ? Fact::of(types::stored) : first);
    }
    flowTo(entryBlock, entryBlock);
}

void FunctionAnalysis::run() {
    reset();
    while (const BlockId block = worklist_.take()) {
        if (isReached(block)) {
            visit(block);
        }
    }
    entries_ = std::vector<State>();
    mirrors_ = std::vector<Mirror>();
}

void FunctionAnalysis::visit(BlockId block) {
    current_ = block;
    state_ = entries_[block.index];
    blockStartTime_ = ++clock_;
    // An unwind edge brings nothing new while neither its target nor any variable has changed.
    std::pair<BlockId, uint64_t> lastUnwind;
    const auto unwind = [&](const Instruction& instruction) {
        const std::pair now(instruction.unwind, clock_);
        if (instruction.unwind && std::exchange(lastUnwind, now) != now) {
            flowTo(block, instruction.unwind);
        }
    };
    for (const Instruction& instruction : function_[block].instructions) {
        operands_.clear();
        for (const ValueId operand : instruction.operands) {
            operands_.push_back(factOf(operand));
        }
        unwind(instruction);
        const Fact result = transfer(instruction);
        unwind(instruction);
        if (instruction.result) {
            if (result.isEmpty()) {
                return;
            }
            setFact(instruction.result, result, false);
        }
    }
    leave(block, function_[block].instructions.back());
}

void FunctionAnalysis::leave(BlockId block, const Instruction& terminator) {
    const bool isBranch = terminator.op == Op::Branch;
    const State before = isBranch ? state_ : State();
    for (size_t index = 0; index < terminator.targets.size(); ++index) {
        const Edge& edge = terminator.targets[index];
        if (index != 0) {
            state_ = before;
        }
        if (isBranch && !assume(terminator.operands[0], index == 0)) {
            continue;
        }
        takenEdges_[block.index] |= 1U << index;
        for (size_t slot = 0; slot < edge.arguments.size(); ++slot) {
            const ValueId parameter = function_[edge.block].parameters[slot];
            setFact(parameter, factOf(edge.arguments[slot]),
                    flow_.rank(edge.block) <= flow_.rank(block));
        }
        flowTo(block, edge.block);
    }
}

void FunctionAnalysis::flowTo(BlockId from, BlockId to) {
    State& entry = entries_[to.index];
    bool changed = !isReached(to);
    if (changed) {
        isReached_[to.index] = true;
        entry = state_;
    }
    const bool isBackEdge = flow_.rank(to) <= flow_.rank(from);
    for (size_t slot = 0; slot < slotCount_; ++slot) {
        changed = entry[slot].absorb(state_[slot], isBackEdge) || changed;
    }
    if (changed) {
        worklist_.add(to);
    }
}

void FunctionAnalysis::setFact(ValueId value, const Fact& fact, bool widens) {
    if (!facts_[value.index].absorb(fact, widens)) {
        return;
    }
    // The rest of the current block is still to come, unless the value is a parameter of some
    // block.
    const bool isResult = uses_.definer(value) != nullptr;
    for (const Use& use : uses_.of(value)) {
        if (!isResult || use.position.block != current_) {
            worklist_.add(use.position.block);
        }
    }
}

Fact FunctionAnalysis::read(VariableId variable) const {
    const uint32_t slot = slots_[variable.index];
    return slot == noSlot ? histories_[variable.index] : state_[slot];
}

void FunctionAnalysis::write(VariableId variable, const Fact& fact) {
    const uint32_t slot = slots_[variable.index];
    const Fact stored = function_[variable].isPrivate ? limitTo(fact, function_[variable].type)
                                                      : Fact::of(types::raw);
    if (histories_[variable.index].absorb(stored, true)) {
        for (const BlockId block : userBlocks_[variable.index]) {
            worklist_.add(block);
        }
    }
    if (slot == noSlot) {
        return;
    }
    state_[slot] = stored;
    writeTimes_[variable.index] = ++clock_;
}

} // namespace howdah::passes
