// A loop's blocks are those from which a back edge is reached without passing the header.
#include "compiler/ir/loops.h"

#include <algorithm>
#include <utility>

namespace howdah::ir {

namespace {

/// `headers` holds, for each block, the header of the last loop that it was found in.
bool collectLoopBlocks(const ControlFlow& flow, Loop& loop, std::vector<BlockId>& headers) {
    loop.blocks = {loop.header};
    headers[loop.header.index] = loop.header;
    for (size_t next = 0; next < loop.blocks.size(); ++next) {
        for (const Position edge :
             flow.predecessors(loop.blocks[next]).subspan(next == 0 ? 1 : 0)) {
            if (flow.rank(edge.block) < flow.rank(loop.header)) {
                return false;
            }
            if (std::exchange(headers[edge.block.index], loop.header) != loop.header) {
                loop.blocks.push_back(edge.block);
            }
        }
    }
    std::ranges::sort(loop.blocks, {}, [&](BlockId block) { return flow.rank(block); });
    return true;
}

} // namespace

std::vector<Loop> findLoops(const Function& function, const ControlFlow& flow) {
    std::vector<Loop> loops;
    std::vector<BlockId> headers(flow.blockCount());
    for (size_t rank = flow.order().size(); rank-- > 0;) {
        const BlockId header = flow.order()[rank];
        if (!flow.isLoopHeader(header)) {
            continue;
        }
        const Position entry = flow.predecessors(header).front();
        Loop loop{header, entry.block};
        if (instructionAt(function, entry).op == Op::Jump &&
            collectLoopBlocks(flow, loop, headers)) {
            loops.push_back(std::move(loop));
        }
    }
    return loops;
}

} // namespace howdah::ir
