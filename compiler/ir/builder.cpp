// Building a function block by block.
#include "compiler/ir/builder.h"

#include <cassert>

namespace howdah::ir {

namespace {

template <typename BlockType, typename Visit>
void visitBlockReferences(BlockType& block, Visit visit) {
    if (block.handler) {
        visit(block.handler);
    }
    for (auto& instruction : block.instructions) {
        for (auto& edge : instruction.targets) {
            visit(edge.block);
        }
        if (instruction.unwind) {
            visit(instruction.unwind);
        }
    }
}

} // namespace

Builder::Builder(InstructionId& nextId, Text origin) : nextId(nextId), origin(origin) {}

Instruction Builder::make(Location location, Op op) {
    return {.op = op,
            .id = nextId++,
            .unwind = info(op).has(Throws) ? currentHandler : BlockId{},
            .span = location.span,
            .line = location.line,
            .origin = origin};
}

Instruction& Builder::append(Location location, Op op) {
    if (!current) {
        start(built.addBlock("dead"));
    }
    Instruction& instruction = built[current].instructions.emplace_back(make(location, op));
    if (info(op).has(Terminator)) {
        current = {};
    }
    return instruction;
}

ValueId Builder::emit(Location location, Op op, ValueList operands, const Attributes& attributes) {
    Instruction& instruction = append(location, op);
    instruction.operands = std::move(operands);
    instruction.variable = attributes.variable;
    instruction.function = attributes.function;
    instruction.number = attributes.number;
    instruction.name = attributes.name;
    instruction.reason = attributes.reason;
    if (info(op).result != ResultKind::None) {
        instruction.result = built.addValue(attributes.type.value_or(info(op).type));
    }
    return instruction.result;
}

void Builder::emitAtEntry(Location location, Op op) {
    std::vector<Instruction>& instructions = built[started.front()].instructions;
    instructions.insert(instructions.begin(), make(location, op));
}

void Builder::jump(Location location, BlockId target, ValueList arguments) {
    if (current) {
        append(location, Op::Jump).targets = {{target, std::move(arguments)}};
    }
}

void Builder::branch(Location location, ValueId condition, BlockId whenTrue, BlockId whenFalse) {
    Instruction& instruction = append(location, Op::Branch);
    instruction.operands = {condition};
    instruction.targets = {{.block = whenTrue}, {.block = whenFalse}};
}

void Builder::start(BlockId block) {
    assert(!current);
    current = block;
    built[block].handler = currentHandler;
    started.push_back(block);
}

void Builder::startCleanup(BlockId block) {
    start(block);
    built[block].isCleanup = true;
    built[block].handler = {};
}

void Builder::enter(Location location, BlockId block) {
    jump(location, block);
    start(block);
}

void Builder::setHandler(Location location, BlockId block) {
    if (block == currentHandler) {
        return;
    }
    currentHandler = block;
    if (current) {
        enter(location, built.addBlock("next"));
    }
}

std::vector<bool> Builder::findReachable() const {
    std::vector<bool> reachable(built.blocks.size());
    std::vector<BlockId> pending;
    const auto reach = [&](BlockId block) {
        if (!reachable[block.index]) {
            reachable[block.index] = true;
            pending.push_back(block);
        }
    };
    reach(started.front());
    while (!pending.empty()) {
        const BlockId block = pending.back();
        pending.pop_back();
        visitBlockReferences(built[block], reach);
    }
    return reachable;
}

Function Builder::finish(bool keepHandlers) {
    if (!keepHandlers) {
        for (Block& block : built.blocks) {
            block.handler = {};
        }
    }
    const std::vector<bool> reachable = findReachable();
    std::vector<BlockId> renumbered(built.blocks.size());
    std::vector<Block> blocks;
    for (const BlockId block : started) {
        if (reachable[block.index]) {
            renumbered[block.index] = {static_cast<uint32_t>(blocks.size())};
            blocks.push_back(std::move(built[block]));
        }
    }
    for (Block& block : blocks) {
        visitBlockReferences(block, [&](BlockId& target) { target = renumbered[target.index]; });
    }
    built.blocks = std::move(blocks);
    return std::move(built);
}

} // namespace howdah::ir
