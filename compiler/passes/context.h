// What the pipeline hands to a pass: the module, new instructions and a place to say why.
#pragma once

#include "compiler/ir/module.h"

#include <string_view>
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
    ir::Instruction make(ir::Op op, const ir::Instruction& near, ir::ValueList operands = {}) const;
    /// The same, with a new result.
    ir::Instruction make(ir::Function& function, ir::Type type, ir::Op op,
                         const ir::Instruction& near, ir::ValueList operands = {}) const;
    ir::Instruction makeJump(const ir::Instruction& near, ir::Edge edge) const;

    /// Says why the instruction was added, rewritten or removed.
    void explain(const ir::Instruction& instruction, std::string_view why);
    ir::Text explanationOf(ir::InstructionId id) const;

    /// Marks the instruction. It keeps its position until `sweep`.
    void remove(ir::Instruction& instruction, std::string_view why);

private:
    ir::Module& module_;
    ir::Text pass_;
    bool isRecording_;
    std::vector<ir::Text> explanations_; ///< By instruction id.
};

inline bool isRemoved(const ir::Instruction& instruction) {
    return instruction.id == 0;
}

/// Erases the instructions that `Context::remove` marked. A pass that holds no positions sweeps
/// each block as it leaves it, which saves a scan.
void sweep(ir::Block& block);
void sweep(ir::Function& function);

} // namespace howdah::passes
