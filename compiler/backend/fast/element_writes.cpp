// Fast paths that write an element or a byte.
#include "compiler/backend/fast/elements.h"
#include "compiler/ir/element_types.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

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
    llvm::Value* byte = onlyByte(run, 2);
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

} // namespace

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

} // namespace howdah::backend
