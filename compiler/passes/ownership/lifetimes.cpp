// Liveness of owned values, and the order in which PHP frees temporaries for an exception.
#include "compiler/passes/ownership/lifetimes.h"

#include "compiler/ir/live_range.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace howdah::passes {

using namespace ir;

namespace {

// PHP frees the oldest temporary first, so chains for a growing set of them share nothing. Beyond
// these sizes the newest goes first, which keeps the IR linear.
constexpr size_t mostOrderedWithDestructors = 64;
constexpr size_t mostOrderedWithout = 8;

constexpr uint32_t holderSlot = UINT32_MAX;

/// The index of the operand that holds the callee, which the arguments follow.
std::optional<int32_t> holderOperandOf(Op op) {
    switch (op) {
    case Op::Call:
    case Op::CallArray:
        return 1;
    case Op::CallDirect:
        return 0;
    case Op::CallBuiltin:
        return -1;
    default:
        return std::nullopt;
    }
}

} // namespace

Lifetimes::Lifetimes(const Function& function, const ControlFlow& flow)
    : lives_(function.values.size()), blockTimes_(function.blocks.size()),
      liveInto_(function.blocks.size()) {
    survey(function, flow);
    const Uses uses(function, flow);
    LiveRange range(flow);
    for (ValueId value{0}; value.index < function.values.size(); ++value.index) {
        Life& life = lives_[value.index];
        life.isOwned = uses.isOwned(value);
        life.isUsed = !uses.of(value).empty();
        life.isDestructible = function.typeOf(value).mayBe(types::destructible);
        if (!life.isOwned) {
            continue;
        }
        range.cover(uses, value);
        for (const LiveRange::Stretch& stretch : range.stretches()) {
            if (stretch.isLiveIn) {
                liveInto_[stretch.block.index].push_back(value);
            }
        }
    }
}

void Lifetimes::survey(const Function& function, const ControlFlow& flow) {
    uint32_t clock = 0;
    uint32_t births = 0;
    const auto define = [&](ValueId value, const Instruction& near) {
        Life& life = lives_[value.index];
        life.birth = ++births;
        life.span = near.span;
        life.line = near.line;
    };
    for (const BlockId block : flow.order()) {
        blockTimes_[block.index] = ++clock;
        for (const ValueId parameter : function[block].parameters) {
            define(parameter, instructionAt(function, flow.predecessors(block).front()));
        }
        for (const Instruction& instruction : function[block].instructions) {
            ++clock;
            if (instruction.result) {
                define(instruction.result, instruction);
            }
            const std::optional<int32_t> holder = holderOperandOf(instruction.op);
            for (int32_t index = 0; holder && index < std::ssize(instruction.operands); ++index) {
                lives_[instruction.operands[index].index].calls.emplace_back(
                    clock, index == *holder ? holderSlot : index);
            }
        }
    }
}

uint32_t Lifetimes::timeOf(Position position) const {
    return blockTimes_[position.block.index] + 1 + position.index;
}

bool Lifetimes::isLiveInto(ValueId value, BlockId block) const {
    return std::ranges::binary_search(liveInto(block), value);
}

void Lifetimes::addEdgeBlock(BlockId block, const Edge& edge) {
    std::vector<ValueId> live = liveInto(edge.block);
    for (const ValueId argument : edge.arguments) {
        if (isOwned(argument)) {
            live.push_back(argument);
        }
    }
    std::ranges::sort(live);
    blockTimes_.push_back(blockTimes_[edge.block.index]);
    liveInto_.resize(block.index + 1);
    liveInto_[block.index] = std::move(live);
}

void Lifetimes::sortForUnwinding(std::vector<ValueId>& values, uint32_t now,
                                 bool hasDestructors) const {
    std::ranges::sort(values, std::greater(), [this](ValueId value) {
        return std::pair(!lives_[value.index].isDestructible, lives_[value.index].birth);
    });
    const auto isDestructible = [this](ValueId value) {
        return lives_[value.index].isDestructible;
    };
    const std::span observable(std::ranges::find_if(values, isDestructible), values.end());
    if (observable.size() <= (hasDestructors ? mostOrderedWithDestructors : mostOrderedWithout)) {
        std::ranges::sort(observable, {}, [&](ValueId value) {
            const Life& life = lives_[value.index];
            const auto pending = std::ranges::upper_bound(life.calls, now, {}, &CallSlot::first);
            return std::pair(pending == life.calls.end() ? CallSlot(UINT32_MAX, 0) : *pending,
                             life.birth);
        });
    }
}

} // namespace howdah::passes
