// What `place-ownership` needs to know about the owned values of a function before it edits it.
#pragma once

#include "compiler/ir/uses.h"

#include <utility>
#include <vector>

namespace howdah::passes {

class Lifetimes {
public:
    Lifetimes(const ir::Function& function, const ir::ControlFlow& flow);

    bool isOwned(ir::ValueId value) const { return lives_[value.index].isOwned; }
    bool isUsed(ir::ValueId value) const { return lives_[value.index].isUsed; }

    /// The owned values that the block or something after it needs, in sorted order.
    const std::vector<ir::ValueId>& liveInto(ir::BlockId block) const {
        return liveInto_[block.index];
    }
    bool isLiveInto(ir::ValueId value, ir::BlockId block) const;
    /// Notes a block that was put on an edge.
    void addEdgeBlock(ir::BlockId block, const ir::Edge& edge);

    /// Where the value comes from in the source.
    syntax::Span spanOf(ir::ValueId value) const { return lives_[value.index].span; }
    uint32_t lineOf(ir::ValueId value) const { return lives_[value.index].line; }

    /// The instructions are numbered so that each comes after those that lead to it.
    uint32_t timeOf(ir::Position position) const;
    /// Sorts values into the order in which an exception at this time releases them.
    void sortForUnwinding(std::vector<ir::ValueId>& values, uint32_t now,
                          bool hasDestructors) const;

private:
    /// The time of a call, and a place in its arguments.
    using CallSlot = std::pair<uint32_t, uint32_t>;

    struct Life {
        bool isOwned = false;
        bool isUsed = false;
        bool isDestructible = false;
        syntax::Span span{};
        uint32_t line = 0;
        uint32_t birth = 0;
        std::vector<CallSlot> calls; ///< In order.
    };

    void survey(const ir::Function& function, const ir::ControlFlow& flow);

    std::vector<Life> lives_;
    std::vector<uint32_t> blockTimes_;
    std::vector<std::vector<ir::ValueId>> liveInto_;
};

} // namespace howdah::passes
