// Walks back from each use of a value to its definition, across exception edges too.
#include "views/models/lifetime.h"

#include <algorithm>

namespace howdah::views {
namespace {

struct Position {
    uint32_t block = 0;
    uint32_t index = 0;
};

bool usesValue(const ir::Instruction& instruction, ir::ValueId value) {
    const auto holds = [&](const auto& values) {
        return std::ranges::count(values, value) > 0;
    };
    return holds(instruction.operands) ||
           std::ranges::any_of(instruction.targets, holds, &ir::Edge::arguments);
}

} // namespace

Lifetime findLifetime(const ir::Function& function, ir::ValueId value) {
    std::vector<std::vector<Position>> entrances(function.blocks.size());
    std::vector<Position> pending;
    for (uint32_t block = 0; block < function.blocks.size(); ++block) {
        const auto& instructions = function.blocks[block].instructions;
        for (uint32_t index = 0; index < instructions.size(); ++index) {
            const ir::Instruction& instruction = instructions[index];
            for (const ir::Edge& edge : instruction.targets) {
                entrances[edge.block.index].push_back({block, index});
            }
            if (instruction.unwind) {
                entrances[instruction.unwind.index].push_back({block, index});
            }
            if (instruction.result == value || usesValue(instruction, value)) {
                pending.push_back({block, index});
            }
        }
    }

    Lifetime lifetime;
    while (!pending.empty()) {
        const Position position = pending.back();
        pending.pop_back();
        const ir::Block& block = function.blocks[position.block];
        const ir::Instruction& instruction = block.instructions[position.index];
        if (!lifetime.instructions.insert(instruction.id).second || instruction.result == value) {
            continue;
        }
        if (position.index > 0) {
            pending.push_back({position.block, position.index - 1});
            continue;
        }
        lifetime.labels.insert(position.block);
        if (std::ranges::count(block.parameters, value) == 0) {
            pending.insert(pending.end(), entrances[position.block].begin(),
                           entrances[position.block].end());
        }
    }
    return lifetime;
}

} // namespace howdah::views
