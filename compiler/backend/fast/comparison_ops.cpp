// Fast paths for comparisons and truth.
#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// A spaceship gives an int, and the others a bool.
Operand compareMachineValues(Builder& builder, Op op, llvm::Value* left, llvm::Value* right) {
    using Predicate = llvm::CmpInst::Predicate;
    const bool isReal = left->getType()->isDoubleTy();
    const auto holds = [&](Predicate onInts, Predicate onReals) {
        return builder.CreateCmp(isReal ? onReals : onInts, left, right);
    };
    switch (op) {
    case Op::Equal:
    case Op::NumberEqual:
        return builder.operand(types::boolean, holds(Predicate::ICMP_EQ, Predicate::FCMP_OEQ));
    case Op::Less:
    case Op::NumberLess:
        return builder.operand(types::boolean, holds(Predicate::ICMP_SLT, Predicate::FCMP_OLT));
    case Op::Compare: {
        // PHP orders NAN after everything, on either side.
        llvm::Value* above = builder.CreateZExt(holds(Predicate::ICMP_SGT, Predicate::FCMP_UGT),
                                                builder.getInt64Ty());
        llvm::Value* below = builder.CreateZExt(holds(Predicate::ICMP_SLT, Predicate::FCMP_OLT),
                                                builder.getInt64Ty());
        return builder.operand(types::integer, builder.CreateSub(above, below));
    }
    default:
        return builder.operand(types::boolean, holds(Predicate::ICMP_SLE, Predicate::FCMP_OLE));
    }
}

/// For operands that are known to make the entry point neither warn nor throw.
Operand askEntry(Run& run, Op op) {
    Builder& builder = run.builder;
    const Operand left = run.operand(0);
    const Operand right = run.operand(1);
    const ir::OpInfo& row = ir::info(op);
    return builder.operand(
        row.type, run.callPure("hw_" + std::string(row.spelling), builder.payloadType(row.type),
                               {builder.word(left), left.tag, builder.word(right), right.tag}));
}

Operand sameStrings(Run& run, const Operand& left, const Operand& right);

/// Two strings are compared as numbers only if both are numeric, and so hold a digit.
bool hasWordOperand(Run& run) {
    return llvm::any_of(run.instruction().operands, [&run](ir::ValueId operand) {
        const std::string* text = run.facts.textOf(operand);
        return text != nullptr && text->find_first_of("0123456789") == std::string::npos;
    });
}

llvm::Value* lengthOf(Run& run, const Operand& string, const std::string* literal) {
    if (literal != nullptr || run.bytes.contains(string.payload)) {
        return run.builder.getInt64(literal != nullptr ? literal->size() : 1);
    }
    return run.builder.load(run.builder.pointer(string), field::stringLength);
}

llvm::Value* firstByteOf(Run& run, const Operand& string, const std::string* literal) {
    if (literal != nullptr) {
        return run.builder.getInt8(literal->c_str()[0]);
    }
    llvm::Value* known = run.bytes.lookup(string.payload);
    return known != nullptr ? known
                            : run.builder.load(run.builder.pointer(string), field::stringByte);
}

/// Digits are in the same order as bytes and as numbers, so two strings of one byte need no more.
Operand compareBytesOrStrings(Run& run, Op op, const Operand& left, const Operand& right) {
    Builder& builder = run.builder;
    const auto textAt = [&run](size_t index) {
        return run.facts.textOf(run.instruction().operands[index]);
    };
    const auto isByte = [&](const Operand& string, size_t index) {
        return builder.CreateICmpEQ(lengthOf(run, string, textAt(index)), builder.getInt64(1));
    };
    const auto byteOf = [&](const Operand& string, size_t index) {
        return builder.CreateZExt(firstByteOf(run, string, textAt(index)), builder.getInt64Ty());
    };
    const auto compareBytes = [&] {
        llvm::Value* first = byteOf(left, 0);
        return compareMachineValues(builder, op, first, byteOf(right, 1));
    };
    llvm::Value* startsWithByte = isByte(left, 0);
    return builder.choose(builder.both(startsWithByte, isByte(right, 1)), Odds::Even, compareBytes,
                          [&] { return askEntry(run, op); });
}

/// Beside null or a bool, `==` compares truth. The exception is that "0" is not null.
Operand compareTruths(Run& run) {
    Builder& builder = run.builder;
    const bool hasNull = run.operand(0).is(types::null) || run.operand(1).is(types::null);
    const auto truthAt = [&](size_t index) {
        const Operand value = run.operand(index);
        const auto isFilled = [&] {
            return builder.CreateIsNotNull(
                builder.load(builder.pointer(value), field::stringLength));
        };
        return builder.chooseWord(hasNull ? builder.hasType(value, types::string)
                                          : builder.getFalse(),
                                  Odds::Even, isFilled, [&] { return truthOf(run, value); });
    };
    llvm::Value* left = truthAt(0);
    return builder.operand(types::boolean, builder.CreateICmpEQ(left, truthAt(1)));
}

Fast compareLoosely(Run& run) {
    Builder& builder = run.builder;
    const Op op = run.instruction().op;
    const auto isNullOrBool = [&run](size_t index) {
        return run.operand(index).is(types::null) || run.operand(index).is(types::boolean);
    };
    if (op == Op::Equal && (isNullOrBool(0) || isNullOrBool(1))) {
        return compareTruths(run);
    }
    const ir::Type first = run.likely(0);
    const ir::Type second = run.likely(1);
    if (!first.mayBe(types::number) || !second.mayBe(types::number)) {
        if (!(first & second).mayBe(types::string)) {
            return std::nullopt;
        }
        const Operand left = run.expect(0, types::string);
        const Operand right = run.expect(1, types::string);
        if (op == Op::Equal && hasWordOperand(run)) {
            return sameStrings(run, left, right);
        }
        return compareBytesOrStrings(run, op, left, right);
    }
    const Operand left = run.expect(0, first & types::number);
    const Operand right = run.expect(1, second & types::number);
    return builder.choose(
        builder.both(builder.hasType(left, types::integer), builder.hasType(right, types::integer)),
        Odds::Even,
        [&] { return compareMachineValues(builder, op, builder.word(left), builder.word(right)); },
        [&] {
            llvm::Value* real = toReal(run, left);
            return compareMachineValues(builder, op, real, toReal(run, right));
        });
}

/// The lengths and the first bytes settle most comparisons.
Operand sameStrings(Run& run, const Operand& left, const Operand& right) {
    Builder& builder = run.builder;
    const std::string* leftText = run.facts.textOf(run.instruction().operands[0]);
    const std::string* rightText = run.facts.textOf(run.instruction().operands[1]);
    llvm::Value* leftLength = lengthOf(run, left, leftText);
    llvm::Value* rightLength = lengthOf(run, right, rightText);
    llvm::Value* leftByte = firstByteOf(run, left, leftText);
    llvm::Value* sameByte = builder.CreateICmpEQ(leftByte, firstByteOf(run, right, rightText));
    llvm::Value* startAlike = builder.both(builder.CreateICmpEQ(leftLength, rightLength), sameByte);
    llvm::Value* length = llvm::isa<llvm::Constant>(leftLength) ? leftLength : rightLength;
    llvm::Value* isShort = builder.CreateICmpULE(length, builder.getInt64(1));
    llvm::Value* isSettled = builder.either(
        isShort, builder.CreateOr(builder.CreateNot(startAlike),
                                  builder.CreateICmpEQ(builder.word(left), builder.word(right))));
    return builder.choose(
        isSettled, Odds::Even, [&] { return builder.operand(types::boolean, startAlike); },
        [&] {
            return builder.operand(types::boolean,
                                   run.callPure("hw_same_bytes", builder.getInt1Ty(),
                                                {builder.pointer(left), builder.pointer(right)}));
        });
}

/// For two values with the same tag.
Operand samePayloads(Run& run, const Operand& left, const Operand& right, ir::Type likely) {
    Builder& builder = run.builder;
    constexpr ir::Type byWord = types::boolean | types::integer | types::object | types::resource;
    const auto truth = [&](llvm::Value* value) {
        return builder.operand(types::boolean, value);
    };
    Operand value =
        run.require(left, (likely & (types::real | types::string)) | byWord | types::null);
    const auto split = [&](ir::Type type, llvm::function_ref<Operand()> yes,
                           llvm::function_ref<Operand()> no) {
        llvm::Value* condition = builder.hasType(value, type);
        value.type = value.type.without(type);
        return builder.choose(condition, Odds::Even, yes, no);
    };
    return split(
        byWord,
        [&] { return truth(builder.CreateICmpEQ(builder.word(left), builder.word(right))); },
        [&] {
            return split(
                types::string, [&] { return sameStrings(run, left, right); },
                [&] {
                    return split(
                        types::real,
                        [&] {
                            return truth(
                                builder.CreateFCmpOEQ(builder.real(left), builder.real(right)));
                        },
                        [&] { return truth(builder.getTrue()); });
                });
        });
}

Fast compareStrictly(Run& run) {
    Builder& builder = run.builder;
    const ir::Type likely = run.likely(0) & run.likely(1);
    if (likely == types::array) {
        return std::nullopt;
    }
    if (run.likely(0) == run.likely(1) && !needsTag(likely)) {
        run.expect(0, likely);
        run.expect(1, likely);
    }
    const Operand left = run.operand(0);
    const Operand right = run.operand(1);
    const ir::Type common = left.type & right.type;
    const Operand no = builder.operand(types::boolean, builder.getFalse());
    if (common.isEmpty()) {
        return no;
    }
    const auto compare = [&] {
        return samePayloads(run, builder.narrow(left, common), builder.narrow(right, common),
                            needsTag(common) ? likely : common);
    };
    return builder.choose(builder.CreateICmpEQ(left.tag, right.tag), Odds::Even, compare,
                          [&] { return no; });
}

} // namespace

llvm::Value* truthOf(Run& run, const Operand& value) {
    Builder& builder = run.builder;
    if (value.is(types::array)) {
        return builder.CreateIsNotNull(builder.load(builder.pointer(value), field::arraySize));
    }
    if (value.is(types::real)) {
        run.require(builder.CreateFCmpORD(builder.real(value), builder.real(value)));
        return builder.CreateFCmpONE(builder.real(value),
                                     llvm::ConstantFP::get(builder.getDoubleTy(), 0));
    }
    constexpr ir::Type byWord = types::null | types::boolean | types::integer | types::object;
    const auto inPlace = [&] {
        return builder.operand(types::boolean,
                               builder.both(builder.CreateNot(builder.hasType(value, types::null)),
                                            builder.truth(value)));
    };
    const auto inRuntime = [&] {
        const Operand rest = run.require(value, value.type.without(types::real));
        return builder.operand(types::boolean, run.callPure("hw_to_bool", builder.getInt1Ty(),
                                                            {builder.word(rest), rest.tag}));
    };
    return builder.choose(builder.hasType(value, byWord), Odds::Even, inPlace, inRuntime).payload;
}

Fast emitComparisonOp(Run& run) {
    switch (run.instruction().op) {
    case Op::Equal:
    case Op::Less:
    case Op::LessEqual:
    case Op::Compare:
    case Op::NumberEqual:
    case Op::NumberLess:
    case Op::NumberLessEqual:
        return compareLoosely(run);
    case Op::Identical:
    case Op::Same:
        return compareStrictly(run);
    case Op::ToBool:
    case Op::Truthy:
        return run.builder.operand(
            types::boolean,
            truthOf(run, needsTag(run.likely(0)) ? run.operand(0) : run.expect(0, run.likely(0))));
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
