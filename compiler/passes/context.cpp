// Makes instructions with provenance, and keeps a pass's explanations.
#include "compiler/passes/context.h"

namespace howdah::passes {

using namespace ir;

Instruction Context::make(Op op, const Instruction& near, ValueList operands) const {
    return {.op = op,
            .id = module_.nextInstructionId++,
            .operands = std::move(operands),
            .span = near.span,
            .line = near.line,
            .origin = pass_};
}

Instruction Context::make(Function& function, Type type, Op op, const Instruction& near,
                          ValueList operands) const {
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
        explanations_.resize(module_.nextInstructionId);
        explanations_[instruction.id] = why;
    }
}

Text Context::explanationOf(InstructionId id) const {
    return id < explanations_.size() ? explanations_[id] : Text();
}

void Context::remove(Instruction& instruction, std::string_view why) {
    explain(instruction, why);
    instruction.id = 0;
}

void sweep(Block& block) {
    std::erase_if(block.instructions, [](const Instruction& next) { return isRemoved(next); });
}

void sweep(Function& function) {
    for (Block& block : function.blocks) {
        sweep(block);
    }
}

} // namespace howdah::passes
