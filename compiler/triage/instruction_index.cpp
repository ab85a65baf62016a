// Indexes a module by instruction id.
#include "compiler/triage/instruction_index.h"

#include <unordered_set>

namespace howdah::triage {

InstructionIndex::InstructionIndex(const ir::Module& module)
    : module(module), definitions(module.functions.size()) {
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        const ir::Function& function = module.functions[index];
        Definitions& defined = definitions[index];
        defined.instruction.resize(function.values.size());
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                entries.emplace(instruction.id, Entry{&instruction, index});
                if (instruction.result) {
                    defined.instruction[instruction.result.index] = instruction.id;
                }
                for (const ir::Edge& edge : instruction.targets) {
                    for (size_t position = 0; position < edge.arguments.size(); ++position) {
                        defined.passed.emplace(function[edge.block].parameters[position].index,
                                               edge.arguments[position]);
                    }
                }
            }
        }
    }
}

const ir::Instruction* InstructionIndex::find(ir::InstructionId id) const {
    const auto found = entries.find(id);
    return found == entries.end() ? nullptr : found->second.instruction;
}

const ir::Function& InstructionIndex::functionOf(ir::InstructionId id) const {
    return module.functions[entries.at(id).function];
}

Site InstructionIndex::siteOf(ir::InstructionId id) const {
    const auto found = entries.find(id);
    if (found == entries.end()) {
        return {};
    }
    const auto& [instruction, function] = found->second;
    const std::vector<abi::FileDeclaration>& files = module.program.files;
    const uint32_t file = instruction->span.file;
    return {.instruction = id,
            .function = function,
            .span = instruction->span,
            .file = file < files.size() ? files[file].path : "",
            .line = instruction->line,
            .op = std::string(ir::info(instruction->op).spelling),
            .pass = instruction->origin};
}

const std::vector<ir::InstructionId>& InstructionIndex::sourcesOf(ir::InstructionId id,
                                                                  uint32_t operand) const {
    const auto [cached, isNew] = sources.try_emplace(uint64_t{id} << 32 | operand);
    const ir::Instruction* user = isNew ? find(id) : nullptr;
    if (!user || operand >= user->operands.size()) {
        return cached->second;
    }
    const Definitions& defined = definitions[entries.at(id).function];
    std::vector<ir::ValueId> pending{user->operands[operand]};
    std::unordered_set<uint32_t> seen;
    while (!pending.empty()) {
        const uint32_t value = pending.back().index;
        pending.pop_back();
        if (!seen.insert(value).second) {
            continue;
        }
        if (defined.instruction[value] != 0) {
            cached->second.push_back(defined.instruction[value]);
        }
        for (auto [entry, end] = defined.passed.equal_range(value); entry != end; ++entry) {
            pending.push_back(entry->second);
        }
    }
    return cached->second;
}

} // namespace howdah::triage
