// A priority queue of blocks that holds each at most once.
#include "compiler/passes/types/worklist.h"

#include "compiler/ir/loops.h"

namespace howdah::passes {

using namespace ir;

Worklist::Worklist(const Function& function, const ControlFlow& flow)
    : flow_(flow), loopDepths_(flow.blockCount()), isWaiting_(flow.blockCount()) {
    for (const Loop& loop : findLoops(function, flow)) {
        for (const BlockId block : loop.blocks) {
            ++loopDepths_[block.index];
        }
    }
}

void Worklist::add(BlockId block) {
    if (!isWaiting_[block.index]) {
        isWaiting_[block.index] = true;
        waiting_.emplace(loopDepths_[block.index], flow_.order().size() - flow_.rank(block));
    }
}

BlockId Worklist::take() {
    if (waiting_.empty()) {
        return {};
    }
    const BlockId block = flow_.order()[flow_.order().size() - waiting_.top().second];
    waiting_.pop();
    isWaiting_[block.index] = false;
    return block;
}

} // namespace howdah::passes
