// The `peel-loops` pass: runs a loop's first iteration before the loop, where that settles a type.
//
// After `$sum = 0`, the loop `$sum += 0.5` sees an int once and floats ever after. With the first
// iteration peeled off, a second round of type inference finds only floats in the loop.
#include "compiler/ir/live_range.h"
#include "compiler/ir/loops.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

constexpr size_t largestPeeled = 200;

/// The loop reads a variable as an int or a float, but stores only floats in it.
bool settlesAType(const Function& function, const Loop& loop) {
    std::map<VariableId, std::pair<Type, Type>> readAndStored;
    for (const BlockId block : loop.blocks) {
        for (const Instruction& instruction : function[block].instructions) {
            if (instruction.op == Op::Peek) {
                Type& read = readAndStored[instruction.variable].first;
                read = read | function.typeOf(instruction.result);
            } else if (instruction.op == Op::Bind) {
                Type& stored = readAndStored[instruction.variable].second;
                stored = stored | function.typeOf(instruction.operands[0]);
            }
        }
    }
    return std::ranges::any_of(readAndStored, [](const auto& entry) {
        return entry.second == std::pair(types::number, types::real);
    });
}

class Peeler {
public:
    Peeler(Context& context, Function& function)
        : context_(context), function_(function), flow_(function), uses_(function, flow_),
          range_(flow_) {}

    bool run() {
        std::vector<std::pair<Loop, std::vector<BlockId>>> chosen;
        for (const Loop& loop : findLoops(function_, flow_)) {
            const auto isHeader = [this](BlockId block) {
                return flow_.isLoopHeader(block);
            };
            if (std::ranges::count_if(loop.blocks, isHeader) == 1 &&
                settlesAType(function_, loop)) {
                chosen.emplace_back(loop, findRegion(loop));
            }
        }
        // A region that holds the way into another loop would give that loop a second way in.
        std::set<BlockId> touched;
        bool didPeel = false;
        for (const auto& [loop, region] : chosen) {
            const auto isTouched = [&](BlockId block) {
                return touched.contains(block);
            };
            if (!region.empty() && !isTouched(loop.entry) &&
                std::ranges::none_of(region, isTouched)) {
                peel(loop, region);
                touched.insert(region.begin(), region.end());
                touched.insert(loop.entry);
                didPeel = true;
            }
        }
        return didPeel;
    }

private:
    /// The loop's blocks, and those that need a value defined in them, such as their cleanup. It is
    /// empty if that is too much to copy.
    std::vector<BlockId> findRegion(const Loop& loop) {
        std::vector<BlockId> region = loop.blocks;
        size_t size = 0;
        for (size_t next = 0; next < region.size(); ++next) {
            const Block& block = function_[region[next]];
            size += block.instructions.size();
            if (size > largestPeeled) {
                return {};
            }
            forEachDefinedValue(block, [&](ValueId value) {
                range_.cover(uses_, value);
                for (const LiveRange::Stretch& stretch : range_.stretches()) {
                    if (region.size() <= largestPeeled &&
                        std::ranges::count(region, stretch.block) == 0) {
                        region.push_back(stretch.block);
                    }
                }
            });
        }
        return region;
    }

    void peel(const Loop& loop, const std::vector<BlockId>& region) {
        std::map<BlockId, BlockId> blocks;
        std::map<ValueId, ValueId> values;
        for (const BlockId block : region) {
            blocks[block] = addBlockLike(function_, block, function_[block].label.str() + ".first");
            forEachDefinedValue(function_[block], [&](ValueId value) {
                values[value] = function_.addValue(function_.typeOf(value));
            });
        }
        const Renaming renaming{
            [&](ValueId value) { return values.contains(value) ? values[value] : value; },
            [&](BlockId block) {
                return block != loop.header && blocks.contains(block) ? blocks[block] : block;
            }};
        for (const auto& [original, copy] : blocks) {
            copyBlock(context_, function_[original], function_[copy], renaming,
                      "the loop's first iteration runs on its own");
        }
        function_[loop.entry].instructions.back().targets[0].block = blocks[loop.header];
    }

    Context& context_;
    Function& function_;
    const ControlFlow flow_;
    const Uses uses_;
    LiveRange range_;
};

} // namespace

void peelLoops(Context& context) {
    bool didPeel = false;
    for (Function& function : context.module().functions) {
        didPeel = Peeler(context, function).run() || didPeel;
    }
    if (didPeel) {
        inferTypes(context);
    }
}

} // namespace howdah::passes
