// The instructions that run between a value's definition and its uses. Dominance, liveness and the
// validity of borrows are all read off this range, at a cost that depends only on its size.
#pragma once

#include "compiler/ir/uses.h"

#include <span>
#include <vector>

namespace howdah::ir {

class LiveRange {
public:
    /// The instructions from `begin` up to `end`, after each of which the value is still needed.
    struct Stretch {
        BlockId block;
        int32_t begin = 0;
        int32_t end = 0;
        bool isLiveIn = false;
    };

    explicit LiveRange(const ControlFlow& flow) : flow_(flow), slots_(flow.blockCount(), unused) {}

    /// Forgets the previous range.
    void start(Position definition);
    /// False if some path reaches the use without passing the definition.
    bool extendTo(Position use);
    /// `start`, then `extendTo` for each use.
    void cover(const Uses& uses, ValueId value);

    /// At most one for each block.
    std::span<const Stretch> stretches() const { return stretches_; }
    bool crossesSuspension(const Function& function) const;

private:
    static constexpr uint32_t unused = UINT32_MAX;

    bool reach(Position position, int32_t end);

    const ControlFlow& flow_;
    Position definition_;
    std::vector<uint32_t> slots_; ///< By block: its index in `stretches_`.
    std::vector<Stretch> stretches_;
    std::vector<BlockId> pending_;
};

} // namespace howdah::ir
