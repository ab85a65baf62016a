// Looks up the instructions that a trace names by id.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/triage/findings.h"

#include <unordered_map>
#include <vector>

namespace howdah::triage {

class InstructionIndex {
public:
    explicit InstructionIndex(const ir::Module& module);

    /// Null for an id that the module lacks.
    const ir::Instruction* find(ir::InstructionId id) const;
    /// For an id that `find` knows.
    const ir::Function& functionOf(ir::InstructionId id) const;
    Site siteOf(ir::InstructionId id) const;

    /// The instructions whose result an operand may be, followed through block parameters.
    const std::vector<ir::InstructionId>& sourcesOf(ir::InstructionId id, uint32_t operand) const;

private:
    struct Entry {
        const ir::Instruction* instruction = nullptr;
        uint32_t function = 0;
    };
    /// For each value of a function: what defines it, or what is passed to it.
    struct Definitions {
        std::vector<ir::InstructionId> instruction;
        std::unordered_multimap<uint32_t, ir::ValueId> passed;
    };

    const ir::Module& module;
    std::unordered_map<ir::InstructionId, Entry> entries;
    std::vector<Definitions> definitions;
    mutable std::unordered_map<uint64_t, std::vector<ir::InstructionId>> sources;
};

} // namespace howdah::triage
