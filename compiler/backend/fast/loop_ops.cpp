// Fast paths for foreach over an array.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/fast/gaps.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

llvm::Value* isInList(Builder& builder, llvm::Value* array, llvm::Value* position) {
    return builder.CreateICmpULT(position, builder.loadWord(array, field::listSize));
}

/// For the position of an element.
llvm::Value* isNoBucket(Builder& builder, llvm::Value* array, llvm::Value* position) {
    return builder.CreateICmpUGE(position, builder.loadWord(array, field::bucketsUsed));
}

llvm::Value* bucketAt(Builder& builder, llvm::Value* array, llvm::Value* position) {
    return builder.at(builder.load(array, field::arrayStorage), position, sizeof(abi::Bucket));
}

llvm::Value* nextPosition(Run& run, const Operand& subject, llvm::Value* position) {
    Builder& builder = run.builder;
    llvm::Value* array = builder.pointer(subject);
    llvm::Value* next = builder.CreateAdd(position, builder.getInt64(1));
    const auto found = [&] {
        return next;
    };
    const auto skipRemoved = [&] {
        return run.callPure("hw_iterate_next", builder.getInt64Ty(),
                            {builder.word(subject), subject.tag, position});
    };
    const auto inBucket = [&] {
        const Operand value =
            builder.load({bucketAt(builder, array, next), Region::ElementSlot}, types::raw);
        return builder.chooseWord(builder.hasType(value, types::undefined), Odds::Unlikely,
                                  skipRemoved, found);
    };
    const auto pastBuckets = [&] {
        return builder.chooseWord(hasGaps(builder, array), Odds::Unlikely, skipRemoved,
                                  [&] { return builder.getInt64(-1); });
    };
    return builder.chooseWord(isInList(builder, array, next), Odds::Even, found, [&] {
        return builder.chooseWord(
            builder.CreateICmpULT(next, builder.loadWord(array, field::bucketsUsed)), Odds::Even,
            inBucket, pastBuckets);
    });
}

Operand valueAt(Run& run, llvm::Value* array, llvm::Value* position) {
    Builder& builder = run.builder;
    llvm::Value* slot = builder.chooseWord(
        isNoBucket(builder, array, position), Odds::Even,
        [&] {
            return builder.at(builder.load(array, field::arrayStorage), position,
                              sizeof(abi::Value));
        },
        [&] { return bucketAt(builder, array, position); });
    return readPlain(run, {slot, Region::ElementSlot}, run.likelyResult());
}

Operand keyAt(Builder& builder, llvm::Value* array, llvm::Value* position) {
    const auto ofBucket = [&] {
        llvm::Value* bucket = bucketAt(builder, array, position);
        llvm::Value* isString =
            builder.hasBits(builder.load(bucket, field::bucketHash), abi::stringHashBit);
        llvm::Value* tag = builder.CreateSelect(isString, builder.unit(types::string).tag,
                                                builder.unit(types::integer).tag);
        return builder.operand(types::integerOrString, builder.load(bucket, field::bucketKey), tag);
    };
    return builder.choose(
        isNoBucket(builder, array, position), Odds::Even,
        [&] { return builder.operand(types::integer, position); }, ofBucket);
}

} // namespace

bool mayEndInObjectWalk(Run& run) {
    const Op op = run.instruction().op;
    return (op == Op::IterateValue || op == Op::IterateKey) &&
           run.likelyInPlace(0).mayBe(types::object);
}

Fast emitLoopOp(Run& run) {
    Builder& builder = run.builder;
    const Op op = run.instruction().op;
    const bool isNext = op == Op::IterateNext || op == Op::ArrayNext;
    const bool isValue = op == Op::IterateValue || op == Op::ArrayValueAt;
    const bool isKey = op == Op::IterateKey || op == Op::ArrayKeyAt;
    if ((op != Op::IterateBegin && !isNext && !isValue && !isKey) ||
        !run.likely(0).mayBe(types::array)) {
        return std::nullopt;
    }
    // Its guess is that of the array, but a loop by reference has a hidden object as its iterator.
    const ir::Instruction* begin = run.facts.originOf(run.instruction().operands[0]);
    if (begin != nullptr && begin->op == Op::IterateBeginReference) {
        return std::nullopt;
    }
    const Operand subject = run.expect(0, types::array);
    if (op == Op::IterateBegin) {
        run.passOn(0);
        return subject;
    }
    llvm::Value* position = builder.word(run.operand(1));
    if (isNext) {
        return builder.operand(types::integer, nextPosition(run, subject, position));
    }
    return run.share(isValue ? valueAt(run, builder.pointer(subject), position)
                             : keyAt(builder, builder.pointer(subject), position));
}

} // namespace howdah::backend
