// Replacing values, inserting instructions and reshaping the graph of blocks.
#include "compiler/passes/editing.h"

#include "compiler/ir/prefetch.h"
#include "compiler/ir/uses.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace howdah::passes {

using namespace ir;

void Replacements::add(ValueId from, ValueId to) {
    targets_.resize(std::max<size_t>(targets_.size(), from.index + 1));
    targets_[from.index] = to;
}

ValueId Replacements::resolve(ValueId value) {
    ValueId last = value;
    while (last.index < targets_.size() && targets_[last.index]) {
        last = targets_[last.index];
    }
    while (value != last) {
        value = std::exchange(targets_[value.index], last);
    }
    return last;
}

void Replacements::applyTo(Instruction& instruction) {
    forEachUsedValue(instruction, [this](ValueId& value) { value = resolve(value); });
}

void Replacements::applyTo(Function& function) {
    if (!targets_.empty()) {
        forEachInstruction(function, [this](Instruction& instruction) { applyTo(instruction); });
    }
}

void Insertions::addBefore(Position position, Instruction instruction) {
    insertions_.push_back({position, false, insertions_.size(), std::move(instruction)});
}

void Insertions::addAfter(Position position, Instruction instruction) {
    insertions_.push_back(
        {{position.block, position.index + 1}, true, insertions_.size(), std::move(instruction)});
}

void Insertions::applyTo(Function& function) {
    std::ranges::sort(insertions_, {}, [](const Insertion& insertion) {
        return std::tuple(insertion.before, !insertion.followsPrevious, insertion.turn);
    });
    for (auto next = insertions_.begin(); next != insertions_.end();) {
        Position position{next->before.block, 0};
        std::vector<Instruction>& instructions = function[position.block].instructions;
        const auto last = std::find_if(next, insertions_.end(), [&](const Insertion& insertion) {
            return insertion.before.block != position.block;
        });
        std::vector<Instruction> originals = std::exchange(instructions, {});
        instructions.reserve(originals.size() + (last - next));
        for (Instruction& original : originals) {
            for (; next != insertions_.end() && next->before == position; ++next) {
                instructions.push_back(std::move(next->instruction));
            }
            instructions.push_back(std::move(original));
            ++position.index;
        }
    }
    insertions_.clear();
}

void removeUnreachableBlocks(Context& context, Function& function) {
    std::vector<bool> isReachable(function.blocks.size());
    std::vector<BlockId> pending;
    const auto reach = [&](BlockId block, int32_t) {
        if (!isReachable[block.index]) {
            isReachable[block.index] = true;
            pending.push_back(block);
        }
    };
    if (!function.blocks.empty()) {
        reach(entryBlock, 0);
    }
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        prefetchAfter(function, function[block]);
        forEachSuccessor(function[block], reach);
    }
    for (BlockId block{0}; block.index < function.blocks.size(); ++block.index) {
        if (!isReachable[block.index] && !function[block].instructions.empty()) {
            for (const Instruction& instruction : function[block].instructions) {
                context.explain(instruction, function[block].isCleanup
                                                 ? "nothing can throw to this cleanup any more"
                                                 : "nothing reaches this block");
            }
            function[block] = {};
        }
    }
}

void foldBranch(Context& context, Instruction& branch, bool condition) {
    branch.op = Op::Jump;
    branch.operands.clear();
    branch.targets.erase(branch.targets.begin() + (condition ? 1 : 0));
    context.explain(branch, condition ? "the condition always holds" : "the condition never holds");
}

void copyBlock(Context& context, const Block& original, Block& copy, const Renaming& renaming,
               std::string_view why) {
    const auto renameValue = [&](ValueId& value) {
        value = value ? renaming.value(value) : value;
    };
    copy.parameters = original.parameters;
    std::ranges::for_each(copy.parameters, renameValue);
    for (Instruction instruction : original.instructions) {
        const Instruction fresh = context.make(instruction.op, instruction);
        instruction.id = fresh.id;
        instruction.origin = fresh.origin;
        renameValue(instruction.result);
        forEachUsedValue(instruction, renameValue);
        instruction.unwind = instruction.unwind ? renaming.block(instruction.unwind) : BlockId();
        for (Edge& edge : instruction.targets) {
            edge.block = renaming.block(edge.block);
        }
        context.explain(instruction, why);
        copy.instructions.push_back(std::move(instruction));
    }
}

BlockId addBlockLike(Function& function, BlockId model, Text label) {
    const BlockId block = function.addBlock(label);
    function[block].isCleanup = function[model].isCleanup;
    function[block].handler = function[model].handler;
    return block;
}

BlockId splitEdge(const Context& context, Function& function, BlockId from, size_t edge) {
    const BlockId target = function[from].instructions.back().targets[edge].block;
    const BlockId middle = addBlockLike(function, target, "edge");
    Instruction& terminator = function[from].instructions.back();
    function[middle].instructions.push_back(
        context.makeJump(terminator, std::exchange(terminator.targets[edge], {middle})));
    return middle;
}

} // namespace howdah::passes
