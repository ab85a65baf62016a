// Emits the blocks of one function that run often, with fast paths.
#pragma once

#include "compiler/backend/analysis/guesses.h"
#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

class HotCode {
public:
    HotCode(Activation& activation, const FunctionFacts& facts, const Guesses& guesses)
        : activation(activation), facts(facts), guesses(guesses) {}

    /// Emits the block that has just been entered, or the whole of a tight loop that it heads.
    void emit(ir::BlockId block);

    Activation& activation;
    const FunctionFacts& facts;
    const Guesses& guesses;

    /// While a tight loop is emitted: where each instruction is in its one compact copy.
    std::optional<llvm::DenseMap<const ir::Instruction*, llvm::BasicBlock*>> loopExits;
    /// For a value read from an array or object: how many collections had run by then.
    llvm::DenseMap<uint32_t, llvm::AllocaInst*> collectionsAtRead;

private:
    using BlockCopies = llvm::DenseMap<uint32_t, llvm::BasicBlock*>;

    void emitBlock(ir::BlockId block);
    void emitTightLoop(const std::vector<ir::BlockId>& loop);
    BlockCopies redirect(const std::vector<ir::BlockId>& loop, const char* suffix,
                         llvm::BasicBlock* header);
    bool enterCopy(llvm::BasicBlock* copy);
    void emitCompactCopy(ir::BlockId block, bool isOpen);
};

} // namespace howdah::backend
