// Counts the pointers into each block of a state, and finds what nothing reaches.
#pragma once

#include "compiler/teach/timeline.h"

#include <vector>

namespace howdah::teach {

/// Calls `visit(target, isCounted)` for the pointers in a cell of a node of this kind.
template <typename Visit>
void visitPointers(abi::NodeKind holder, const Cell& cell, Visit visit) {
    const uint32_t flags = holder == abi::NodeKind::Temporaries ? 0 : cell.flags;
    if (cell.key.isNode != 0) {
        visit(cell.key.node(), (flags & abi::cell_flag::weakKey) == 0);
    }
    if (cell.value.isNode != 0) {
        visit(cell.value.node(),
              (flags & (abi::cell_flag::weakValue | abi::cell_flag::borrowedValue)) == 0);
    }
}

class Census {
public:
    static constexpr uint32_t unreached = UINT32_MAX;

    explicit Census(const Timeline& timeline);

    /// By node id.
    std::vector<int32_t> arrows;
    std::vector<uint32_t> depths;
    /// The live blocks that the program can see or has let go of, in order of allocation. What only
    /// PHP's own globals hold is left out, and so is a literal that nothing points at.
    std::vector<NodeId> blocks;

    /// The frame whose instruction is waiting for a destructor, callback or magic method, and may
    /// hold counts meanwhile; the statics' node during shutdown or where the runtime holds some;
    /// otherwise 0.
    NodeId busyHolder = 0;
    /// User code is running on behalf of an operation, a builtin or the shutdown.
    bool isInOperation = false;
    /// The blocks with more counts than pointers.
    std::vector<NodeId> unexplained;

private:
    void spread(const State& state, std::vector<NodeId> queue);
};

} // namespace howdah::teach
