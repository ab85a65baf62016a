// The `place-ownership` pass: derives every retain, release and poll from the op table and
// liveness.
#include "compiler/passes/editing.h"
#include "compiler/passes/ownership/cleanup_chains.h"
#include "compiler/passes/ownership/lifetimes.h"
#include "compiler/passes/ownership/reasons.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

/// Gives the result's number to the retain, so that the read's users need no change.
void retainReads(const Context& context, Function& function) {
    std::vector<bool> isUsed(function.values.size());
    forEachInstruction(function, [&](const Instruction& instruction) {
        forEachUsedValue(instruction, [&](ValueId value) { isUsed[value.index] = true; });
    });
    for (Block& block : function.blocks) {
        for (Instruction& original : std::exchange(block.instructions, {})) {
            Instruction& read = block.instructions.emplace_back(std::move(original));
            const ResultKind kind = info(read.op).result;
            if ((kind != ResultKind::Borrowed && kind != ResultKind::Inner) ||
                function.isTrivial(read.result) || !isUsed[read.result.index]) {
                continue;
            }
            const ValueId borrowed = function.addValue(function.typeOf(read.result));
            Instruction retain = context.make(Op::Retain, read, {borrowed});
            retain.result = std::exchange(read.result, borrowed);
            retain.reason = read.variable ? "read from $" + function[read.variable].name : "read";
            block.instructions.push_back(std::move(retain));
        }
    }
}

/// PHP frees the key of a fetch before its container.
bool freesOperandsBackwards(Op op) {
    switch (op) {
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementIsset:
    case Op::PropertyGet:
    case Op::PropertyGetQuiet:
    case Op::PropertyIsset:
        return true;
    default:
        return false;
    }
}

class Placement {
public:
    Placement(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), lifetimes_(function, flow_),
          lastNeeds_(function.values.size()) {}

    void run() {
        const std::vector<BlockId> order = prepareEdges();
        entries_.resize(function_.blocks.size());
        findRealHandlers();
        for (const BlockId block : order) {
            placeBlock(block);
        }
        chains_.build(context_, function_, [this](ValueId value) {
            return makeRelease(value, lifetimes_.lineOf(value), "unwinding");
        });
    }

private:
    static constexpr int32_t atEntry = -1;
    static constexpr int32_t afterBlock = std::numeric_limits<int32_t>::max();

    /// A foreach holds its subject through a handler that only keeps it and moves on. Looking past
    /// that lets the subject be released in its turn among the other temporaries, as in PHP.
    void findRealHandlers() {
        realHandlers_.resize(function_.blocks.size());
        const auto isKeep = [](const Instruction& instruction) {
            return instruction.op == Op::Keep;
        };
        for (size_t rank = flow_.order().size(); rank-- > 0;) {
            const BlockId id = flow_.order()[rank];
            const std::vector<Instruction>& instructions = function_[id].instructions;
            const Instruction& last = instructions.back();
            const bool onlyKeeps =
                context_.module().hasDestructors && function_[id].isCleanup &&
                last.op == Op::Jump && last.targets[0].arguments.empty() &&
                std::all_of(instructions.begin(), instructions.end() - 1, isKeep);
            const BlockId next = onlyKeeps ? realHandlers_[last.targets[0].block.index] : BlockId();
            realHandlers_[id.index] = next ? next : id;
        }
    }

    /// The owned values that live to the end of the block.
    std::vector<ValueId> liveOutOf(const Block& block) const {
        std::vector<ValueId> live;
        const auto addLiveInto = [&](BlockId target) {
            std::ranges::copy(lifetimes_.liveInto(target), std::back_inserter(live));
        };
        if (block.handler && !block.instructions.back().targets.empty()) {
            addLiveInto(block.handler);
        }
        for (const Edge& edge : block.instructions.back().targets) {
            addLiveInto(edge.block);
            std::ranges::copy_if(edge.arguments, std::back_inserter(live),
                                 [this](ValueId value) { return lifetimes_.isOwned(value); });
        }
        return live;
    }

    bool needsOwnBlock(const Block& from, const Edge& edge) const {
        const auto isCounted = [this](ValueId value) {
            return !function_.isTrivial(value);
        };
        if (from.instructions.back().op != Op::Jump &&
            std::ranges::any_of(edge.arguments, isCounted)) {
            return true;
        }
        if (edge.arguments.empty() && flow_.predecessors(edge.block).size() == 1) {
            return false;
        }
        return std::ranges::any_of(liveOutOf(from), [&](ValueId value) {
            return !lifetimes_.isLiveInto(value, edge.block) &&
                   std::ranges::count(edge.arguments, value) == 0;
        });
    }

    /// Gives a block to each edge that needs a retain or release which no other edge may run. The
    /// result lists all blocks, each after the predecessor that it inherits values from.
    std::vector<BlockId> prepareEdges() {
        std::vector<BlockId> order;
        for (const BlockId block : flow_.order()) {
            order.push_back(block);
            std::vector<size_t> crowded;
            const std::vector<Edge> edges = function_[block].instructions.back().targets;
            for (size_t index = 0; index < edges.size(); ++index) {
                if (needsOwnBlock(function_[block], edges[index])) {
                    crowded.push_back(index);
                }
            }
            for (const size_t index : crowded) {
                order.push_back(splitEdge(context_, function_, block, index));
                lifetimes_.addEdgeBlock(order.back(), edges[index]);
            }
        }
        return order;
    }

    /// Finds the index of the last instruction of the block that needs each owned value.
    void findLastNeeds(const Block& block) {
        for (const ValueId value : held_) {
            lastNeeds_[value.index] = atEntry;
        }
        int32_t index = 0;
        const auto need = [&](ValueId value) {
            lastNeeds_[value.index] = index;
        };
        for (const Instruction& instruction : block.instructions) {
            forEachUsedValue(instruction, need);
            if (instruction.unwind) {
                std::ranges::for_each(lifetimes_.liveInto(instruction.unwind), need);
            }
            if (instruction.result) {
                need(instruction.result);
            }
            ++index;
        }
        index = afterBlock;
        if (block.handler) {
            std::ranges::for_each(lifetimes_.liveInto(block.handler), need);
        }
        for (const Edge& edge : block.instructions.back().targets) {
            std::ranges::for_each(lifetimes_.liveInto(edge.block), need);
        }
    }

    void placeBlock(BlockId id) {
        blockId_ = id;
        block_ = &function_[id];
        held_ = entries_[id.index].value_or(lifetimes_.liveInto(id));
        std::ranges::copy_if(block_->parameters, std::back_inserter(held_),
                             [this](ValueId value) { return lifetimes_.isOwned(value); });
        findLastNeeds(*block_);
        input_ = std::exchange(block_->instructions, {});
        isUnwinding_ = block_->isCleanup;
        silentFrom_ = findSilentTail();
        index_ = atEntry;
        releaseDead(input_.front().line, "not needed on this path");
        pollIfOwed(input_.front());
        for (index_ = 0; index_ < std::ssize(input_); ++index_) {
            placeInstruction(std::move(input_[index_]));
        }
    }

    /// Control never gets past the last op that can unwind before `unreachable`.
    int32_t findSilentTail() const {
        if (input_.back().op != Op::Unreachable) {
            return afterBlock;
        }
        auto index = static_cast<int32_t>(input_.size()) - 1;
        while (index >= 0 && !input_[index].unwind) {
            --index;
        }
        return index;
    }

    void placeInstruction(Instruction instruction) {
        consumeOperands(instruction);
        if (instruction.unwind) {
            instruction.unwind = cleanupFor(instruction.unwind, dyingOperands(instruction));
        }
        if (info(instruction.op).has(Terminator)) {
            placeTerminator(std::move(instruction));
            return;
        }
        isUnwinding_ = isUnwinding_ && instruction.op != Op::ExceptionTake;
        Instruction& placed = block_->instructions.emplace_back(instruction);
        if (!info(placed.op).has(ir::Counts)) {
            placed.reason = {};
        }
        const ValueId result = instruction.result;
        const bool isOwned = result && lifetimes_.isOwned(result);
        if (isOwned) {
            held_.push_back(result);
        }
        const bool isUnused = isOwned && !lifetimes_.isUsed(result);
        if (isUnused && givesOldValue(instruction.op)) {
            release(result, instruction.line, describeUnusedResult(function_, instruction));
        }
        for (const ValueId operand : dyingOperands(instruction)) {
            const auto slot =
                std::ranges::find(instruction.operands, operand) - instruction.operands.begin();
            release(operand, instruction.line, "last use: " + describeOperand(instruction, slot));
        }
        if (isUnused && !givesOldValue(instruction.op)) {
            release(result, instruction.line, describeUnusedResult(function_, instruction));
        }
        releaseDead(instruction.line, "only an exception handler needed it");
        pollIfOwed(instruction);
    }

    std::string describeOperand(const Instruction& user, ptrdiff_t operand) const {
        return describeUse(context_.module(), function_, user, static_cast<int32_t>(operand));
    }

    void placeTerminator(Instruction terminator) {
        for (Edge& edge : terminator.targets) {
            for (auto argument = edge.arguments.begin(); argument != edge.arguments.end();
                 ++argument) {
                const bool livesOn = lifetimes_.isLiveInto(*argument, edge.block) ||
                                     std::count(argument + 1, edge.arguments.end(), *argument) != 0;
                consume(*argument, livesOn, terminator, Use::onEdge);
            }
            if (isOnlyWayInto(edge.block)) {
                entries_[edge.block.index] = held_;
            }
        }
        if (terminator.op == Op::Return || terminator.op == Op::Unwind) {
            while (!held_.empty()) {
                release(held_.front(), terminator.line, "the function ends");
            }
        }
        owesPoll_ = false;
        block_->instructions.push_back(std::move(terminator));
    }

    bool isOnlyWayInto(BlockId block) const {
        return block.index >= flow_.blockCount() || flow_.predecessors(block).size() == 1;
    }

    void consumeOperands(Instruction& instruction) {
        const OpInfo& row = info(instruction.op);
        ValueList& operands = instruction.operands;
        for (size_t index = 0; index < operands.size(); ++index) {
            const ValueId value = operands[index];
            if (!row.consumes(index) || function_.isTrivial(value)) {
                continue;
            }
            const bool leaves = row.has(Terminator) && instruction.targets.empty();
            const bool livesOn =
                (!leaves && lastNeeds_[value.index] > index_) ||
                (instruction.unwind && lifetimes_.isLiveInto(value, instruction.unwind)) ||
                std::ranges::count(operands, value) > 1;
            consume(operands[index], livesOn, instruction, static_cast<int32_t>(index));
        }
    }

    /// Hands the value over, or a retained copy if the value is still needed or is only borrowed.
    void consume(ValueId& value, bool livesOn, const Instruction& user, int32_t operand) {
        if (function_.isTrivial(value) || (!livesOn && std::erase(held_, value) != 0)) {
            return;
        }
        Instruction retain =
            context_.make(function_, function_.typeOf(value), Op::Retain, user, {value});
        retain.reason = describeOperand(user, operand);
        value = retain.result;
        block_->instructions.push_back(std::move(retain));
    }

    std::vector<ValueId> dyingOperands(const Instruction& instruction) const {
        std::vector<ValueId> dying;
        for (const ValueId operand : instruction.operands) {
            if (std::ranges::count(held_, operand) != 0 && lastNeeds_[operand.index] <= index_ &&
                std::ranges::count(dying, operand) == 0) {
                dying.push_back(operand);
            }
        }
        if (freesOperandsBackwards(instruction.op)) {
            std::ranges::reverse(dying);
        }
        return dying;
    }

    /// The op that threw frees its own operands first.
    BlockId cleanupFor(BlockId target, std::vector<ValueId> operands) {
        const BlockId handler = realHandlers_[target.index];
        const auto survives = [&](ValueId value) {
            return lifetimes_.isLiveInto(value, handler);
        };
        std::vector<ValueId> values = held_;
        std::erase_if(values, survives);
        std::erase_if(operands, survives);
        std::erase_if(values,
                      [&](ValueId value) { return std::ranges::count(operands, value) != 0; });
        lifetimes_.sortForUnwinding(values, lifetimes_.timeOf({blockId_, index_}),
                                    context_.module().hasDestructors);
        values.insert(values.begin(), operands.begin(), operands.end());
        return chains_.chain(function_, values, handler);
    }

    Instruction makeRelease(ValueId value, uint32_t line, std::string reason) const {
        Instruction release =
            context_.make(Op::Release, {.span = lifetimes_.spanOf(value), .line = line}, {value});
        release.reason = std::move(reason);
        return release;
    }

    void release(ValueId value, uint32_t line, std::string reason) {
        std::erase(held_, value);
        if (index_ < silentFrom_) {
            block_->instructions.push_back(makeRelease(value, line, std::move(reason)));
            owesPoll_ = owesPoll_ || function_.typeOf(value).mayBe(types::destructible);
        }
    }

    /// The newest goes first, as when `break 2` leaves two loops.
    void releaseDead(uint32_t line, std::string_view reason) {
        for (size_t slot = held_.size(); slot-- > 0;) {
            if (lastNeeds_[held_[slot].index] <= index_) {
                release(held_[slot], line, std::string(reason));
            }
        }
    }

    /// Lowering ends the run of `take`s on a way out with one poll for them all.
    bool pollFollows() const {
        auto next = input_.begin() + index_ + 1;
        while (next->op == Op::Take || next->op == Op::ScopeDetach || next->op == Op::Keep) {
            ++next;
        }
        return next->op == Op::Poll;
    }

    void pollIfOwed(const Instruction& near) {
        if (!std::exchange(owesPoll_, false) || !block_->handler || isUnwinding_ || pollFollows()) {
            return;
        }
        Instruction poll = context_.make(Op::Poll, near);
        poll.unwind = cleanupFor(block_->handler, {});
        block_->instructions.push_back(std::move(poll));
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    Lifetimes lifetimes_;
    CleanupChains chains_;
    std::vector<BlockId> realHandlers_;
    /// For a block with one way in: the values that it inherits, needed or not.
    std::vector<std::optional<std::vector<ValueId>>> entries_;

    // The block being placed.
    BlockId blockId_;
    Block* block_ = nullptr;
    std::vector<Instruction> input_;
    int32_t index_ = atEntry;
    int32_t silentFrom_ = afterBlock;
    std::vector<int32_t> lastNeeds_;
    std::vector<ValueId> held_;
    bool isUnwinding_ = false;
    bool owesPoll_ = false;
};

void clearHandlers(Function& function) {
    for (Block& block : function.blocks) {
        block.handler = {};
    }
}

} // namespace

void placeOwnership(Context& context, Function& function) {
    if (!context.module().hasDestructors) {
        clearHandlers(function);
    }
    removeUnreachableBlocks(context, function);
    retainReads(context, function);
    Placement(context, function).run();
    clearHandlers(function);
    removeUnreachableBlocks(context, function);
}

} // namespace howdah::passes
