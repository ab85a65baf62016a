// Fast paths for strings, and for the builtins that are a few machine instructions.
#include "compiler/backend/fast/elements.h"
#include "runtime/abi/entry/shortcuts.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

struct ByteClass {
    std::string_view function;
    std::string_view ranges; ///< The first and the last byte of each.
};

constexpr std::array<ByteClass, 6> byteClasses{{
    {"ctype_digit", "09"},
    {"ctype_alpha", "azAZ"},
    {"ctype_alnum", "azAZ09"},
    {"ctype_lower", "az"},
    {"ctype_upper", "AZ"},
    {"ctype_space", "\t\r  "},
}};

Fast callOnOneArgument(Run& run, const std::string& name) {
    Builder& builder = run.builder;
    if (name == "chr" && run.likely(0).mayBe(types::integer)) {
        llvm::Value* code = builder.word(run.expect(0, types::integer));
        run.require(builder.CreateICmpULE(code, builder.getInt64(UINT8_MAX)));
        return run.shareImmortal(byteString(run, builder.CreateTrunc(code, builder.getInt8Ty())));
    }
    if (const auto* test = llvm::find_if(
            byteClasses, [&name](const ByteClass& known) { return known.function == name; });
        test != byteClasses.end() && run.bytes.contains(run.operand(0).payload)) {
        llvm::Value* byte = run.bytes.lookup(run.operand(0).payload);
        llvm::Value* isMember = builder.getFalse();
        for (size_t at = 0; at < test->ranges.size(); at += 2) {
            llvm::Value* offset = builder.CreateSub(byte, builder.getInt8(test->ranges[at]));
            isMember = builder.either(
                isMember, builder.CreateICmpULE(
                              offset, builder.getInt8(test->ranges[at + 1] - test->ranges[at])));
        }
        run.release(0);
        return builder.operand(types::boolean, isMember);
    }
    return std::nullopt;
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
        return instruction.operands.size() == 1 ? callOnOneArgument(run, instruction.name)
                                                : std::nullopt;
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
