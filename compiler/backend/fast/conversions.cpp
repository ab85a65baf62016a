// Converts to ints and floats on the fast path.
#include "compiler/backend/fast/conversions.h"

#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Operand toInt(Run& run, const Operand& value) {
    Builder& builder = run.builder;
    const auto truncate = [&] {
        constexpr double bound = 0x1p63;
        llvm::Value* real = builder.real(value);
        llvm::Value* size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, real);
        run.require(
            builder.CreateFCmpOLT(size, llvm::ConstantFP::get(builder.getDoubleTy(), bound)));
        return builder.operand(types::integer, builder.CreateFPToSI(real, builder.getInt64Ty()));
    };
    return builder.choose(builder.hasType(value, types::real), Odds::Even, truncate,
                          [&] { return builder.operand(types::integer, builder.word(value)); });
}

/// `(int)` of a string never warns, and is most often of one digit.
Operand parseInt(Run& run) {
    Builder& builder = run.builder;
    const Operand text = run.expect(0, types::string);
    llvm::Value* digit = builder.CreateSub(
        builder.loadWord(builder.pointer(text), field::stringByte), builder.getInt64('0'));
    llvm::Value* length = builder.load(builder.pointer(text), field::stringLength);
    llvm::Value* isDigit = builder.CreateAnd(builder.CreateICmpEQ(length, builder.getInt64(1)),
                                             builder.CreateICmpULE(digit, builder.getInt64(9)));
    const auto parse = [&] {
        return run.callPure("hw_to_int", builder.getInt64Ty(), {builder.word(text), text.tag});
    };
    return builder.operand(types::integer,
                           builder.chooseWord(isDigit, Odds::Even, [&] { return digit; }, parse));
}

} // namespace

Operand wholeNumber(Run& run, Likely value) {
    Builder& builder = run.builder;
    if (!value.type.mayBe(types::real) || !value.type.isWithin(types::number)) {
        return run.expect(value.value, types::integer);
    }
    const Operand number = run.expect(value.value, value.type);
    const Operand whole = toInt(run, number);
    builder.when(builder.hasType(number, types::real), Odds::Even, [&] {
        run.require(builder.CreateFCmpOEQ(toReal(run, whole), builder.real(number)));
    });
    return whole;
}

llvm::Value* toReal(Run& run, const Operand& value) {
    Builder& builder = run.builder;
    const auto keep = [&] {
        return builder.operand(types::real, builder.real(value));
    };
    const auto widen = [&] {
        const Operand integer =
            run.require(builder.narrow(value, value.type.without(types::real)), types::integer);
        return builder.operand(types::real,
                               builder.CreateSIToFP(builder.word(integer), builder.getDoubleTy()));
    };
    return builder.choose(builder.hasType(value, types::real), Odds::Even, keep, widen).payload;
}

Fast convertNumber(Run& run) {
    Builder& builder = run.builder;
    const Op op = run.instruction().op;
    if (op == Op::ToInt && run.likely(0) == types::string) {
        return parseInt(run);
    }
    const ir::Type likely =
        run.likely(0) & (op == Op::ToInt ? types::number | types::boolean : types::number);
    if (likely.isEmpty()) {
        return std::nullopt;
    }
    const Operand value = run.expect(0, likely);
    if (op == Op::ToInt) {
        return toInt(run, value);
    }
    llvm::Value* real = toReal(run, value);
    return builder.operand(types::real,
                           op == Op::NumberSquareRoot
                               ? builder.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, real)
                               : real);
}

} // namespace howdah::backend
