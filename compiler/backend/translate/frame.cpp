// Fills a frame, publishes lines in it and checks the stack.
#include "compiler/backend/translate/frame.h"

#include "compiler/backend/translate/variables.h"
#include "compiler/ir/frame_end.h"
#include "runtime/abi/frame_line.h"

namespace howdah::backend {

Frame::Frame(Builder& builder, uint32_t function, const RegisterEntry* framelessCopy)
    : builder(builder), function(function),
      declaration(builder.globals.source.program.functions[function]),
      isFrameless(framelessCopy != nullptr) {
    memory = isFrameless ? static_cast<llvm::Value*>(builder.allocateBytes(sizeof(abi::Frame)))
                         : builder.function->getArg(0);
    const RegisterEntry* entry =
        isFrameless ? framelessCopy : builder.globals.registerEntry(function);
    if (entry == nullptr || entry->body != builder.function) {
        return;
    }
    isFilledHere = isFilledForGood = false;
    parent = builder.load(builder.globals.runtimeData("hw_frame"), field::currentFrame);
    llvm::Argument* next = builder.function->arg_begin() + (isFrameless ? 0 : 1);
    selfWord = entry->takesSelf ? static_cast<llvm::Value*>(next++) : builder.getInt64(0);
    for (const ir::Type type : entry->parameters) {
        llvm::Value* payload = next++;
        arguments.push_back(builder.operand(type, payload, needsTag(type) ? next++ : nullptr));
    }
}

llvm::Value* Frame::self() {
    return selfWord != nullptr ? selfWord : builder.load(memory, field::frameSelf);
}

void Frame::fill(Variables& variables) {
    if (std::exchange(isFilledHere, true)) {
        return;
    }
    builder.store(memory, field::frameParent, parent);
    builder.store(memory, field::frameSelf, selfWord);
    variables.storeParameters();
    builder.store(builder.globals.runtimeData("hw_frame"), field::currentFrame, memory);
}

void Frame::fillForGood(Variables& variables) {
    fill(variables);
    if (!std::exchange(isFilledForGood, true)) {
        checkStack();
    }
}

llvm::Value* Frame::idCellOf(const ir::Instruction& instruction) {
    return builder.globals.instructionIdCell(function, instruction.id);
}

void Frame::publish(const ir::Instruction& instruction, Variables& variables) {
    const bool isDebugged = builder.globals.options.heapDebug;
    const bool isUnseen =
        instruction.op == ir::Op::Retain ||
        (instruction.op == ir::Op::Release && !builder.globals.source.hasDestructors);
    if (isUnseen && !isDebugged) {
        return;
    }
    fill(variables);
    const uint32_t flag = ir::releasesAfterLeaving(instruction) ? abi::frameIsLeft : 0;
    if (const uint32_t line = instruction.line | flag; line != 0 && line != publishedLine) {
        const uint32_t stored = abi::relativeLine(instruction.line, declaration) | flag;
        builder.store(memory, field::frameLine, builder.getInt32(stored));
        publishedLine = line;
    }
    // In a traced build, the instruction's step stores its id.
    if (isDebugged && !builder.globals.options.trace) {
        builder.store(memory, field::frameInstruction,
                      builder.CreateLoad(builder.getInt32Ty(), idCellOf(instruction)));
    }
}

void Frame::enterBlock(bool isFilledOnEveryEdge) {
    isFilledForGood = isFilledOnEveryEdge;
    forget();
}

void Frame::forget() {
    isFilledHere = isFilledForGood;
    publishedLine = 0;
}

llvm::Value* Frame::isStackLow() {
    llvm::Value* limit =
        builder.load(builder.globals.runtimeData("hw_stack_limit"), field::metadataPointer);
    // The frame will not do for the depth: one with many arguments lies on the heap.
    llvm::Value* depth =
        builder.CreateIntrinsic(llvm::Intrinsic::addressofreturnaddress, {memory->getType()}, {});
    return builder.CreateICmpULT(depth, limit);
}

void Frame::checkStack() {
    builder.when(isStackLow(), Odds::Unlikely, [&] {
        builder.store(memory, field::frameLine, builder.getInt32(0));
        builder.callRuntime("hw_stack_overflow", builder.getVoidTy(), {})->setDoesNotReturn();
        builder.CreateUnreachable();
    });
}

} // namespace howdah::backend
