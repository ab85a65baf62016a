// Fast paths for the builtins that use an array as a stack, a queue or a set.
#include "compiler/backend/fast/emitters.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;

/// The array in the Reference that is the first argument, guarded to be unshared.
llvm::Value* unsharedArrayArgument(Run& run) {
    Builder& builder = run.builder;
    llvm::Value* array =
        builder.pointer(run.require(lookThrough(run, run.operand(0)), types::array));
    run.settle(types::array);
    run.require(builder.CreateICmpEQ(builder.load(array, field::count), builder.getInt64(1)));
    return array;
}

/// A cell that only the argument holds would be freed, which may throw.
void requireHeldCell(Run& run) {
    if (run.activation.globals.source.hasDestructors) {
        run.settle(types::reference);
        run.require(run.builder.CreateICmpSGT(
            run.builder.load(run.builder.pointer(run.operand(0)), field::count),
            run.builder.getInt64(1)));
    }
}

Operand takeFromEnd(Run& run, bool takesLast) {
    Builder& builder = run.builder;
    requireHeldCell(run);
    llvm::Value* array = unsharedArrayArgument(run);
    llvm::Value* size = builder.loadWord(array, field::listSize);
    run.require(builder.CreateIsNotNull(size));
    llvm::Value* index =
        takesLast ? builder.CreateSub(size, builder.getInt64(1)) : builder.getInt64(0);
    const Slot slot{builder.at(builder.load(array, field::arrayStorage), index, sizeof(abi::Value)),
                    Region::ElementSlot};
    const Operand taken = run.require(builder.load(slot, types::passed), types::mixed);
    // The array lets go of the element, so the counts that are owed on it cannot wait.
    run.settle(types::mixed);
    builder.callRuntime(takesLast ? "hw_pop_list" : "hw_shift_list", builder.getVoidTy(), {array});
    run.release(0);
    return taken;
}

Operand pushOne(Run& run) {
    Builder& builder = run.builder;
    requireHeldCell(run);
    llvm::Value* array = unsharedArrayArgument(run);
    llvm::Value* size = builder.loadWord(array, field::listSize);
    run.require(builder.CreateICmpULT(size, builder.loadWord(array, field::listCapacity)));
    const Operand value = run.take(1);
    builder.store(extendList(builder, array, size), value);
    run.release(0);
    return builder.operand(types::integer, builder.CreateAdd(size, builder.getInt64(1)));
}

Fast testKey(Run& run) {
    Builder& builder = run.builder;
    // Without the count on the array, a destructor inside it could throw.
    if (!run.likely(0).mayBe(types::integerOrString) || !run.likely(1).mayBe(types::array) ||
        run.activation.globals.source.hasDestructors) {
        return std::nullopt;
    }
    const Operand key = run.expect(0, run.likely(0) & types::integerOrString);
    llvm::Value* element = searchElement(run, builder.pointer(run.expect(1, types::array)), key);
    run.release(0);
    run.release(1);
    return builder.operand(types::boolean, builder.CreateIsNotNull(element));
}

} // namespace

Slot extendList(Builder& builder, llvm::Value* array, llvm::Value* size) {
    llvm::Value* longer = builder.CreateAdd(size, builder.getInt64(1));
    builder.store(array, field::listSize, longer);
    builder.store(array, field::arraySize, longer);
    return {builder.at(builder.load(array, field::arrayStorage), size, sizeof(abi::Value)),
            Region::ElementSlot};
}

llvm::Value* searchElement(Run& run, llvm::Value* array, const Operand& key) {
    Builder& builder = run.builder;
    if (key.is(types::string)) {
        return run.callPure("hw_find_by_string", builder.getPtrTy(), {array, builder.pointer(key)});
    }
    if (key.is(types::integer)) {
        return run.callPure("hw_find_by_int", builder.getPtrTy(), {array, builder.word(key)});
    }
    return run.callPure("hw_find_by_key", builder.getPtrTy(), {array, builder.word(key), key.tag});
}

Fast emitArrayBuiltin(Run& run) {
    const ir::Instruction& call = run.instruction();
    const size_t count = call.operands.size();
    if (call.op != ir::Op::CallBuiltin || count == 0) {
        return std::nullopt;
    }
    if (call.name == "array_key_exists" && count == 2) {
        return testKey(run);
    }
    if (!run.operand(0).is(types::reference)) {
        return std::nullopt;
    }
    if (count == 1 && (call.name == "array_pop" || call.name == "array_shift")) {
        return takeFromEnd(run, call.name == "array_pop");
    }
    // The builtin tells a heap trace what it stores.
    if (count == 2 && call.name == "array_push" && run.operand(1).is(types::mixed) &&
        !run.activation.globals.options.heapDebug) {
        return pushOne(run);
    }
    return std::nullopt;
}

} // namespace howdah::backend
