// Checks the shape of blocks and instructions, so that later checks and passes can index freely.
#include "compiler/ir/effects.h"
#include "compiler/ir/prefetch.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/verification.h"

#include <fmt/core.h>
#include <unordered_set>

namespace howdah::ir {

namespace {

using FunctionKind = abi::FunctionDeclaration::Kind;

size_t targetCountOf(Op op) {
    return op == Op::Branch ? 2 : static_cast<size_t>(op == Op::Jump || op == Op::Suspend);
}

size_t slotCountOf(const abi::FunctionDeclaration& declaration) {
    return declaration.parameters.size() - (declaration.isVariadic() ? 1 : 0);
}

class StructureCheck {
public:
    StructureCheck(const Verification& verification, std::vector<bool>& idsSeen)
        : verification_(verification), module_(verification.module),
          function_(verification.function), declaration_(declarationOf(module_, function_)),
          idsSeen_(idsSeen), defined_(function_.values.size()) {}

    void run() {
        checkFunction();
        for (BlockId block{0}; block.index < function_.blocks.size(); ++block.index) {
            checkBlock(block);
        }
    }

private:
    bool require(bool condition, std::string_view problem) {
        if (!condition) {
            const std::string subject = current_ != nullptr
                                            ? fmt::format("`{}`", info(current_->op).spelling)
                                            : "@" + function_.symbol;
            verification_.fail(Failure::Kind::Structure, current_,
                               fmt::format("{} {}", subject, problem));
        }
        return condition;
    }

    bool isGeneratorBody() const { return declaration_.kind == FunctionKind::GeneratorBody; }

    bool exists(BlockId block) const {
        return block.index < function_.blocks.size() && !function_[block].instructions.empty();
    }

    void checkFunction() {
        require(function_.owner < std::ssize(module_.program.classes), "lies in no existing class");
        if (function_.blocks.empty()) {
            return;
        }
        require(exists(entryBlock) && function_[entryBlock].parameters.empty(),
                "needs an entry block without parameters");
        std::unordered_set<int32_t> slots;
        for (const Variable& variable : function_.variables) {
            const bool isValid =
                variable.parameter < 0 ||
                (slots.insert(variable.parameter).second &&
                 static_cast<size_t>(variable.parameter) < slotCountOf(declaration_));
            require(isValid, "has a variable in an argument slot that is missing or taken");
        }
    }

    void define(ValueId value) {
        if (require(value.index < defined_.size() && function_.literalOf(value) == nullptr &&
                        !defined_[value.index],
                    "defines a value that is defined elsewhere")) {
            defined_[value.index] = true;
        }
    }

    void checkBlock(BlockId id) {
        const Block& block = function_[id];
        prefetchAfter(function_, block);
        current_ = nullptr;
        if (block.instructions.empty()) {
            return;
        }
        for (const ValueId parameter : block.parameters) {
            define(parameter);
        }
        if (block.handler) {
            require(!module_.ownershipPlaced, "has a `handler`, which only lowering may leave");
            checkTarget({block.handler});
        }
        for (const Instruction& instruction : block.instructions) {
            current_ = &instruction;
            const bool isLast = current_ == &block.instructions.back();
            require(info(instruction.op).has(Terminator) == isLast,
                    isLast ? "ends a block but is no terminator" : "must end its block");
            checkInstruction(instruction);
        }
    }

    void checkTarget(const Edge& edge) {
        if (require(exists(edge.block) && edge.block != entryBlock,
                    "leads to the entry or to a block that does not exist")) {
            require(edge.arguments.size() == function_[edge.block].parameters.size(),
                    "does not pass one argument for each parameter of its target");
        }
    }

    void checkInstruction(const Instruction& instruction) {
        const OpInfo& row = info(instruction.op);
        if (require(instruction.id != 0 && instruction.id < idsSeen_.size() &&
                        !idsSeen_[instruction.id],
                    "has no id of its own")) {
            idsSeen_[instruction.id] = true;
        }
        const size_t count = instruction.operands.size();
        bool isSound = require(row.isVariadic() ? count >= row.fixedOperandCount()
                                                : count == row.fixedOperandCount(),
                               "has the wrong number of operands");
        forEachUsedValue(instruction, [&](ValueId value) {
            isSound = require(value.index < defined_.size(), "uses no existing value") && isSound;
        });
        const bool givesResult = row.result != ResultKind::None;
        if (require(static_cast<bool>(instruction.result) == givesResult,
                    givesResult ? "needs a result" : "has no result") &&
            givesResult) {
            define(instruction.result);
        }
        require(instruction.targets.size() == targetCountOf(instruction.op),
                "has the wrong number of targets");
        for (const Edge& edge : instruction.targets) {
            checkTarget(edge);
        }
        if (checkAttributes(instruction) && isSound) {
            checkUnwind(instruction);
            checkContext(instruction);
        }
    }

    bool checkAttributes(const Instruction& instruction) {
        const OpInfo& row = info(instruction.op);
        return require(row.hasAttribute('V')
                           ? instruction.variable.index < function_.variables.size()
                           : !instruction.variable,
                       "names no existing variable") &&
               require(!row.hasAttribute('F') ||
                           (instruction.function < module_.functions.size() &&
                            !module_.functions[instruction.function].blocks.empty()),
                       "names no function with a body") &&
               require(isMeaningfulNumber(instruction.op, instruction.number), "has no such mode");
    }

    void checkUnwind(const Instruction& instruction) {
        if (instruction.unwind) {
            require(info(instruction.op).has(Throws), "cannot throw, so it takes no `unwind`");
            checkTarget({instruction.unwind});
        } else {
            require((effectsOf(module_, function_, instruction) & Throws) == 0,
                    "may throw, so it needs an `unwind` edge");
        }
    }

    /// The rules of single ops about where they stand and what they refer to.
    void checkContext(const Instruction& instruction) {
        const auto number = static_cast<size_t>(instruction.number);
        switch (instruction.op) {
        case Op::ParameterMissing:
        case Op::ParameterCheck:
            require(function_[instruction.variable].parameter >= 0, "needs a parameter");
            break;
        case Op::DeclareClass:
        case Op::DeclareClassEarly:
            require(number < module_.program.classes.size(), "names no existing class");
            break;
        case Op::StaticIsBound:
        case Op::StaticInitialize:
        case Op::StaticCell:
        case Op::Capture:
            require(number < declaration_.statics.size(),
                    "names no existing static or captured variable");
            break;
        case Op::Pause:
            require(module_.stage != "lower-generators", "must not outlast lower-generators");
            [[fallthrough]];
        case Op::Yield:
        case Op::YieldFrom:
        case Op::YieldReceive:
            require(isGeneratorBody(), "belongs in a generator's body");
            break;
        case Op::Suspend:
            require(isGeneratorBody() && number != 0 && resumePoints_.insert(number).second &&
                        instruction.targets.size() == 1 && instruction.targets[0].arguments.empty(),
                    "needs a generator's body, a number of its own and a target without arguments");
            break;
        case Op::ArrayRecord:
            checkRecord(instruction);
            break;
        case Op::CallDirect:
        case Op::ClosureNew:
        case Op::GeneratorNew:
            checkCallee(instruction);
            break;
        default:
            break;
        }
    }

    void checkRecord(const Instruction& instruction) {
        const abi::Constant* keys = function_.literalOf(instruction.operands[0]);
        require(keys != nullptr && keys->kind == abi::Constant::Kind::Array &&
                    keys->elements.size() == 2 * (instruction.operands.size() - 1),
                "needs a literal array with one key for each value");
    }

    void checkCallee(const Instruction& instruction) {
        const abi::FunctionDeclaration& callee = module_.program.functions[instruction.function];
        const size_t count = instruction.operands.size();
        require((callee.kind == FunctionKind::GeneratorBody) ==
                    (instruction.op == Op::GeneratorNew),
                "names the wrong kind of function");
        if (instruction.op == Op::CallDirect) {
            require(count - 1 <= callee.parameters.size(), "has more arguments than parameters");
        } else if (instruction.op == Op::ClosureNew) {
            require(count == callee.captureCount, "needs one operand for each captured variable");
        }
    }

    const Verification& verification_;
    const Module& module_;
    const Function& function_;
    const abi::FunctionDeclaration& declaration_;
    std::vector<bool>& idsSeen_;
    std::vector<bool> defined_;
    std::unordered_set<size_t> resumePoints_;
    const Instruction* current_ = nullptr;
};

} // namespace

void verifyStructure(const Verification& verification, std::vector<bool>& idsSeen) {
    StructureCheck(verification, idsSeen).run();
}

} // namespace howdah::ir
