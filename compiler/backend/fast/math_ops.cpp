// Fast paths for the builtins on numbers.
#include "compiler/backend/analysis/inline_builtins.h"
#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;

Operand numberAt(Run& run, size_t index) {
    return run.expect(index, run.likely(index) & types::number);
}

/// Which of two numbers PHP picks for NAN, or for 0.0 and -0.0, depends on how it is called.
Operand extremeOfTwo(Run& run, const Operand& first, const Operand& second, bool isMinimum) {
    Builder& builder = run.builder;
    const auto ofInts = [&] {
        return builder.operand(
            types::integer,
            builder.CreateBinaryIntrinsic(isMinimum ? llvm::Intrinsic::smin : llvm::Intrinsic::smax,
                                          builder.word(first), builder.word(second)));
    };
    const auto ofReals = [&] {
        llvm::Value* left = toReal(run, first);
        llvm::Value* right = toReal(run, second);
        llvm::Value* areSame =
            builder.CreateAnd(builder.CreateICmpEQ(builder.word(first), builder.word(second)),
                              builder.CreateICmpEQ(first.tag, second.tag));
        run.require(builder.CreateOr(builder.CreateFCmpONE(left, right), areSame));
        llvm::Value* keepsFirst =
            isMinimum ? builder.CreateFCmpOLT(left, right) : builder.CreateFCmpOGT(left, right);
        return builder.choose(
            keepsFirst, Odds::Even, [&] { return first; }, [&] { return second; });
    };
    return builder.choose(builder.both(builder.hasType(first, types::integer),
                                       builder.hasType(second, types::integer)),
                          Odds::Even, ofInts, ofReals);
}

Operand extremeOfAll(Run& run, bool isMinimum) {
    Operand extreme = numberAt(run, 0);
    for (size_t index = 1; index < run.instruction().operands.size(); ++index) {
        extreme = extremeOfTwo(run, extreme, numberAt(run, index), isMinimum);
    }
    return extreme;
}

Operand magnitude(Run& run) {
    Builder& builder = run.builder;
    const Operand value = numberAt(run, 0);
    const auto ofInt = [&] {
        run.require(builder.CreateICmpNE(builder.word(value), builder.getInt64(INT64_MIN)));
        return builder.operand(types::integer, builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs,
                                                                             builder.word(value),
                                                                             builder.getTrue()));
    };
    const auto ofReal = [&] {
        return builder.operand(
            types::real, builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, builder.real(value)));
    };
    return builder.choose(builder.hasType(value, types::integer), Odds::Even, ofInt, ofReal);
}

Operand wholeQuotient(Run& run) {
    Builder& builder = run.builder;
    llvm::Value* dividend = builder.word(run.expect(0, types::integer));
    llvm::Value* divisor = builder.word(run.expect(1, types::integer));
    run.require(builder.CreateICmpSGT(divisor, builder.getInt64(0)));
    return builder.operand(types::integer, builder.CreateSDiv(dividend, divisor));
}

Operand callLibrary(Run& run, std::string_view name) {
    Builder& builder = run.builder;
    llvm::SmallVector<llvm::Value*, 2> arguments;
    for (size_t index = 0; index < run.instruction().operands.size(); ++index) {
        arguments.push_back(toReal(run, numberAt(run, index)));
    }
    llvm::CallInst* call = builder.callRuntime(name, builder.getDoubleTy(), arguments);
    call->setDoesNotAccessMemory();
    return builder.operand(types::real, call);
}

/// PHP's rounding parts from the C library's only where a float has no room for halves.
Operand roundToWhole(Run& run) {
    Builder& builder = run.builder;
    constexpr double bound = 0x1p51;
    llvm::Value* size =
        builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, toReal(run, numberAt(run, 0)));
    run.require(builder.CreateFCmpOLT(size, llvm::ConstantFP::get(builder.getDoubleTy(), bound)));
    return callLibrary(run, "round");
}

Fast computeOnNumbers(Run& run, const InlineBuiltin& builtin) {
    using Kind = InlineBuiltin::Kind;
    switch (builtin.kind) {
    case Kind::Round:
        return roundToWhole(run);
    case Kind::Minimum:
    case Kind::Maximum:
        return extremeOfAll(run, builtin.kind == Kind::Minimum);
    case Kind::Magnitude:
        return magnitude(run);
    case Kind::Quotient:
        return (run.likely(0) & run.likely(1)).mayBe(types::integer) ? Fast(wholeQuotient(run))
                                                                     : std::nullopt;
    case Kind::Power:
        return applyArithmetic(run, ir::Op::Power, {run.operand(0), run.likely(0)},
                               {run.operand(1), run.likely(1)});
    case Kind::Remainder:
        return callLibrary(run, "hw_fmod");
    case Kind::Library:
        return callLibrary(run, builtin.name);
    default:
        return std::nullopt;
    }
}

} // namespace

Fast emitMathOp(Run& run) {
    const ir::Instruction& call = run.instruction();
    const InlineBuiltin* builtin = call.op == ir::Op::CallBuiltin
                                       ? findInlineBuiltin(call.name.str(), call.operands.size())
                                       : nullptr;
    for (size_t index = 0; builtin != nullptr && index < call.operands.size(); ++index) {
        if (!run.likely(index).mayBe(types::number)) {
            return std::nullopt;
        }
    }
    return builtin != nullptr ? computeOnNumbers(run, *builtin) : std::nullopt;
}

} // namespace howdah::backend
