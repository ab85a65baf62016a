// The running function's frame, and what the code being emitted knows to be in it.
//
// A function that takes its arguments in registers fills its frame only on the paths that reach the
// runtime or another function. Filling it twice does no harm, so where paths meet the code simply
// knows the least that is true of all of them.
#pragma once

#include "compiler/backend/translate/builder.h"

namespace howdah::backend {

class Variables;

class Frame {
public:
    Frame(Builder& builder, uint32_t function, const RegisterEntry* framelessCopy = nullptr);

    llvm::Value* address() const { return memory; }
    /// The code is a frameless copy, which is discarded if anything uses the address.
    bool isAbsent() const { return isFrameless; }
    /// `Frame::self`, as a word.
    llvm::Value* self();
    /// Empty if the arguments came in their slots.
    const std::vector<Operand>& registerArguments() const { return arguments; }

    /// The address of one of the function's instruction ids.
    llvm::Value* idCellOf(const ir::Instruction& instruction);
    /// Stores what the runtime reports about the instruction, filling the frame first if need be.
    void publish(const ir::Instruction& instruction, Variables& variables);
    /// Fills the frame at a point that all the code after it in the block must pass.
    void fillForGood(Variables& variables);

    /// For good, and with the stack checked.
    bool isFilled() const { return isFilledForGood; }
    void enterBlock(bool isFilledOnEveryEdge);
    /// Call where paths of one block meet that may have published different things.
    void forget();

    /// Ends the program if the stack is nearly used up.
    void checkStack();
    llvm::Value* isStackLow();

private:
    void fill(Variables& variables);

    Builder& builder;
    uint32_t function;
    const abi::FunctionDeclaration& declaration;
    llvm::Value* memory = nullptr;
    llvm::Value* parent = nullptr;
    llvm::Value* selfWord = nullptr;
    std::vector<Operand> arguments;
    bool isFrameless = false;
    bool isFilledHere = true;
    bool isFilledForGood = true;
    uint32_t publishedLine = 0;
};

} // namespace howdah::backend
