// Fast paths for strings, and for the builtins that are a few machine instructions.
#include "compiler/backend/analysis/inline_builtins.h"
#include "compiler/backend/fast/elements.h"
#include "runtime/abi/entry/shortcuts.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Fast byteOfCode(Run& run) {
    Builder& builder = run.builder;
    if (!run.likely(0).mayBe(types::integer)) {
        return std::nullopt;
    }
    llvm::Value* code = builder.word(run.expect(0, types::integer));
    run.require(builder.CreateICmpULE(code, builder.getInt64(UINT8_MAX)));
    return run.shareImmortal(byteString(run, builder.CreateTrunc(code, builder.getInt8Ty())));
}

Fast testByte(Run& run, std::string_view ranges) {
    Builder& builder = run.builder;
    llvm::Value* byte = run.bytes.lookup(run.operand(0).payload);
    if (byte == nullptr) {
        return std::nullopt;
    }
    llvm::Value* isMember = builder.getFalse();
    for (size_t at = 0; at < ranges.size(); at += 2) {
        llvm::Value* offset = builder.CreateSub(byte, builder.getInt8(ranges[at]));
        isMember = builder.either(
            isMember, builder.CreateICmpULE(offset, builder.getInt8(ranges[at + 1] - ranges[at])));
    }
    run.release(0);
    return builder.operand(types::boolean, isMember);
}

/// `specialize` leaves these calls for the arguments that fail its type test. Leaving the fast path
/// for those keeps the call out of it.
Fast measure(Run& run, InlineBuiltin::Kind kind) {
    using Kind = InlineBuiltin::Kind;
    Builder& builder = run.builder;
    llvm::Value* size = nullptr;
    if (kind == Kind::Count && run.likely(0).mayBe(types::array) &&
        (!run.likely(0).mayBe(types::object) || run.facts.classes.methodsNamed("count").empty())) {
        size = builder.loadWord(builder.pointer(run.expect(0, types::array)), field::arraySize);
    } else if (kind == Kind::Length && run.likely(0).mayBe(types::string)) {
        size = builder.load(builder.pointer(run.expect(0, types::string)), field::stringLength);
    } else if (kind == Kind::CodeOfByte && run.likely(0).mayBe(types::string)) {
        size = builder.word(firstByte(run));
    } else {
        return std::nullopt;
    }
    run.release(0);
    return builder.operand(types::integer, size);
}

Fast computeBuiltin(Run& run) {
    const ir::Instruction& call = run.instruction();
    const InlineBuiltin* builtin = findInlineBuiltin(call.name.str(), call.operands.size());
    if (builtin == nullptr) {
        return std::nullopt;
    }
    switch (builtin->kind) {
    case InlineBuiltin::Kind::ByteOfCode:
        return byteOfCode(run);
    case InlineBuiltin::Kind::ByteTest:
        return testByte(run, builtin->ranges);
    default:
        return measure(run, builtin->kind);
    }
}

} // namespace

llvm::Value* onlyByte(Run& run, size_t operand) {
    Builder& builder = run.builder;
    const Operand string = run.expect(operand, types::string);
    llvm::Value* byte = run.bytes.lookup(string.payload);
    if (byte == nullptr) {
        run.require(builder.CreateICmpEQ(builder.load(builder.pointer(string), field::stringLength),
                                         builder.getInt64(1)));
        byte = builder.load(builder.pointer(string), field::stringByte);
    }
    return byte;
}

Operand firstByte(Run& run) {
    Builder& builder = run.builder;
    return builder.operand(types::integer,
                           builder.CreateZExt(onlyByte(run, 0), builder.getInt64Ty()));
}

Operand byteString(Run& run, llvm::Value* byte) {
    Builder& builder = run.builder;
    llvm::Value* table = run.activation.globals.runtimeData("hw_byte_strings");
    llvm::Value* string =
        builder.CreateGEP(llvm::ArrayType::get(builder.getInt8Ty(), sizeof(abi::ByteString)), table,
                          builder.CreateZExt(byte, builder.getInt64Ty()));
    run.bytes[string] = byte;
    return builder.operand(types::string, string);
}

Operand appendString(Run& run, const Operand& string, const Operand& tail) {
    Builder& builder = run.builder;
    run.settle(types::string);
    run.activation.publish(run.instruction());
    if (llvm::Value* byte = run.bytes.lookup(tail.payload)) {
        return builder.operand(
            types::string, builder.callRuntime("hw_append_byte", builder.getPtrTy(),
                                               {builder.pointer(string),
                                                builder.CreateZExt(byte, builder.getInt64Ty())}));
    }
    return builder.operand(types::string,
                           builder.callRuntime("hw_append_string", builder.getPtrTy(),
                                               {builder.pointer(string), builder.pointer(tail)}));
}

Fast emitBuiltinOp(Run& run) {
    const ir::Instruction& instruction = run.instruction();
    switch (instruction.op) {
    case Op::StringFirstByte:
        return firstByte(run);
    case Op::CallBuiltin:
        return computeBuiltin(run);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
