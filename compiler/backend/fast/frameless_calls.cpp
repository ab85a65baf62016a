// The fast path of a call: into the frameless copy of a read-only function.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/fast/frameless_copies.h"
#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/translate/entry_calls.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;

// After a failure, a copy that may run long is passed over for a number of calls, which doubles
// each time. Otherwise a recursion that fails at its deepest point would start again from every
// level.
constexpr Field callsToSkip{0, Width::Word, Region::Metadata};
constexpr Field lastPenalty{sizeof(uint64_t), Width::Word, Region::Metadata};

size_t firstArgument(const Run& run) {
    return ir::info(run.instruction().op).fixedOperandCount();
}

bool widensToFloat(const Run& run, uint32_t target, size_t position) {
    const abi::ParameterDeclaration& parameter =
        run.facts.module.program.functions[target].parameters[position];
    return !parameter.byReference && acceptedTags(parameter.type) == types::real;
}

bool argumentsSuit(Run& run, uint32_t target) {
    const std::vector<ir::Type>& parameters = run.frameless()[target].parameters;
    const size_t count = run.instruction().operands.size() - firstArgument(run);
    for (size_t position = 0; position < parameters.size(); ++position) {
        ir::Type given = types::undefined;
        if (position < count) {
            const size_t index = firstArgument(run) + position;
            given = run.operand(index).is(types::reference) ? types::reference : run.likely(index);
        }
        const ir::Type widened =
            widensToFloat(run, target, position) ? types::integer : types::none;
        if (!given.isWithin(parameters[position] | widened)) {
            return false;
        }
    }
    return count <= parameters.size();
}

/// The callee would free a temporary array or object in an order of its own, which can be seen.
bool argumentsOutliveCall(Run& run) {
    for (size_t index = firstArgument(run); index < run.instruction().operands.size(); ++index) {
        if (run.likely(index).mayBe(types::destructible) && !run.isHeldElsewhere(index)) {
            return false;
        }
    }
    return true;
}

Operand callCopy(Run& run, uint32_t target, llvm::Value* self) {
    Builder& builder = run.builder;
    const RegisterEntry& entry = run.frameless()[target];
    std::vector<Operand> arguments;
    for (size_t index = firstArgument(run); index < run.instruction().operands.size(); ++index) {
        Operand argument = run.operand(index);
        if (widensToFloat(run, target, arguments.size())) {
            argument = builder.operand(types::real, toReal(run, argument));
        }
        arguments.push_back(run.require(argument, entry.parameters[arguments.size()]));
    }
    arguments.resize(entry.parameters.size(), run.nothing());
    if (run.activation.frame.isAbsent() && run.frameless().readOnly.isRecursive(target)) {
        run.require(builder.CreateNot(run.activation.frame.isStackLow()));
    }
    return builder.unpack(callRegisterEntry(builder, entry, nullptr, self, arguments),
                          run.activation.resultType(run.instruction()) | types::undefined);
}

Operand callWhicheverCopy(Run& run, llvm::ArrayRef<uint32_t> targets, const Operand& callee) {
    Builder& builder = run.builder;
    llvm::Value* isFirst = builder.CreateICmpEQ(
        builder.pointer(callee), run.activation.globals.functionRecord(targets.front()));
    const auto callFirst = [&] {
        return callCopy(run, targets.front(), callee.tag);
    };
    if (targets.size() == 1) {
        run.require(isFirst);
        return callFirst();
    }
    return builder.choose(isFirst, Odds::Even, callFirst,
                          [&] { return callWhicheverCopy(run, targets.drop_front(), callee); });
}

void skipIfPenalized(Run& run, llvm::Value* record) {
    Builder& builder = run.builder;
    llvm::Value* remaining = builder.load(record, callsToSkip);
    builder.when(builder.CreateIsNotNull(remaining), Odds::Unlikely, [&] {
        builder.store(record, callsToSkip, builder.CreateSub(remaining, builder.getInt64(1)));
        run.giveUp();
    });
}

void penalize(Run& run, llvm::Value* record) {
    Builder& builder = run.builder;
    llvm::Value* penalty =
        builder.CreateOr(builder.CreateShl(builder.load(record, lastPenalty), 1), 1);
    builder.store(record, lastPenalty, penalty);
    builder.store(record, callsToSkip, penalty);
    run.giveUp();
}

/// Null where a failure costs little, or is some caller's to count.
llvm::Value* failureRecord(Run& run, llvm::ArrayRef<uint32_t> targets) {
    const auto* slow = llvm::find_if(
        targets, [&run](uint32_t target) { return run.frameless().readOnly.mayRunLong(target); });
    if (slow == targets.end() || run.activation.frame.isAbsent()) {
        return nullptr;
    }
    return run.activation.globals.sharedZeroed(
        "failures." + run.frameless()[*slow].body->getName().str(), 2 * sizeof(uint64_t));
}

} // namespace

Fast emitFramelessCall(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& call = run.instruction();
    const std::vector<uint32_t> targets = run.frameless().targetsOf(run.facts, call);
    const auto suits = [&run](uint32_t target) {
        return argumentsSuit(run, target);
    };
    if (targets.empty() || !llvm::all_of(targets, suits) || !argumentsOutliveCall(run)) {
        return std::nullopt;
    }
    for (size_t index = firstArgument(run); index < call.operands.size(); ++index) {
        if (!run.isHeldElsewhere(index)) {
            run.expect(index, types::mixed.without(types::destructible));
        }
    }
    llvm::Value* record = failureRecord(run, targets);
    if (record != nullptr) {
        skipIfPenalized(run, record);
    }
    const Operand outcome = callWhicheverCopy(run, targets, calleeOf(run.activation, call));
    if (record != nullptr) {
        builder.when(builder.hasType(outcome, types::undefined), Odds::Unlikely,
                     [&] { penalize(run, record); });
    }
    const ir::Type likely = run.likelyResult();
    const Operand result = run.share(run.expect(outcome, needsTag(likely) ? types::mixed : likely));
    for (size_t index = firstArgument(run); index < call.operands.size(); ++index) {
        run.release(index);
    }
    return result;
}

} // namespace howdah::backend
