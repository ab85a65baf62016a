// Fast paths for the elements of arrays and the bytes of strings.
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/fast/gaps.h"
#include "compiler/ir/element_types.h"
#include "runtime/abi/modes.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

enum class IfMissing : uint8_t { GiveUp, GiveNull, Insert };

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

ir::VariableId variableOfPlace(Run& run) {
    return run.activation.variables.variableOfPlace(run.instruction().operands[0]);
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

/// Whether anything but an element of a list leaves the fast path.
bool insistsOnList(Run& run) {
    return likelyKey(run) == types::integer && run.betsOnList(0) && !mayAppend(run);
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

/// The element under operand 1.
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
        llvm::Value* element = text == nullptr
                                   ? searchElement(run, array, key)
                                   : run.callPure("hw_find_element", builder.getPtrTy(),
                                                  {array, builder.word(key), key.tag, site});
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

/// The address of the byte that operand 1 names, less the size of a string's header.
llvm::Value* findByte(Run& run, const Operand& string) {
    Builder& builder = run.builder;
    llvm::Value* index = builder.word(run.expect(1, types::integer));
    run.require(
        builder.CreateICmpULT(index, builder.load(builder.pointer(string), field::stringLength)));
    return builder.at(builder.pointer(string), index, 1);
}

Operand readOrNull(Run& run, llvm::Value* array) {
    Builder& builder = run.builder;
    llvm::Value* element = findElement(run, array, IfMissing::GiveNull);
    return builder.choose(
        builder.CreateIsNotNull(element), Odds::Even,
        [&] {
            return run.require(builder.load({element, Region::ElementSlot}, types::passed),
                               types::mixed);
        },
        [&] { return builder.unit(types::null); });
}

Operand readByteOrElement(Run& run) {
    Builder& builder = run.builder;
    const Operand container = run.expect(0, types::string | types::array);
    run.expect(1, types::integer); // So that neither side has a guard to remember.
    const auto readByte = [&] {
        return byteString(run, builder.load(findByte(run, container), field::stringByte));
    };
    const auto readSlot = [&] {
        const Slot slot{findElement(run, builder.pointer(container), IfMissing::GiveUp),
                        Region::ElementSlot};
        return run.require(builder.load(slot, types::passed), types::mixed);
    };
    return builder.choose(builder.hasType(container, types::array), Odds::Even, readSlot, readByte);
}

Fast readElement(Run& run) {
    Builder& builder = run.builder;
    const Op op = run.instruction().op;
    const ir::Type container = run.likely(0);
    if (!container.mayBe(types::array)) {
        if (!container.mayBe(types::string) || !run.likely(1).mayBe(types::integer) ||
            op == Op::ElementDestructure) {
            return std::nullopt;
        }
        llvm::Value* address = findByte(run, run.expect(0, types::string));
        return run.shareImmortal(byteString(run, builder.load(address, field::stringByte)));
    }
    if (!hasPlainKey(run)) {
        return std::nullopt;
    }
    if (op == Op::ElementGet && container.mayBe(types::string) && run.likely(1) == types::integer) {
        return run.shareMember(readByteOrElement(run));
    }
    llvm::Value* array = builder.pointer(run.expect(0, types::array));
    if (op == Op::ElementGetQuiet) {
        return run.shareMember(readOrNull(run, array));
    }
    const Slot slot{findElement(run, array, IfMissing::GiveUp), Region::ElementSlot};
    const ir::Type known = ir::elementTypesAt(run.instruction());
    return run.shareMember(needsTag(known) ? readPlain(run, slot, run.likelyResult())
                                           : builder.load(slot, known));
}

Fast testElement(Run& run) {
    Builder& builder = run.builder;
    const bool testsTruth = run.instruction().number != 0;
    if (!hasPlainKey(run)) {
        return std::nullopt;
    }
    if (run.likely(0).mayBe(types::array)) {
        const Operand element = readOrNull(run, builder.pointer(run.expect(0, types::array)));
        return builder.operand(
            types::boolean, testsTruth ? truthOf(run, element)
                                       : builder.CreateNot(builder.hasType(element, types::null)));
    }
    if (testsTruth || !run.likely(0).mayBe(types::string) || !run.likely(1).mayBe(types::integer)) {
        return std::nullopt;
    }
    llvm::Value* length =
        builder.load(builder.pointer(run.expect(0, types::string)), field::stringLength);
    llvm::Value* index = builder.word(run.expect(1, types::integer));
    run.require(builder.CreateICmpSGE(index, builder.getInt64(0)));
    return builder.operand(types::boolean, builder.CreateICmpULT(index, length));
}

ir::Type likelyContainer(Run& run) {
    return run.likelyInPlace(0).isEmpty() ? types::array : run.likelyInPlace(0);
}

/// A by-value parameter is shared with the caller, and a literal with the program, until the first
/// write. Other writes seldom meet a shared array or a full list, and leave the fast path then.
void prepareFirstWrite(Run& run, ir::VariableId variable) {
    Builder& builder = run.builder;
    const ir::Variable& declared = run.activation.function[variable];
    const bool pushes = run.instruction().op == Op::ElementPush;
    if (run.isInLaterPass() || !declared.isPrivate ||
        (declared.parameter < 0 && !(pushes && run.facts.startsAsLiteral(variable)))) {
        return;
    }
    llvm::Value* array = builder.pointer(run.expect(run.read(variable), types::array));
    run.settle(types::array);
    llvm::Value* isReady =
        builder.CreateICmpEQ(builder.load(array, field::count), builder.getInt64(1));
    if (pushes) {
        llvm::Value* size = builder.load(array, field::listSize);
        isReady = builder.CreateAnd(
            isReady, builder.CreateICmpULT(size, builder.load(array, field::listCapacity)));
    }
    builder.when(builder.CreateNot(isReady), Odds::Unlikely, [&] {
        run.activation.publish(run.instruction());
        llvm::Value* ready = builder.callRuntime(pushes ? "hw_prepare_append" : "hw_split_array",
                                                 builder.getPtrTy(), {array});
        run.write(variable, builder.operand(types::array, ready));
    });
    run.activation.frame.forget();
    run.forget(variable);
}

/// The array or string in the place of operand 0, guarded to be unshared.
Operand writableContainer(Run& run, ir::Type type) {
    Builder& builder = run.builder;
    const ir::VariableId variable = variableOfPlace(run);
    if (variable && type == types::array) {
        prepareFirstWrite(run, variable);
    }
    const Operand held = variable ? readVariable(run, variable)
                                  : builder.load({builder.pointer(run.operand(0))}, types::raw);
    const bool mayBeInside = variable || run.comesFromReference(run.instruction().operands[0]);
    const Operand container = run.expect(mayBeInside ? lookThrough(run, held) : held, type);
    run.settle(type);
    run.require(builder.CreateICmpEQ(builder.load(builder.pointer(container), field::count),
                                     builder.getInt64(1)));
    return container;
}

Fast writeByte(Run& run) {
    Builder& builder = run.builder;
    if (run.instruction().op != Op::ElementSet || !run.likely(2).mayBe(types::string)) {
        return std::nullopt;
    }
    const Operand source = run.expect(2, types::string);
    llvm::Value* byte = run.bytes.lookup(source.payload);
    if (byte == nullptr) {
        run.require(builder.CreateICmpEQ(builder.load(builder.pointer(source), field::stringLength),
                                         builder.getInt64(1)));
        byte = builder.load(builder.pointer(source), field::stringByte);
    }
    const Operand string = writableContainer(run, types::string);
    builder.store(findByte(run, string), field::stringByte, byte);
    builder.store(builder.pointer(string), field::stringHash, builder.getInt32(0));
    run.release(2);
    run.release(0);
    return run.nothing();
}

/// In a list of one scalar type, testing for just that type spares the store of the tag.
ir::Type expectedOldValue(Run& run) {
    const ir::Type likely = run.likely(2);
    if (likely.mayBe(types::counted)) {
        return types::mixed;
    }
    const bool isUniform = !needsTag(likely) && run.likelyResult() == likely &&
                           ir::elementTypesAt(run.instruction()).mayBe(types::counted);
    return isUniform && insistsOnList(run) ? likely : types::mixed.without(types::counted);
}

Fast writeElement(Run& run) {
    Builder& builder = run.builder;
    const ir::Type likely = run.likely(2);
    if (!likely.mayBe(types::counted)) {
        run.expect(2, likely);
    }
    // An added element is null, which passes the guard after it.
    const Slot slot{
        findElement(run, builder.pointer(writableContainer(run, types::array)), IfMissing::Insert),
        Region::ElementSlot};
    const ir::Type known =
        ir::elementTypesAt(run.instruction()) | (insistsOnList(run) ? types::none : types::null);
    const Operand old = run.expect(builder.load(slot, known), expectedOldValue(run));
    const Operand value = run.take(2);
    overwrite(builder, slot, old, value);
    if (run.instruction().op == Op::ElementSet) {
        run.release(0);
        return old;
    }
    run.share(value);
    run.release(old, likely);
    run.release(0);
    return value;
}

Operand pushElement(Run& run) {
    Builder& builder = run.builder;
    llvm::Value* array = builder.pointer(writableContainer(run, types::array));
    llvm::Value* size = builder.loadWord(array, field::listSize);
    run.require(builder.CreateICmpULT(size, builder.loadWord(array, field::listCapacity)));
    const Operand value = run.take(1);
    builder.store(extendList(builder, array, size), value);
    run.release(0);
    return run.nothing();
}

Fast writeIntoPlace(Run& run) {
    Builder& builder = run.builder;
    const Op op = run.instruction().op;
    const size_t last = run.instruction().operands.size() - 1;
    if (op != Op::PlaceElement && run.operand(last).mayBe(types::reference)) {
        run.expect(last, types::mixed); // The runtime reads what `load.late` left unread.
    }
    if (!likelyContainer(run).mayBe(types::array)) {
        return likelyContainer(run).mayBe(types::string) ? writeByte(run) : std::nullopt;
    }
    if (op == Op::ElementPush) {
        return pushElement(run);
    }
    if (!hasPlainKey(run)) {
        return std::nullopt;
    }
    if (op == Op::ElementSet || op == Op::ElementAssign) {
        return writeElement(run);
    }
    llvm::Value* element =
        findElement(run, builder.pointer(writableContainer(run, types::array)), IfMissing::GiveUp);
    if (op == Op::PlaceElement) {
        run.passOn(0);
        return Operand{types::place, element, run.operand(0).tag};
    }
    const Fast result = updateSlot(run, {element, Region::ElementSlot}, 2,
                                   [](const Operand& value) { return value; });
    if (result) {
        run.release(0);
    }
    return result;
}

Fast referenceInPlace(Run& run) {
    if (variableOfPlace(run)) {
        return std::nullopt;
    }
    const Operand cell = run.share(run.expect(
        run.builder.load({run.builder.pointer(run.operand(0))}, types::raw), types::reference));
    run.release(0);
    return cell;
}

Fast loadPlace(Run& run) {
    // Releasing the owner may run a destructor.
    if (variableOfPlace(run) || run.activation.globals.source.hasDestructors) {
        return std::nullopt;
    }
    const Operand held = run.builder.load({run.builder.pointer(run.operand(0))}, types::raw);
    const Operand value = run.share(run.expect(lookThrough(run, held), types::mixed));
    run.release(0);
    return value;
}

Operand placeVariable(Run& run) {
    const ir::Instruction& instruction = run.instruction();
    if ((instruction.number & (abi::access::reads | abi::access::unsets)) != 0) {
        run.expect(run.read(instruction.variable), types::passed);
    }
    return {types::place, run.activation.variables.slot(instruction.variable).address,
            run.builder.getInt64(0)};
}

} // namespace

Fast emitElementOp(Run& run) {
    switch (run.instruction().op) {
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementDestructure:
        return readElement(run);
    case Op::ElementIsset:
        return testElement(run);
    case Op::PlaceLoad:
        return loadPlace(run);
    case Op::PlaceReference:
        return referenceInPlace(run);
    case Op::PlaceVariable:
        return placeVariable(run);
    case Op::PlaceElement:
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
    case Op::ElementUpdate:
        return writeIntoPlace(run);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
