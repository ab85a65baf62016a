// Fast paths for the builtins on numbers, and for the sizes of arrays and strings.
#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;

struct LibraryFunction {
    std::string_view name;
    size_t arity;
};

/// PHP gives these the C library's results, and they cannot warn.
constexpr std::array<LibraryFunction, 12> libraryFunctions{{
    {"sqrt", 1},
    {"floor", 1},
    {"ceil", 1},
    {"sin", 1},
    {"cos", 1},
    {"tan", 1},
    {"atan", 1},
    {"exp", 1},
    {"log", 1},
    {"atan2", 2},
    {"hypot", 2},
    {"fmod", 2},
}};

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

Operand callLibrary(Run& run, const LibraryFunction& function) {
    Builder& builder = run.builder;
    llvm::SmallVector<llvm::Value*, 2> arguments;
    for (size_t index = 0; index < function.arity; ++index) {
        arguments.push_back(toReal(run, numberAt(run, index)));
    }
    llvm::CallInst* call = builder.callRuntime(function.name, builder.getDoubleTy(), arguments);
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
    return callLibrary(run, {"round", 1});
}

Fast computeOnNumbers(Run& run, std::string_view name, size_t arity) {
    if (name == "round" && arity == 1) {
        return roundToWhole(run);
    }
    if ((name == "min" || name == "max") && arity >= 2) {
        return extremeOfAll(run, name == "min");
    }
    if (name == "abs" && arity == 1) {
        return magnitude(run);
    }
    if (name == "intdiv" && arity == 2 && (run.likely(0) & run.likely(1)).mayBe(types::integer)) {
        return wholeQuotient(run);
    }
    if (name == "pow" && arity == 2) {
        return applyArithmetic(run, ir::Op::Power, {run.operand(0), run.likely(0)},
                               {run.operand(1), run.likely(1)});
    }
    const auto* function = std::ranges::find(libraryFunctions, name, &LibraryFunction::name);
    if (function != libraryFunctions.end() && function->arity == arity) {
        return callLibrary(run, *function);
    }
    return std::nullopt;
}

/// `specialize` leaves these calls for the arguments that fail its type test. Leaving the fast path
/// for those keeps the call out of it.
Fast measure(Run& run, std::string_view name) {
    Builder& builder = run.builder;
    llvm::Value* size = nullptr;
    if ((name == "count" || name == "sizeof") && run.likely(0).mayBe(types::array) &&
        (!run.likely(0).mayBe(types::object) || run.facts.classes.methodsNamed("count").empty())) {
        size = builder.loadWord(builder.pointer(run.expect(0, types::array)), field::arraySize);
    } else if (name == "strlen" && run.likely(0).mayBe(types::string)) {
        size = builder.load(builder.pointer(run.expect(0, types::string)), field::stringLength);
    } else if (name == "ord" && run.likely(0).mayBe(types::string)) {
        size = builder.word(firstByte(run));
    } else {
        return std::nullopt;
    }
    run.release(0);
    return builder.operand(types::integer, size);
}

} // namespace

Fast emitMathOp(Run& run) {
    const ir::Instruction& call = run.instruction();
    if (call.op != ir::Op::CallBuiltin || call.operands.empty()) {
        return std::nullopt;
    }
    if (Fast size = call.operands.size() == 1 ? measure(run, call.name) : std::nullopt) {
        return size;
    }
    for (size_t index = 0; index < call.operands.size(); ++index) {
        if (!run.likely(index).mayBe(types::number)) {
            return std::nullopt;
        }
    }
    return computeOnNumbers(run, call.name, call.operands.size());
}

} // namespace howdah::backend
