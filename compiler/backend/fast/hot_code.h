// Emits the blocks of one function that run often, with fast paths.
#pragma once

#include "compiler/backend/analysis/guesses.h"
#include "compiler/backend/translate/activation.h"

namespace howdah::backend {

class FramelessCopies;

class HotCode {
public:
    HotCode(Activation& activation, const FunctionFacts& facts, const Guesses& guesses,
            const FramelessCopies& frameless)
        : activation(activation), facts(facts), guesses(guesses), frameless(frameless) {}

    /// Emits the block that has just been entered, or the whole of a tight loop that it heads.
    void emit(ir::BlockId block);

    /// Where a frameless copy gives up.
    llvm::BasicBlock* failure();

    Activation& activation;
    const FunctionFacts& facts;
    const Guesses& guesses;
    const FramelessCopies& frameless;
    /// A frameless copy has met an op that it cannot do.
    bool lacksFastPath = false;
    bool isInLaterPass = false;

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

    llvm::BasicBlock* failureBlock = nullptr;
};

} // namespace howdah::backend
