// Walks backwards from a use until every path has met the definition.
#include "compiler/ir/live_range.h"

#include <algorithm>

namespace howdah::ir {

void LiveRange::start(Position definition) {
    for (const Stretch& stretch : stretches_) {
        slots_[stretch.block.index] = unused;
    }
    stretches_.clear();
    definition_ = definition;
}

bool LiveRange::extendTo(Position use) {
    bool isDominated = reach(use, use.index);
    while (!pending_.empty()) {
        const BlockId block = pending_.back();
        pending_.pop_back();
        isDominated = isDominated && block != entryBlock;
        for (const Position edge : flow_.predecessors(block)) {
            isDominated = reach(edge, edge.index + 1) && isDominated;
        }
    }
    return isDominated;
}

void LiveRange::cover(const Uses& uses, ValueId value) {
    start(uses.definition(value));
    for (const Use& use : uses.of(value)) {
        extendTo(use.position);
    }
}

bool LiveRange::crossesSuspension(const Function& function) const {
    return std::ranges::any_of(stretches_, [&](const Stretch& stretch) {
        const auto& instructions = function[stretch.block].instructions;
        return stretch.end == std::ssize(instructions) && instructions.back().op == Op::Suspend;
    });
}

// An op that throws has no result, so its own unwind edge lies before its definition.
bool LiveRange::reach(Position position, int32_t end) {
    const bool isHome = position.block == definition_.block;
    if (isHome && position.index <= definition_.index) {
        return false;
    }
    uint32_t& slot = slots_[position.block.index];
    if (slot != unused) {
        stretches_[slot].end = std::max(stretches_[slot].end, end);
        return true;
    }
    slot = static_cast<uint32_t>(stretches_.size());
    stretches_.push_back({position.block, isHome ? definition_.index + 1 : 0, end, !isHome});
    if (!isHome) {
        pending_.push_back(position.block);
    }
    return true;
}

} // namespace howdah::ir
