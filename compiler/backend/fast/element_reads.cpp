// Fast paths that read or test an element or a byte.
#include "compiler/backend/fast/elements.h"
#include "compiler/ir/element_types.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

/// For `??` and isset, null is like an empty array, as in `$grid[$y][$x] ?? 0` with no such row.
llvm::Value* arrayForTest(Run& run) {
    Builder& builder = run.builder;
    if (!run.likely(0).mayBe(types::null)) {
        return builder.pointer(run.expect(0, types::array));
    }
    const Operand container = run.expect(0, types::array | types::null);
    return builder.CreateSelect(
        builder.hasType(container, types::array), builder.pointer(container),
        run.activation.globals.sharedZeroed("no_elements", sizeof(abi::Array)));
}

Operand readOrNull(Run& run) {
    Builder& builder = run.builder;
    llvm::Value* element = findElement(run, arrayForTest(run), IfMissing::GiveNull);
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

} // namespace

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
    if (op == Op::ElementGetQuiet) {
        return run.shareMember(readOrNull(run));
    }
    llvm::Value* array = builder.pointer(run.expect(0, types::array));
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
        const Operand element = readOrNull(run);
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

} // namespace howdah::backend
