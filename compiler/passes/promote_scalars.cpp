// The `promote-scalars` pass: a private variable that holds only scalars becomes SSA values.
//
// A parameter is still stored in its slot as well, because traces and func_get_args() read it
// there.
#include "compiler/ir/uses.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

/// How many blocks all the variables together may be live into, for each block of the function.
constexpr size_t liveBlocksPerBlock = 32;

class Promoter {
public:
    Promoter(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_),
          accesses_(function.variables.size()), blocks_(function.blocks.size()),
          budget_(liveBlocksPerBlock * flow_.order().size()) {
        for (const BlockId block : flow_.order()) {
            Position position{block};
            for (const Instruction& instruction : function[block].instructions) {
                ++position.index;
                if (instruction.variable) {
                    accesses_[instruction.variable.index].push_back(position);
                }
            }
        }
    }

    void run() {
        for (variable_ = {0}; variable_.index < accesses_.size(); ++variable_.index) {
            if (isCandidate() && findLiveBlocks()) {
                promote();
            }
        }
        insertions_.applyTo(function_);
        sweep(function_);
        replacements_.applyTo(function_);
    }

private:
    /// What the variable being promoted does in a block.
    struct BlockState {
        VariableId variable; ///< The rest is stale unless this is that variable.
        bool isLiveIn = false;
        const Instruction* lastWrite = nullptr;
        Type type;
        ValueId value; ///< At the start of the block, and at its end once it is rewritten.
    };

    BlockState& stateOf(BlockId block) {
        BlockState& state = blocks_[block.index];
        return state.variable == variable_ ? state : state = {variable_};
    }

    const std::vector<Position>& accesses() const { return accesses_[variable_.index]; }
    bool isParameter() const { return function_[variable_].parameter >= 0; }

    bool isCandidate() const {
        const Variable& variable = function_[variable_];
        return variable.isPrivate && !variable.type.mayBe(types::counted) &&
               std::ranges::all_of(accesses(), [this](Position position) {
                   const Instruction& access = instructionAt(function_, position);
                   return (access.op == Op::Peek || access.op == Op::Bind ||
                           access.op == Op::Take) &&
                          function_.isTrivial(access.result);
               });
    }

    bool reads(const Instruction& access) const { return !uses_.of(access.result).empty(); }

    /// False if a handler needs the variable: an unwind edge cannot carry arguments.
    bool findLiveBlocks() {
        live_.clear();
        const auto markLive = [this](BlockId block) {
            if (!std::exchange(stateOf(block).isLiveIn, true)) {
                live_.push_back(block);
            }
        };
        for (const Position position : accesses()) {
            const Instruction& access = instructionAt(function_, position);
            if (stateOf(position.block).lastWrite == nullptr && reads(access)) {
                markLive(position.block);
            }
            if (access.op != Op::Peek) {
                stateOf(position.block).lastWrite = &access;
            }
        }
        for (size_t next = 0; next < live_.size(); ++next) {
            for (const Position edge : flow_.predecessors(live_[next])) {
                if (instructionAt(function_, edge).unwind || budget_ == 0) {
                    return false;
                }
                --budget_;
                if (stateOf(edge.block).lastWrite == nullptr) {
                    markLive(edge.block);
                }
            }
        }
        std::ranges::sort(live_, {}, [this](BlockId block) { return flow_.rank(block); });
        return true;
    }

    Type typeAtEnd(BlockId block) {
        const BlockState& state = stateOf(block);
        if (state.lastWrite == nullptr) {
            return state.type;
        }
        return state.lastWrite->op == Op::Take ? types::undefined
                                               : function_.typeOf(state.lastWrite->operands[0]);
    }

    /// What the variable holds when the function starts.
    Type firstType() const {
        if (!isParameter()) {
            return types::undefined;
        }
        // Every way out takes the variable, so some access sees whatever it started with.
        Type type;
        for (const Position position : accesses()) {
            type = type | function_.typeOf(instructionAt(function_, position).result);
        }
        return type;
    }

    void findTypes() {
        for (bool changed = true; changed;) {
            changed = false;
            for (const BlockId block : live_) {
                Type type = block == entryBlock ? firstType() : types::none;
                for (const Position edge : flow_.predecessors(block)) {
                    type = type | typeAtEnd(edge.block);
                }
                changed = std::exchange(stateOf(block).type, type) != type || changed;
            }
        }
    }

    ValueId undefined() { return function_.addLiteral({}); }

    ValueId firstValue() {
        if (!isParameter()) {
            return undefined();
        }
        const Instruction& near = instructionAt(function_, accesses().front());
        Instruction peek = context_.make(function_, firstType(), Op::Peek, near);
        peek.variable = variable_;
        context_.explain(peek, "the parameter is read once");
        const ValueId value = peek.result;
        insertions_.addBefore({entryBlock, 0}, std::move(peek));
        return value;
    }

    ValueId valueAtEnd(BlockId block) {
        const BlockState& state = stateOf(block);
        if (state.lastWrite == nullptr) {
            return state.value;
        }
        return state.lastWrite->op == Op::Take ? undefined() : state.lastWrite->operands[0];
    }

    void findValues() {
        for (const BlockId block : live_) {
            const auto edges = flow_.predecessors(block);
            BlockState& state = stateOf(block);
            if (edges.size() > 1) {
                state.value = function_.addValue(state.type);
                function_[block].parameters.push_back(state.value);
            } else {
                state.value = edges.empty() ? firstValue() : valueAtEnd(edges[0].block);
            }
        }
        for (const BlockId block : live_) {
            if (flow_.predecessors(block).size() > 1) {
                passValuesTo(block);
            }
        }
    }

    void passValuesTo(BlockId block) {
        for (const Position position : flow_.predecessors(block)) {
            for (Edge& edge : instructionAt(function_, position).targets) {
                if (edge.block == block &&
                    edge.arguments.size() < function_[block].parameters.size()) {
                    edge.arguments.push_back(valueAtEnd(position.block));
                }
            }
        }
    }

    void replaceRead(Position position, ValueId value) {
        const Instruction& access = instructionAt(function_, position);
        const Type type = function_.typeOf(access.result);
        if (!function_.typeOf(value).isWithin(type)) {
            Instruction refine = context_.make(function_, type, Op::Refine, access, {value});
            value = refine.result;
            insertions_.addBefore(position, std::move(refine));
        }
        replacements_.add(access.result, value);
    }

    void promote() {
        findTypes();
        findValues();
        const std::string why =
            "$" + function_[variable_].name + " holds only scalars, and is now SSA values";
        for (const Position position : accesses()) {
            Instruction& access = instructionAt(function_, position);
            ValueId& value = stateOf(position.block).value;
            if (reads(access)) {
                replaceRead(position, value);
            }
            if (access.op != Op::Peek) {
                value = access.op == Op::Take ? undefined() : access.operands[0];
            }
            if (access.op == Op::Peek || !isParameter()) {
                context_.remove(access, why);
            }
        }
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
    std::vector<std::vector<Position>> accesses_; ///< By variable, in the order of the blocks.
    std::vector<BlockState> blocks_;
    size_t budget_;
    Replacements replacements_;
    Insertions insertions_;

    VariableId variable_;
    std::vector<BlockId> live_;
};

void removeUnusedVariables(Function& function) {
    std::vector<bool> isUsed(function.variables.size());
    forEachInstruction(function, [&](const Instruction& instruction) {
        if (instruction.variable) {
            isUsed[instruction.variable.index] = true;
        }
    });
    std::vector<VariableId> renumbered;
    for (Variable& variable : std::exchange(function.variables, {})) {
        const bool stays =
            isUsed[renumbered.size()] || !variable.isPrivate || variable.parameter >= 0;
        renumbered.push_back({static_cast<uint32_t>(function.variables.size())});
        if (stays) {
            function.variables.push_back(std::move(variable));
        }
    }
    forEachInstruction(function, [&](Instruction& instruction) {
        if (instruction.variable) {
            instruction.variable = renumbered[instruction.variable.index];
        }
    });
}

} // namespace

void promoteScalars(Context& context, Function& function) {
    removeUnreachableBlocks(context, function);
    Promoter(context, function).run();
    removeNeedlessParameters(context, function);
    removeUnusedVariables(function);
}

} // namespace howdah::passes
