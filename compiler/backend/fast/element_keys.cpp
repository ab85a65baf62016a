// Finds the element of an array, or the byte of a string, that a key names.
#include "compiler/backend/fast/elements.h"
#include "compiler/backend/fast/gaps.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// Looks first in the bucket where this instruction last found its literal key.
llvm::Value* findLiteralKey(Run& run, llvm::Value* array, const std::string& text,
                            llvm::function_ref<llvm::Value*()> search) {
    Builder& builder = run.builder;
    llvm::Value* site = run.activation.site(run.instruction());
    llvm::Value* position = builder.load(site, field::siteData);
    llvm::Value* bucket =
        builder.CreateGEP(llvm::ArrayType::get(builder.getInt8Ty(), sizeof(abi::Bucket)),
                          builder.load(array, field::arrayStorage), position);
    const auto holdsKey = [&] {
        llvm::Value* sameHash = builder.CreateICmpEQ(builder.load(bucket, field::bucketHash),
                                                     builder.getInt32(abi::hashBytes(text)));
        return builder.CreateAnd(sameHash,
                                 builder.CreateICmpEQ(builder.load(bucket, field::bucketKey),
                                                      builder.load(site, field::siteAccepted)));
    };
    llvm::Value* isThere = builder.chooseWord(
        builder.CreateICmpULT(position, builder.loadWord(array, field::bucketsUsed)), Odds::Likely,
        holdsKey, [&] { return builder.getFalse(); });
    return builder.chooseWord(isThere, Odds::Likely, [&] { return bucket; }, search);
}

/// Whether a key is surely no int in disguise.
bool isName(const std::string& text) {
    return text.find_first_not_of("-0123456789") != std::string::npos;
}

/// A store under a loop's counter often fills an empty array, or extends a short literal one.
bool mayAppend(Run& run) {
    const Op op = run.instruction().op;
    return (op == Op::ElementSet || op == Op::ElementAssign) &&
           (!run.isLikelyFilled(0) || run.facts.startsAsLiteral(variableOfPlace(run)));
}

/// A whole float, as from floor(), counts as an int.
ir::Type likelyKey(Run& run) {
    return run.likely(1).isWithin(types::number) ? types::integer
                                                 : run.likely(1) & types::integerOrString;
}

/// Adds a null element if the index is a list's next one.
llvm::Value* appendOrElse(Builder& builder, llvm::Value* array, llvm::Value* index,
                          llvm::function_ref<llvm::Value*()> otherwise) {
    llvm::Value* isNext = builder.CreateAnd(
        builder.CreateICmpEQ(index, builder.loadWord(array, field::listSize)),
        builder.CreateICmpULT(index, builder.loadWord(array, field::listCapacity)));
    const auto append = [&] {
        const Slot slot = extendList(builder, array, index);
        builder.store(slot, builder.unit(types::null));
        return slot.address;
    };
    return builder.chooseWord(isNext, Odds::Likely, append, otherwise);
}

} // namespace

ir::VariableId variableOfPlace(Run& run) {
    return run.activation.variables.variableOfPlace(run.instruction().operands[0]);
}

bool insistsOnList(Run& run) {
    return likelyKey(run) == types::integer && run.betsOnList(0) && !mayAppend(run);
}

llvm::Value* findElement(Run& run, llvm::Value* array, IfMissing ifMissing) {
    Builder& builder = run.builder;
    const Operand key = run.likely(1).isWithin(types::number)
                            ? wholeNumber(run, {run.operand(1), run.likely(1)})
                            : run.expect(1, likelyKey(run));
    const std::string* text = run.facts.textOf(run.instruction().operands[1]);

    const auto search = [&]() -> llvm::Value* {
        llvm::Value* site = text != nullptr ? run.activation.site(run.instruction())
                                            : llvm::Constant::getNullValue(builder.getPtrTy());
        if (ifMissing == IfMissing::Insert) {
            run.activation.publish(run.instruction());
            run.activation.frame.forget();
            return builder.callRuntime("hw_find_or_add_element", builder.getPtrTy(),
                                       {array, builder.word(key), key.tag, site});
        }
        llvm::Value* element = text != nullptr && isName(*text)
                                   ? run.callPure("hw_find_name", builder.getPtrTy(),
                                                  {array, builder.pointer(key), site})
                                   : searchElement(run, array, key);
        if (ifMissing == IfMissing::GiveUp) {
            run.require(builder.CreateIsNotNull(element));
        }
        return element;
    };
    if (text != nullptr) {
        return findLiteralKey(run, array, *text, search);
    }
    llvm::Value* index = builder.word(key);
    llvm::Value* isInList =
        builder.both(builder.hasType(key, types::integer),
                     builder.CreateICmpULT(index, builder.loadWord(array, field::listSize)));
    if (ifMissing != IfMissing::GiveNull && insistsOnList(run)) {
        run.require(isInList);
        return builder.at(builder.load(array, field::arrayStorage), index, sizeof(abi::Value));
    }
    const bool appends = key.is(types::integer) && mayAppend(run);
    const auto elsewhere = [&] {
        const bool mayHaveGaps = key.is(types::integer) && !run.isLikelyList(0);
        return mayHaveGaps ? findAmongGaps(builder, array, index, search) : search();
    };
    const auto beyondList = [&] {
        return appends ? appendOrElse(builder, array, index, elsewhere) : elsewhere();
    };
    return builder.chooseWord(
        isInList, key.is(types::integer) && !appends ? Odds::Likely : Odds::Even,
        [&] {
            return builder.at(builder.load(array, field::arrayStorage), index, sizeof(abi::Value));
        },
        beyondList);
}

bool hasPlainKey(Run& run) {
    return !likelyKey(run).isEmpty();
}

llvm::Value* findByte(Run& run, const Operand& string) {
    Builder& builder = run.builder;
    llvm::Value* index = builder.word(run.expect(1, types::integer));
    llvm::Value* length = builder.load(builder.pointer(string), field::stringLength);
    if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(index);
        known != nullptr && known->isNegative()) {
        index = builder.CreateAdd(index, length);
    }
    run.require(builder.CreateICmpULT(index, length));
    return builder.at(builder.pointer(string), index, 1);
}

} // namespace howdah::backend
