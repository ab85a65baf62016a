// Makes instructions with provenance, and keeps a pass's explanations.
#include "compiler/passes/context.h"

namespace howdah::passes {

using namespace ir;

Instruction Context::make(Op op, const Instruction& near, std::vector<ValueId> operands) const {
    return {.op = op,
            .id = module_.nextInstructionId++,
            .operands = std::move(operands),
            .span = near.span,
            .line = near.line,
            .origin = std::string(pass_)};
}

Instruction Context::make(Function& function, Type type, Op op, const Instruction& near,
                          std::vector<ValueId> operands) const {
    Instruction instruction = make(op, near, std::move(operands));
    instruction.result = function.addValue(type);
    return instruction;
}

Instruction Context::makeJump(const Instruction& near, Edge edge) const {
    Instruction jump = make(Op::Jump, near);
    jump.targets.push_back(std::move(edge));
    return jump;
}

void Context::explain(const Instruction& instruction, std::string_view why) {
    if (isRecording_) {
        explanations_[instruction.id] = why;
    }
}

std::string Context::explanationOf(InstructionId id) const {
    const auto found = explanations_.find(id);
    return found == explanations_.end() ? std::string() : found->second;
}

void Context::remove(Instruction& instruction, std::string_view why) {
    explain(instruction, why);
    instruction.id = 0;
}

void sweep(Function& function) {
    for (Block& block : function.blocks) {
        std::erase_if(block.instructions, isRemoved);
    }
}

} // namespace howdah::passes
