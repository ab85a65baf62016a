// Emits an innermost loop without calls three times: its first pass, its later passes, and a
// compact copy.
//
// A failed guard finishes its pass in the compact copy, which goes on to a new first pass. So no
// slow path joins the later passes, and the first pass dominates them. LLVM can then drop from them
// each load and guard that the first pass has made on something the loop does not change.
#include "compiler/backend/fast/hot_code.h"
#include "compiler/backend/translate/compact.h"

namespace howdah::backend {

/// Sends the edges to the loop's blocks to new copies of them, and its back edges to `header`.
HotCode::BlockCopies HotCode::redirect(const std::vector<ir::BlockId>& loop, const char* suffix,
                                       llvm::BasicBlock* header) {
    BlockCopies copies;
    for (const ir::BlockId block : llvm::drop_begin(loop)) {
        copies[block.index] =
            activation.builder.newBlock(activation.function[block].label.str() + suffix);
    }
    activation.redirections = copies;
    activation.redirections[loop.front().index] = header;
    return copies;
}

/// Says whether anything leads there.
bool HotCode::enterCopy(llvm::BasicBlock* copy) {
    if (copy->use_empty()) {
        delete copy;
        return false;
    }
    activation.builder.enter(copy);
    activation.frame.forget();
    return true;
}

void HotCode::emitCompactCopy(ir::BlockId block, bool isOpen) {
    for (const ir::Instruction& instruction : activation.function[block].instructions) {
        if (llvm::BasicBlock* entry = loopExits->lookup(&instruction)) {
            if (isOpen) {
                activation.builder.CreateBr(entry);
            }
            isOpen = enterCopy(entry);
        }
        if (isOpen) {
            emitCompact(activation, instruction);
        }
    }
}

void HotCode::emitTightLoop(const std::vector<ir::BlockId>& loop) {
    for (const ir::BlockId block : loop) {
        for (const ir::Instruction& instruction : activation.function[block].instructions) {
            activation.allowRedefinition(instruction.result);
        }
    }
    const ir::BlockId header = loop.front();
    llvm::BasicBlock* firstPass = activation.builder.GetInsertBlock();
    llvm::BasicBlock* laterPass =
        activation.builder.newBlock(activation.function[header].label.str() + ".again");
    loopExits.emplace();

    for (const bool isFirst : {true, false}) {
        if (!isFirst && !enterCopy(laterPass)) {
            break;
        }
        isInLaterPass = !isFirst;
        const BlockCopies copies = redirect(loop, isFirst ? ".first" : ".again", laterPass);
        for (const ir::BlockId block : loop) {
            if (block == header || enterCopy(copies.lookup(block.index))) {
                emitBlock(block);
            }
        }
    }
    isInLaterPass = false;
    const BlockCopies copies = redirect(loop, ".slow", firstPass);
    for (const ir::BlockId block : loop) {
        emitCompactCopy(block, block != header && enterCopy(copies.lookup(block.index)));
    }
    activation.redirections.clear();
    loopExits.reset();
}

} // namespace howdah::backend
