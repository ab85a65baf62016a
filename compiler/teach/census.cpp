// One pass over the live nodes, and a search from the frames.
#include "compiler/teach/census.h"

namespace howdah::teach {

namespace {

using abi::NodeKind;

NodeId findBusyHolder(const Timeline& timeline) {
    const State& state = timeline.state();
    const std::vector<NodeId> frames = state.frames();
    for (size_t depth = frames.size(); depth-- > 0;) {
        const NodeHeader header = state.header(frames[depth]);
        if (header.kind == NodeKind::BuiltinFrame) {
            return frames[depth];
        }
        const ir::Instruction* running = timeline.recording().index->find(header.count);
        const bool isPlainCall =
            running && (running->op == ir::Op::CallDirect || running->op == ir::Op::Call);
        if (depth + 1 < frames.size() && !isPlainCall) {
            return frames[depth];
        }
    }
    const bool isShuttingDown =
        !frames.empty() && timeline.text(state.header(frames.front()).label) != "globals";
    return isShuttingDown ? abi::staticsNode : 0;
}

} // namespace

Census::Census(const Timeline& timeline)
    : arrows(timeline.state().nodeLimit()), depths(arrows.size(), unreached),
      busyHolder(findBusyHolder(timeline)), isInOperation(busyHolder != 0) {
    const State& state = timeline.state();
    std::vector<NodeId> roots;
    for (NodeId node = abi::staticsNode; node < state.nodeLimit(); ++node) {
        const NodeKind kind = state.header(node).kind;
        if (kind == NodeKind::None) {
            continue;
        }
        if (isBlock(kind)) {
            blocks.push_back(node);
        } else if (node != abi::runtimeNode) {
            roots.push_back(node);
        }
        for (const Cell& cell : state.cells(node)) {
            visitPointers(kind, cell, [&](NodeId target, bool isCounted) {
                if (isCounted && target < arrows.size()) {
                    ++arrows[target];
                }
            });
        }
    }
    for (const NodeId block : blocks) {
        if (state.header(block).count > arrows[block]) {
            unexplained.push_back(block);
        }
    }
    for (const NodeId root : roots) {
        depths[root] = 0;
    }
    spread(state, roots);

    // The IR of a build without faults is proven balanced, so the runtime holds what is left.
    if (busyHolder == 0 && timeline.recording().compilation->pipeline.failures.empty()) {
        busyHolder = abi::staticsNode;
    }
    std::vector<NodeId> held = busyHolder != 0 ? unexplained : std::vector<NodeId>();
    for (const NodeId block : held) {
        depths[block] = std::min(depths[block], 1U);
    }
    spread(state, std::move(held));

    const std::vector<uint32_t> visible = depths;
    if (abi::runtimeNode < depths.size()) {
        depths[abi::runtimeNode] = 0;
        spread(state, {abi::runtimeNode});
    }
    std::erase_if(blocks, [&](NodeId block) {
        return visible[block] == unreached &&
               (depths[block] != unreached || state.header(block).count == abi::immortalNodeCount);
    });
}

void Census::spread(const State& state, std::vector<NodeId> queue) {
    for (size_t next = 0; next < queue.size(); ++next) {
        const NodeId holder = queue[next];
        const NodeKind kind = state.header(holder).kind;
        for (const Cell& cell : state.cells(holder)) {
            visitPointers(kind, cell, [&](NodeId target, bool isCounted) {
                // A destructor's $this has no count left, but is still in use.
                const bool reaches = isCounted || !isBlock(kind);
                if (reaches && target < depths.size() && depths[target] == unreached) {
                    depths[target] = depths[holder] + 1;
                    queue.push_back(target);
                }
            });
        }
    }
}

} // namespace howdah::teach
