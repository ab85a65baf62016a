// The `infer-types` pass: writes what the analysis found into the IR. It also makes the edits that
// rest on facts which types cannot carry: constants, paths never taken and checks that cannot fail.
#include "compiler/ir/element_types.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/types/function_analysis.h"
#include "compiler/passes/types/program_analysis.h"
#include "runtime/abi/modes.h"

#include <unordered_map>

namespace howdah::passes {

using namespace ir;

namespace {

/// The reads of constants in a function, with copies of their values. They are gathered before any
/// function is edited, since the values lie in the main script.
using ConstantReads = std::unordered_map<InstructionId, abi::Constant>;

/// A large array is cheaper to fetch than to repeat in each function.
constexpr size_t longestRepeatedArray = 512;

ConstantReads findConstantReads(const Module& module, const ProgramAnalysis& program) {
    ConstantReads reads;
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        forEachInstruction(module.functions[index], [&](const Instruction& instruction) {
            const abi::Constant* value = program.analysisOf(index)->constantRead(instruction);
            if (value != nullptr && value->elements.size() <= longestRepeatedArray) {
                reads.emplace(instruction.id, *value);
            }
        });
    }
    return reads;
}

class Annotator {
public:
    Annotator(Context& context, Function& function, const FunctionAnalysis& analysis,
              const ConstantReads& constants)
        : context_(context), function_(function), analysis_(analysis), constants_(constants) {}

    void run() {
        function_.resultType = types::none;
        for (BlockId block{0}; block.index < function_.blocks.size(); ++block.index) {
            if (analysis_.isReached(block)) {
                annotateBlock(block);
            }
        }
        if (function_.resultType.isEmpty()) {
            function_.resultType = types::passed;
        }
        for (VariableId variable{0}; variable.index < function_.variables.size();
             ++variable.index) {
            if (function_[variable].isPrivate) {
                Type& type = function_[variable].type;
                type = (type & analysis_.typeOf(variable)) | types::undefined;
            }
        }
        sweep(function_);
        removeUnreachableBlocks(context_, function_);
        replacements_.applyTo(function_);
    }

private:
    void annotateBlock(BlockId block) {
        std::vector<Instruction>& instructions = function_[block].instructions;
        for (const ValueId parameter : function_[block].parameters) {
            annotateValue(parameter);
        }
        for (size_t index = 0; index < instructions.size(); ++index) {
            Instruction& instruction = instructions[index];
            if (instruction.result && analysis_.factOf(instruction.result).isEmpty()) {
                endBlock(instructions, index + 1);
                return;
            }
            if (instruction.result) {
                annotateValue(instruction.result);
            }
            rewrite(instruction);
        }
        const bool takesFirst = analysis_.takesEdge(block, 0);
        if (instructions.back().op != Op::Branch || (takesFirst && analysis_.takesEdge(block, 1))) {
            return;
        }
        if (takesFirst || analysis_.takesEdge(block, 1)) {
            foldBranch(context_, instructions.back(), takesFirst);
        } else {
            endBlock(instructions, instructions.size() - 1);
        }
    }

    void endBlock(std::vector<Instruction>& instructions, size_t end) {
        for (size_t index = end; index < instructions.size(); ++index) {
            context_.remove(instructions[index], "control never gets this far");
        }
        instructions.push_back(context_.make(Op::Unreachable, instructions[end]));
    }

    void annotateValue(ValueId value) {
        const Fact& fact = analysis_.factOf(value);
        function_.values[value.index].type = fact.type;
        if (auto constant = fact.constant()) {
            replacements_.add(value, function_.addLiteral(std::move(*constant)));
        }
    }

    /// Only what saves the generated code a test: one type, or for a write only scalars.
    void noteElementTypes(Instruction& access) {
        const Type elements = analysis_.elementsAt(access);
        const bool writes = info(access.op).operands.starts_with('p');
        const bool savesTest =
            std::has_single_bit(elements.bits) || (writes && !elements.mayBe(types::counted));
        if (savesTest && !elements.isEmpty() && elements.isWithin(types::mixed)) {
            access.number = elements.bits;
            context_.explain(access, "the types of the array's elements are known");
        }
    }

    void rewrite(Instruction& instruction) {
        if (notesElementTypes(instruction.op)) {
            noteElementTypes(instruction);
        }
        if (const auto constant = constants_.find(instruction.id); constant != constants_.end()) {
            replacements_.add(instruction.result, function_.addLiteral(constant->second));
            context_.remove(instruction, "the constant's value is known");
        } else if (instruction.op == Op::Return) {
            function_.resultType =
                function_.resultType | analysis_.factOf(instruction.operands[0]).type;
        } else if (instruction.op == Op::ReferenceCheck || instruction.op == Op::ReferenceReset) {
            if (!analysis_.factOf(instruction.operands[0]).mayBe(types::reference)) {
                context_.remove(instruction, "the variable is never a reference");
            }
        } else if (analysis_.alwaysPasses(instruction)) {
            dropTest(instruction);
        }
    }

    void dropTest(Instruction& instruction) {
        switch (instruction.op) {
        case Op::Load:
        case Op::LoadQuiet:
        case Op::LoadLate:
            instruction.op = Op::Peek;
            instruction.unwind = {};
            context_.explain(instruction, "the variable is always defined here");
            break;
        case Op::PlaceVariable:
            instruction.number &= ~abi::access::reads;
            break;
        case Op::ParameterCheck:
            context_.remove(instruction, "every call passes an argument of the right type");
            break;
        case Op::ResultCheck:
            if (!analysis_.factOf(instruction.result).constant()) {
                replacements_.add(instruction.result, instruction.operands[0]);
            }
            context_.remove(instruction, "the result always has the declared type");
            break;
        default:
            break;
        }
    }

    Context& context_;
    Function& function_;
    const FunctionAnalysis& analysis_;
    const ConstantReads& constants_;
    Replacements replacements_;
};

} // namespace

void inferTypes(Context& context) {
    Module& module = context.module();
    ProgramAnalysis program(module);
    program.run();
    const ConstantReads constants = findConstantReads(module, program);
    for (uint32_t index = 0; index < module.functions.size(); ++index) {
        if (const FunctionAnalysis* analysis = program.analysisOf(index)) {
            Annotator(context, module.functions[index], *analysis, constants).run();
        }
    }
}

} // namespace howdah::passes
