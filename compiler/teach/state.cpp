// Applies changes to the nodes.
#include "compiler/teach/state.h"

namespace howdah::teach {

void State::apply(Change& change) {
    if (change.node >= headers.size()) {
        headers.resize(change.node + 1);
        contents.resize(change.node + 1);
    }
    if (change.index == Change::ofHeader) {
        std::swap(headers[change.node], change.header);
        return;
    }
    std::vector<Cell>& cells = contents[change.node];
    if (change.index >= cells.size()) {
        cells.resize(change.index + 1);
    }
    std::swap(cells[change.index], change.cell);
}

std::span<const Cell> State::cells(NodeId node) const {
    if (node >= headers.size()) {
        return {};
    }
    return std::span(contents[node])
        .first(std::min<size_t>(headers[node].size, contents[node].size()));
}

std::vector<NodeId> State::frames() const {
    std::vector<NodeId> found;
    for (const Cell& cell : cells(abi::stackNode)) {
        found.push_back(cell.value.node());
    }
    return found;
}

NodeId State::runningFrame() const {
    const std::span<const Cell> stack = cells(abi::stackNode);
    for (auto cell = stack.rbegin(); cell != stack.rend(); ++cell) {
        if (header(cell->value.node()).kind == abi::NodeKind::Frame) {
            return cell->value.node();
        }
    }
    return 0;
}

} // namespace howdah::teach
