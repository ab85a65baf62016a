// What the pipeline hands to a pass: the module, new instructions and a place to say why.
#pragma once

#include "compiler/ir/module.h"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace howdah::passes {

class Context {
public:
    Context(ir::Module& module, std::string_view pass, bool isRecording)
        : module_(module), pass_(pass), isRecording_(isRecording) {}

    ir::Module& module() const { return module_; }
    /// Explanations are kept only then, so one that is costly to word may be left out otherwise.
    bool isRecording() const { return isRecording_; }

    /// A new instruction of this pass, at the same place in the source as `near`.
    ir::Instruction make(ir::Op op, const ir::Instruction& near,
                         std::vector<ir::ValueId> operands = {}) const;
    /// The same, with a new result.
    ir::Instruction make(ir::Function& function, ir::Type type, ir::Op op,
                         const ir::Instruction& near, std::vector<ir::ValueId> operands = {}) const;
    ir::Instruction makeJump(const ir::Instruction& near, ir::Edge edge) const;

    /// Says why the instruction was added, rewritten or removed.
    void explain(const ir::Instruction& instruction, std::string_view why);
    std::string explanationOf(ir::InstructionId id) const;

    /// Marks the instruction. It keeps its position until `sweep`.
    void remove(ir::Instruction& instruction, std::string_view why);

private:
    ir::Module& module_;
    std::string_view pass_;
    bool isRecording_;
    std::unordered_map<ir::InstructionId, std::string> explanations_;
};

inline bool isRemoved(const ir::Instruction& instruction) {
    return instruction.id == 0;
}

/// Erases the instructions that `Context::remove` marked.
void sweep(ir::Function& function);

} // namespace howdah::passes
