// Each removal is one or two passes over the function.
#include "compiler/passes/cleanups.h"

#include "compiler/ir/effects.h"
#include "compiler/ir/prefetch.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/uses.h"
#include "compiler/passes/editing.h"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

std::string explainTrivial(const Function& function, ValueId value) {
    if (function.literalOf(value) != nullptr) {
        return "a literal is never freed";
    }
    return fmt::format("the value is {}, which has no count", printType(function.typeOf(value)));
}

bool isDisposable(const Module& module, const Function& function, const Instruction& instruction) {
    return instruction.result &&
           (effectsOf(module, function, instruction) & ~(Reads | Allocates)) == 0 &&
           (info(instruction.op).result != ResultKind::Owned ||
            function.isTrivial(instruction.result)) &&
           info(instruction.op).operands.find_first_of("cp") == std::string_view::npos;
}

/// Where a block that only jumps leads in the end, or the block itself.
std::vector<BlockId> findDestinations(const Function& function, const ControlFlow& flow) {
    std::vector<BlockId> destinations(function.blocks.size());
    for (auto block = flow.order().rbegin(); block != flow.order().rend(); ++block) {
        const Instruction& first = function[*block].instructions.front();
        const bool onlyJumps = first.op == Op::Jump && function[*block].parameters.empty() &&
                               first.targets[0].arguments.empty();
        // The target of a back edge has no destination yet, and is a loop's header anyway.
        const BlockId next = onlyJumps ? first.targets[0].block : *block;
        destinations[block->index] = destinations[next.index] ? destinations[next.index] : next;
    }
    return destinations;
}

void bypassEmptyBlocks(Function& function) {
    const std::vector<BlockId> destinations = findDestinations(function, ControlFlow(function));
    const auto redirect = [&](BlockId& block) {
        block = block && destinations[block.index] ? destinations[block.index] : block;
    };
    forEachInstruction(function, [&](Instruction& instruction) {
        redirect(instruction.unwind);
        for (Edge& edge : instruction.targets) {
            redirect(edge.block);
        }
    });
}

void joinBlocks(Context& context, Function& function) {
    const ControlFlow flow(function);
    Replacements replacements;
    for (const BlockId id : flow.order()) {
        Block& block = function[id];
        while (!block.instructions.empty() && block.instructions.back().op == Op::Jump) {
            const Edge edge = block.instructions.back().targets[0];
            if (flow.predecessors(edge.block).size() != 1 ||
                function[edge.block].isCleanup != block.isCleanup) {
                break;
            }
            Block next = std::exchange(function[edge.block], {});
            for (size_t index = 0; index < edge.arguments.size(); ++index) {
                replacements.add(next.parameters[index], edge.arguments[index]);
            }
            context.explain(block.instructions.back(),
                            "its target has no other way in, so the two blocks are one");
            block.instructions.pop_back();
            std::ranges::move(next.instructions, std::back_inserter(block.instructions));
        }
    }
    replacements.applyTo(function);
}

} // namespace

void removeTrivialCounting(Context& context, Function& function) {
    Replacements replacements;
    const ControlFlow flow(function);
    for (const BlockId block : flow.order()) {
        prefetchAfter(function, function[block]);
        for (Instruction& instruction : function[block].instructions) {
            replacements.applyTo(instruction);
            if ((info(instruction.op).has(ir::Counts) || instruction.op == Op::Keep) &&
                function.isTrivial(instruction.operands[0])) {
                if (instruction.result) {
                    replacements.add(instruction.result, instruction.operands[0]);
                }
                context.remove(instruction, context.isRecording()
                                                ? explainTrivial(function, instruction.operands[0])
                                                : "");
            }
        }
        sweep(function[block]);
    }
}

void removeNeedlessUnwinding(Context& context, Function& function) {
    for (Block& block : function.blocks) {
        prefetchAfter(function, block);
        bool mayBePending = false;
        for (Instruction& instruction : block.instructions) {
            const uint16_t effects = effectsOf(context.module(), function, instruction);
            if (instruction.op == Op::Poll && !mayBePending) {
                context.remove(instruction, "no destructor can have run");
            } else if (instruction.unwind && (effects & Throws) == 0) {
                instruction.unwind = {};
                context.explain(instruction, "it cannot throw with operands of these types");
            }
            mayBePending = instruction.op != Op::Poll &&
                           (mayBePending || (!instruction.unwind && (effects & RunsCode) != 0));
        }
        sweep(block);
    }
    removeUnreachableBlocks(context, function);
}

void removeDeadCode(Context& context, Function& function) {
    std::vector<uint32_t> useCounts(function.values.size());
    forEachInstruction(function, [&](const Instruction& instruction) {
        forEachUsedValue(instruction, [&](ValueId value) { ++useCounts[value.index]; });
    });
    const ControlFlow flow(function);
    for (auto block = flow.order().rbegin(); block != flow.order().rend(); ++block) {
        auto& instructions = function[*block].instructions;
        for (auto instruction = instructions.rbegin(); instruction != instructions.rend();
             ++instruction) {
            if (isDisposable(context.module(), function, *instruction) &&
                useCounts[instruction->result.index] == 0) {
                forEachUsedValue(*instruction, [&](ValueId value) { --useCounts[value.index]; });
                context.remove(*instruction, "nothing uses its result");
            }
        }
        sweep(function[*block]);
    }
}

void straightenBlocks(Context& context, Function& function) {
    bypassEmptyBlocks(function);
    removeUnreachableBlocks(context, function);
    joinBlocks(context, function);
}

} // namespace howdah::passes
