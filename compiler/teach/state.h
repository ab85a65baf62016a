// The frames and the heap at one step.
#pragma once

#include "compiler/teach/recording.h"

#include <span>
#include <vector>

namespace howdah::teach {

class State {
public:
    /// Swaps the change's contents with the state's.
    void apply(Change& change);

    NodeId nodeLimit() const { return static_cast<NodeId>(headers.size()); }
    NodeHeader header(NodeId node) const {
        return node < headers.size() ? headers[node] : NodeHeader{};
    }
    std::span<const Cell> cells(NodeId node) const;

    /// Outermost first.
    std::vector<NodeId> frames() const;
    /// The innermost frame of compiled code, or 0.
    NodeId runningFrame() const;

private:
    std::vector<NodeHeader> headers;
    std::vector<std::vector<Cell>> contents; ///< They never shrink, so that undoing restores them.
};

constexpr bool isBlock(abi::NodeKind kind) {
    return kind >= abi::NodeKind::String;
}

constexpr NodeId temporariesOf(NodeId frame) {
    return frame + 1;
}

} // namespace howdah::teach
