// Fills the callee's frame and enters it, directly where the callee is known or likely.
#include "compiler/backend/fast/calls.h"

#include "compiler/backend/fast/register_entries.h"
#include "compiler/backend/translate/compact.h"
#include "compiler/backend/translate/entry_calls.h"
#include "compiler/backend/translate/simple_ops.h"
#include "runtime/abi/modes.h"

namespace howdah::backend {
namespace {

llvm::Value* countAndFlags(Builder& builder, const ir::Instruction& call, uint64_t count) {
    const uint64_t flags =
        (call.number & abi::call::discarded) != 0 ? abi::Frame::resultIsUnused : 0;
    return builder.getInt64(count | flags << frameFlagsShift);
}

Operand enterWithRegisters(Activation& activation, const ir::Instruction& instruction,
                           const Operand& callee, const RegisterEntry& entry) {
    Builder& builder = activation.builder;
    std::vector<Operand> arguments;
    for (size_t index = ir::info(instruction.op).fixedOperandCount();
         index < instruction.operands.size(); ++index) {
        arguments.push_back(activation.operand(instruction, index));
    }
    llvm::Value* frame = activation.outgoingFrame(entry.parameters.size());
    builder.store(frame, field::frameFunction, callee.payload);
    builder.store(frame, field::argumentCountAndFlags,
                  countAndFlags(builder, instruction, arguments.size()));
    arguments.resize(entry.parameters.size(), builder.unit(ir::types::undefined));
    llvm::Value* result = callRegisterEntry(builder, entry, frame, callee.tag, arguments);
    builder.store(activation.globals.runtimeData("hw_frame"), field::currentFrame,
                  activation.frame.address());
    return builder.unpack(result, activation.resultType(instruction));
}

/// `entry` takes exactly `parameterCount` arguments.
Operand enterFunction(Activation& activation, const ir::Instruction& instruction,
                      const Operand& callee, llvm::Value* entry, size_t parameterCount) {
    Builder& builder = activation.builder;
    const size_t first = ir::info(instruction.op).fixedOperandCount();
    const size_t count = instruction.operands.size() - first;
    llvm::Value* frame = storeArguments(activation, instruction, first, parameterCount - count);
    for (size_t missing = count; missing < parameterCount; ++missing) {
        builder.store(builder.argumentSlot(frame, missing), builder.unit(ir::types::undefined));
    }
    builder.store(frame, field::frameParent, activation.frame.address());
    builder.store(frame, field::frameFunction, callee.payload);
    builder.store(frame, field::frameSelf, callee.tag);
    builder.store(frame, field::argumentCountAndFlags, countAndFlags(builder, instruction, count));

    llvm::Value* current = activation.globals.runtimeData("hw_frame");
    builder.store(current, field::currentFrame, frame);
    llvm::Value* result = builder.CreateCall(activation.globals.entryType, entry, {frame});
    builder.store(current, field::currentFrame, activation.frame.address());
    return builder.unpack(result, activation.resultType(instruction));
}

llvm::Value* isPlainWith(Builder& builder, llvm::Value* function, size_t argumentCount) {
    llvm::Value* flags = builder.CreateAnd(builder.load(function, field::functionFlags),
                                           abi::Function::plain | abi::functionReturnsReference);
    return builder.CreateAnd(builder.CreateICmpEQ(flags, builder.getInt32(abi::Function::plain)),
                             builder.CreateICmpEQ(builder.load(function, field::parameterCount),
                                                  builder.getInt32(argumentCount)));
}

} // namespace

void emitInlineCall(Activation& activation, const FunctionFacts& facts,
                    const ir::Instruction& instruction) {
    Builder& builder = activation.builder;
    Globals& globals = activation.globals;
    const size_t count = instruction.operands.size() - ir::info(instruction.op).fixedOperandCount();
    const ir::Instruction* lookup =
        instruction.op == ir::Op::Call ? facts.originOf(instruction.operands[0]) : nullptr;
    const uint32_t target = lookup != nullptr ? facts.likelyTarget(*lookup) : instruction.function;
    const bool isDirect = isEnteredDirectly(globals.source, target, count);
    if (!isDirect && target != abi::noFunction) {
        emitCompact(activation, instruction);
        return;
    }

    activation.begin(instruction);
    activation.publish(instruction);
    Operand callee = calleeOf(activation, instruction);
    llvm::Value* function = builder.pointer(callee);
    const auto enterKnown = [&] {
        callee.payload = globals.functionRecord(target);
        if (const RegisterEntry* entry = globals.registerEntry(target)) {
            return enterWithRegisters(activation, instruction, callee, *entry);
        }
        return enterFunction(activation, instruction, callee, globals.entry(target),
                             globals.source.program.functions[target].parameters.size());
    };
    const auto enterAny = [&] {
        return enterFunction(activation, instruction, callee,
                             builder.load(function, field::functionEntry), count);
    };
    const auto askRuntime = [&] {
        return callThroughRuntime(activation, instruction);
    };

    if (!isDirect) {
        activation.define(instruction, builder.choose(isPlainWith(builder, function, count),
                                                      Odds::Likely, enterAny, askRuntime));
    } else if (instruction.op == ir::Op::CallDirect) {
        activation.define(instruction, enterKnown());
    } else {
        llvm::Value* isExpected = builder.CreateICmpEQ(function, globals.functionRecord(target));
        activation.define(instruction,
                          builder.choose(isExpected, Odds::Likely, enterKnown, askRuntime));
    }
    activation.unwindIfThrown(instruction);
}

} // namespace howdah::backend
