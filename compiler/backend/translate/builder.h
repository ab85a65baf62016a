// LLVM's instruction builder, taught about PHP's values and the runtime's structures.
#pragma once

#include "compiler/backend/translate/globals.h"

#include <llvm/IR/IRBuilder.h>

namespace howdah::backend {

/// An IR value in registers. The payload may be an i64, a double, an i1 or a pointer, and the tag
/// is a constant where the type is exact. A place or a callee keeps its second word in `tag`.
struct Operand {
    ir::Type type;
    llvm::Value* payload = nullptr;
    llvm::Value* tag = nullptr;

    bool is(ir::Type other) const { return type.isWithin(other); }
    bool mayBe(ir::Type other) const { return type.mayBe(other); }
};

/// The address of a Value.
struct Slot {
    llvm::Value* address = nullptr;
    Region region = Region::AnySlot;
};

enum class Odds : uint8_t { Even, Likely, Unlikely };

/// Whether the type leaves the second word open.
bool needsTag(ir::Type type);

class Builder : public llvm::IRBuilder<> {
public:
    Builder(Globals& globals, llvm::Function* function);

    // Operands

    /// `tag` is ignored where the type is exact.
    Operand operand(ir::Type type, llvm::Value* payload, llvm::Value* tag = nullptr);
    /// Null or Undefined.
    Operand unit(ir::Type type) { return operand(type, getInt64(0)); }
    Operand literal(const abi::Constant& constant);
    /// The same value, now known to be within `type`.
    Operand narrow(const Operand& value, ir::Type type);
    Operand unpack(llvm::Value* pair, ir::Type type);

    llvm::Type* payloadType(ir::Type type);
    llvm::Value* convert(llvm::Value* value, llvm::Type* type);
    llvm::Value* word(const Operand& value) { return convert(value.payload, getInt64Ty()); }
    llvm::Value* pointer(const Operand& value) { return convert(value.payload, getPtrTy()); }
    llvm::Value* real(const Operand& value) { return convert(value.payload, getDoubleTy()); }
    llvm::Value* truth(const Operand& value) { return convert(value.payload, getInt1Ty()); }

    /// A constant where the operand's type decides it.
    llvm::Value* hasType(const Operand& value, ir::Type type);
    llvm::Value* hasBits(llvm::Value* flags, uint64_t bits);
    /// Unlike LLVM's, these fold when only one side is constant.
    llvm::Value* both(llvm::Value* left, llvm::Value* right);
    llvm::Value* either(llvm::Value* left, llvm::Value* right);

    // Memory

    llvm::Value* at(llvm::Value* base, size_t offset);
    llvm::Value* at(llvm::Value* base, llvm::Value* index, size_t stride);
    llvm::Value* load(llvm::Value* base, Field field);
    /// Widens an unsigned field to 64 bits.
    llvm::Value* loadWord(llvm::Value* base, Field field);
    void store(llvm::Value* base, Field field, llvm::Value* value);
    Operand load(Slot slot, ir::Type type);
    void store(Slot slot, const Operand& value);
    /// For a slot that already has the value's tag.
    void storePayload(Slot slot, const Operand& value);
    Slot argumentSlot(llvm::Value* frame, size_t index);
    Slot referenceSlot(const Operand& reference);
    /// Stack memory for the whole function.
    llvm::AllocaInst* allocate(llvm::Type* type, const llvm::Twine& name = "");
    llvm::AllocaInst* allocateBytes(size_t bytes, const llvm::Twine& name = "");

    // Control

    llvm::BasicBlock* newBlock(const llvm::Twine& name);
    /// Continues in `block`, which is laid out next.
    void enter(llvm::BasicBlock* block);
    void branch(llvm::Value* condition, llvm::BasicBlock* yes, llvm::BasicBlock* no, Odds odds);
    /// These emit only one side where the condition is constant.
    void when(llvm::Value* condition, Odds odds, llvm::function_ref<void()> body);
    Operand choose(llvm::Value* condition, Odds odds, llvm::function_ref<Operand()> yes,
                   llvm::function_ref<Operand()> no);
    llvm::Value* chooseWord(llvm::Value* condition, Odds odds,
                            llvm::function_ref<llvm::Value*()> yes,
                            llvm::function_ref<llvm::Value*()> no);

    llvm::CallInst* callRuntime(llvm::StringRef name, llvm::Type* result,
                                llvm::ArrayRef<llvm::Value*> arguments);

    Globals& globals;
    llvm::Function* const function;

private:
    llvm::Type* typeOf(Width width);
    void describeAccess(llvm::Instruction* access, Region region, bool isSlotTag = false) const;
};

} // namespace howdah::backend
