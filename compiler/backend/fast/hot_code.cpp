// Cuts a block into runs at the instructions that have no fast path.
#include "compiler/backend/fast/hot_code.h"

#include "compiler/backend/fast/calls.h"
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/fast/frameless_copies.h"
#include "compiler/backend/translate/compact.h"
#include "compiler/backend/translate/simple_ops.h"

namespace howdah::backend {
namespace {

using ir::Op;

Fast emitFast(Run& run) {
    const ir::Instruction& instruction = run.instruction();
    switch (instruction.op) {
    case Op::Retain:
        return run.activation.function.isTrivial(instruction.operands[0])
                   ? run.operand(0)
                   : run.share(run.operand(0));
    case Op::Release:
        run.release(0);
        return run.nothing();
    case Op::Poll:
        if (instruction.unwind && !run.activation.frame.isAbsent()) {
            run.require(run.builder.CreateNot(run.activation.isExceptionPending()));
        }
        return run.nothing();
    default:
        break;
    }
    for (const auto emit :
         {emitVariableOp, emitExtendingOp, emitArithmeticOp, emitComparisonOp, emitElementOp,
          emitLoopOp, emitPropertyOp, emitLookupOp, emitTypeCheckOp, emitMathOp, emitBuiltinOp,
          emitConstructionOp, emitFramelessCall, emitMakingOp, emitArrayBuiltin, emitBuiltinCall}) {
        if (Fast result = emit(run)) {
            return result;
        }
    }
    if (ir::info(instruction.op).hasAttribute('V')) {
        return std::nullopt;
    }
    return emitSimple(run.activation, instruction,
                      [&run](size_t index) { return run.operand(index); });
}

} // namespace

llvm::BasicBlock* HotCode::failure() {
    if (failureBlock == nullptr) {
        Builder& builder = activation.builder;
        const llvm::IRBuilderBase::InsertPointGuard keepPosition(builder);
        failureBlock = builder.newBlock("failure");
        builder.enter(failureBlock);
        activation.leave(builder.unit(ir::types::undefined));
    }
    return failureBlock;
}

void HotCode::emit(ir::BlockId block) {
    const auto isBriefCall = [this](const ir::Instruction& instruction) {
        const std::vector<uint32_t> targets = frameless.targetsOf(facts, instruction);
        return targets.size() == 1 && !frameless.readOnly.mayRunLong(targets[0]);
    };
    const std::vector<ir::BlockId> loop = facts.tightLoopAt(block, isBriefCall);
    if (loop.empty()) {
        emitBlock(block);
    } else {
        emitTightLoop(loop);
    }
}

void HotCode::emitBlock(ir::BlockId block) {
    std::optional<Run> run(std::in_place, *this);
    for (const ir::Instruction& instruction : activation.function[block].instructions) {
        const Op op = instruction.op;
        if (op == Op::Jump || op == Op::Branch || op == Op::Return) {
            run->finish(&instruction);
        } else if (!run->append(instruction, emitFast)) {
            if (activation.frame.isAbsent()) {
                lacksFastPath = true;
                run->giveUp();
                return;
            }
            run->finish();
            activation.frame.fillForGood(activation.variables);
            if (op == Op::Call || op == Op::CallDirect) {
                emitInlineCall(activation, facts, instruction);
            } else {
                emitCompact(activation, instruction);
            }
            run.emplace(*this);
        } else if (!loopExits && mayEndInObjectWalk(*run)) {
            run->finish();
            run.emplace(*this);
        }
    }
}

} // namespace howdah::backend
