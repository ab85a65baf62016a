// The `simplify` pass: folds what is constant, and removes what has no effect.
#include "compiler/ir/uses.h"
#include "compiler/passes/cleanups.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <optional>

namespace howdah::passes {

using namespace ir;

namespace {

using Kind = abi::Constant::Kind;

class Folder {
public:
    Folder(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_) {}

    void run() {
        for (const BlockId block : flow_.order()) {
            for (Instruction& instruction : function_[block].instructions) {
                replacements_.applyTo(instruction);
                fold(instruction);
            }
        }
        sweep(function_);
    }

private:
    void fold(Instruction& instruction) {
        if (instruction.op == Op::Branch) {
            foldCondition(instruction);
        } else if (instruction.op == Op::Refine &&
                   function_.typeOf(instruction.operands[0])
                       .isWithin(function_.typeOf(instruction.result))) {
            replacements_.add(instruction.result, instruction.operands[0]);
            context_.remove(instruction, "the value has that type already");
        } else if (auto constant = evaluate(instruction)) {
            replacements_.add(instruction.result, function_.addLiteral(std::move(*constant)));
            context_.remove(instruction, "its result is a constant");
        }
    }

    void foldCondition(Instruction& branch) {
        for (const Instruction* source = uses_.definer(branch.operands[0]);
             source != nullptr && source->op == Op::Not;
             source = uses_.definer(branch.operands[0])) {
            branch.operands = source->operands;
            std::swap(branch.targets[0], branch.targets[1]);
            context_.explain(branch, "swapping the targets does the work of `not`");
        }
        if (const abi::Constant* condition = function_.literalOf(branch.operands[0])) {
            foldBranch(context_, branch, condition->integer != 0);
        }
    }

    std::optional<abi::Constant> evaluate(const Instruction& instruction) const {
        if (instruction.op == Op::HasType) {
            const Type tested{static_cast<uint16_t>(instruction.number)};
            const Type type = function_.typeOf(instruction.operands[0]);
            const bool isCertain = type.isWithin(tested) || !type.mayBe(tested);
            return isCertain ? std::optional(abi::Constant::ofBool(type.mayBe(tested)))
                             : std::nullopt;
        }
        const auto isLiteral = [this](ValueId value) {
            return function_.literalOf(value) != nullptr;
        };
        if (instruction.operands.empty() || !std::ranges::all_of(instruction.operands, isLiteral)) {
            return std::nullopt;
        }
        const abi::Constant& first = *function_.literalOf(instruction.operands[0]);
        switch (instruction.op) {
        case Op::Not:
            return abi::Constant::ofBool(first.integer == 0);
        case Op::StringLength:
            return abi::Constant::ofInt(std::ssize(first.text));
        case Op::ArrayCount:
            return abi::Constant::ofInt(std::ssize(first.elements) / 2);
        case Op::ToString:
            return first.kind == Kind::Int
                       ? std::optional(abi::Constant::ofString(std::to_string(first.integer)))
                       : std::nullopt;
        default:
            return std::nullopt;
        }
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
    Replacements replacements_;
};

/// A scalar may stay in its variable when the function ends.
void removeFinalTakes(Context& context, Function& function) {
    const ControlFlow flow(function);
    const Uses uses(function, flow);
    for (const BlockId block : flow.order()) {
        auto& instructions = function[block].instructions;
        if (instructions.back().op != Op::Return && instructions.back().op != Op::Unwind) {
            continue;
        }
        for (auto last = instructions.rbegin() + 1; last != instructions.rend(); ++last) {
            if (last->op != Op::Take && last->op != Op::Release && last->op != Op::Poll) {
                break;
            }
            if (last->op == Op::Poll && last != instructions.rbegin() + 1) {
                break;
            }
            if (last->op == Op::Take && uses.of(last->result).empty() &&
                !function[last->variable].type.mayBe(types::counted)) {
                context.remove(*last, "the variable holds nothing that has a count");
            }
        }
        sweep(function[block]);
    }
}

} // namespace

void simplify(Context& context, Function& function) {
    Folder(context, function).run();
    removeUnreachableBlocks(context, function);
    removeNeedlessParameters(context, function);
    straightenBlocks(context, function);
    removeTrivialCounting(context, function);
    removeNeedlessUnwinding(context, function);
    removeFinalTakes(context, function);
    removeDeadCode(context, function);
    straightenBlocks(context, function);
}

} // namespace howdah::passes
