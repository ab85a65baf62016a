// Fast paths for arithmetic. An int that overflows leaves the fast path.
#include "compiler/backend/fast/conversions.h"
#include "compiler/backend/fast/emitters.h"
#include "runtime/abi/modes.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Op untyped(Op op) {
    switch (op) {
    case Op::NumberAdd:
    case Op::Increment:
        return Op::Add;
    case Op::NumberSubtract:
    case Op::Decrement:
        return Op::Subtract;
    case Op::NumberMultiply:
        return Op::Multiply;
    case Op::NumberDivide:
        return Op::Divide;
    default:
        return op;
    }
}

/// Zero throws, and the lowest int by -1 overflows.
void requireSafeDivisor(Run& run, llvm::Value* divisor) {
    Builder& builder = run.builder;
    llvm::Value* one = builder.getInt64(1);
    run.require(builder.CreateICmpUGT(builder.CreateAdd(divisor, one), one));
}

Operand divideInts(Run& run, llvm::Value* left, llvm::Value* right) {
    Builder& builder = run.builder;
    requireSafeDivisor(run, right);
    return builder.choose(
        builder.CreateIsNull(builder.CreateSRem(left, right)), Odds::Even,
        [&] { return builder.operand(types::integer, builder.CreateSDiv(left, right)); },
        [&] {
            llvm::Value* dividend = builder.CreateSIToFP(left, builder.getDoubleTy());
            return builder.operand(
                types::real,
                builder.CreateFDiv(dividend, builder.CreateSIToFP(right, builder.getDoubleTy())));
        });
}

Operand onInts(Run& run, Op op, llvm::Value* left, llvm::Value* right) {
    Builder& builder = run.builder;
    if (op == Op::Divide) {
        return divideInts(run, left, right);
    }
    const llvm::Intrinsic::ID checked = op == Op::Add        ? llvm::Intrinsic::sadd_with_overflow
                                        : op == Op::Subtract ? llvm::Intrinsic::ssub_with_overflow
                                                             : llvm::Intrinsic::smul_with_overflow;
    llvm::Value* outcome = builder.CreateBinaryIntrinsic(checked, left, right);
    run.require(builder.CreateNot(builder.CreateExtractValue(outcome, 1)));
    return builder.operand(types::integer, builder.CreateExtractValue(outcome, 0));
}

Operand onReals(Run& run, Op op, const Operand& first, const Operand& second) {
    Builder& builder = run.builder;
    llvm::Value* left = toReal(run, first);
    llvm::Value* right = toReal(run, second);
    switch (op) {
    case Op::Add:
        return builder.operand(types::real, builder.CreateFAdd(left, right));
    case Op::Subtract:
        return builder.operand(types::real, builder.CreateFSub(left, right));
    case Op::Multiply:
        return builder.operand(types::real, builder.CreateFMul(left, right));
    default:
        run.require(builder.CreateFCmpUNE(right, llvm::ConstantFP::get(builder.getDoubleTy(), 0)));
        return builder.operand(types::real, builder.CreateFDiv(left, right));
    }
}

Operand onNumbers(Run& run, Op op, Likely first, Likely second) {
    Builder& builder = run.builder;
    const Operand left = run.expect(first.value, first.type & types::number);
    const Operand right = run.expect(second.value, second.type & types::number);
    return builder.choose(
        builder.both(builder.hasType(left, types::integer), builder.hasType(right, types::integer)),
        Odds::Even, [&] { return onInts(run, op, builder.word(left), builder.word(right)); },
        [&] { return onReals(run, op, left, right); });
}

/// Only a base of zero with a negative exponent is deprecated, and nothing throws.
Operand exponentiate(Run& run, Likely first, Likely second) {
    Builder& builder = run.builder;
    const Operand base = run.expect(first.value, first.type & types::number);
    const Operand exponent = run.expect(second.value, second.type & types::number);
    llvm::Value* zero = llvm::ConstantFP::get(builder.getDoubleTy(), 0);
    llvm::Value* left = toReal(run, base);
    llvm::Value* right = toReal(run, exponent);
    run.require(
        builder.CreateOr(builder.CreateFCmpUNE(left, zero), builder.CreateFCmpOGE(right, zero)));
    if (base.mayBe(types::integer) && exponent.mayBe(types::integer)) {
        return builder.unpack(
            run.callPure("hw_power", builder.globals.valueType,
                         {builder.word(base), base.tag, builder.word(exponent), exponent.tag}),
            types::number);
    }
    llvm::CallInst* call = builder.callRuntime("pow", builder.getDoubleTy(), {left, right});
    call->setDoesNotAccessMemory();
    call->addFnAttr(llvm::Attribute::NoBuiltin); // LLVM's rewrites of pow round differently.
    return builder.operand(types::real, call);
}

llvm::Value* onIntsOnly(Run& run, Op op, llvm::Value* left, llvm::Value* right) {
    Builder& builder = run.builder;
    switch (op) {
    case Op::Modulo:
        requireSafeDivisor(run, right);
        return builder.CreateSRem(left, right);
    case Op::BitAnd:
        return builder.CreateAnd(left, right);
    case Op::BitOr:
        return builder.CreateOr(left, right);
    case Op::BitXor:
        return builder.CreateXor(left, right);
    default:
        run.require(builder.CreateICmpULT(right, builder.getInt64(64)));
        return op == Op::ShiftLeft ? builder.CreateShl(left, right)
                                   : builder.CreateAShr(left, right);
    }
}

/// As in `$count += $a < $b`.
Likely withBoolAsInt(Builder& builder, const Likely& operand) {
    if (!operand.value.is(types::boolean)) {
        return operand;
    }
    return {builder.operand(types::integer, builder.word(operand.value)), types::integer};
}

} // namespace

Fast applyArithmetic(Run& run, Op op, Likely left, Likely right) {
    Builder& builder = run.builder;
    if (op == Op::Increment || op == Op::Decrement) {
        right = {builder.operand(types::integer, builder.getInt64(1)), types::integer};
    } else {
        left = withBoolAsInt(builder, left);
        right = withBoolAsInt(builder, right);
    }
    if (!left.type.mayBe(types::number) || !right.type.mayBe(types::number)) {
        return std::nullopt;
    }
    switch (untyped(op)) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
        return onNumbers(run, untyped(op), left, right);
    case Op::Power:
        if (right.value.type == types::integer && right.value.payload == builder.getInt64(2)) {
            return onNumbers(run, Op::Multiply, left, left);
        }
        return exponentiate(run, left, right);
    case Op::Modulo:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::ShiftLeft:
    case Op::ShiftRight: {
        llvm::Value* first = builder.word(wholeNumber(run, left));
        return builder.operand(types::integer,
                               onIntsOnly(run, op, first, builder.word(wholeNumber(run, right))));
    }
    default:
        return std::nullopt;
    }
}

void overwrite(Builder& builder, Slot slot, const Operand& old, const Operand& value) {
    if (value.type == old.type && !needsTag(value.type)) {
        builder.storePayload(slot, value);
    } else {
        builder.store(slot, value);
    }
}

Fast updateSlot(Run& run, Slot slot, size_t operand,
                llvm::function_ref<Operand(const Operand&)> admit) {
    Builder& builder = run.builder;
    const int64_t update = run.instruction().number;
    const Operand old = builder.load(slot, types::raw);
    if (operatorOfUpdate(update) == Op::Concat) {
        if (!run.likely(operand).mayBe(types::string)) {
            return std::nullopt;
        }
        const Operand tail = run.expect(operand, types::string);
        const Operand longer = appendString(run, run.expect(old, types::string), tail);
        builder.storePayload(slot, longer);
        return run.share(longer);
    }
    const ir::Type likely =
        run.likelyResult().mayBe(types::number) ? run.likelyResult() : types::number;
    const Fast result = applyArithmetic(run, operatorOfUpdate(update), {old, likely},
                                        {run.operand(operand), run.likely(operand)});
    if (!result) {
        return std::nullopt;
    }
    const Operand before = run.expect(old, types::number);
    const Operand stored = admit(*result);
    overwrite(builder, slot, before, stored);
    return update >= static_cast<int64_t>(abi::Update::PostIncrement) ? before : stored;
}

Fast emitArithmeticOp(Run& run) {
    const Op op = run.instruction().op;
    switch (untyped(op)) {
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Power:
    case Op::Modulo:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::ShiftLeft:
    case Op::ShiftRight: {
        const size_t last = run.instruction().operands.size() - 1;
        const Likely left{run.operand(0), run.likely(0)};
        return applyArithmetic(run, op, left, {run.operand(last), run.likely(last)});
    }
    case Op::BitNot:
        if (!run.likely(0).mayBe(types::integer)) {
            return std::nullopt;
        }
        return run.builder.operand(
            types::integer, run.builder.CreateNot(run.builder.word(run.expect(0, types::integer))));
    case Op::ToInt:
    case Op::ToFloat:
    case Op::NumberToFloat:
    case Op::NumberSquareRoot:
        return convertNumber(run);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
