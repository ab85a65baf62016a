// One pass over a trace that keeps, for each block still alive, what the verdicts need to know.
#pragma once

#include "compiler/triage/instruction_index.h"
#include "runtime/abi/heap_report.h"
#include "runtime/abi/trace_format.h"

#include <array>
#include <unordered_map>
#include <vector>

namespace howdah::triage {

/// An instruction and when it ran. Time is counted in allocations.
struct Moment {
    ir::InstructionId instruction = 0;
    uint32_t time = 0;
};

struct BlockFacts {
    /// Results of an instruction that own a count and have not been consumed.
    struct Claim {
        ir::InstructionId instruction = 0;
        uint32_t count = 0;
    };
    struct Store {
        Moment when;
        uint32_t holder = 0; ///< A serial, or 0 if the trace does not show it.
    };

    uint32_t serial = 0;
    uint32_t size = 0;      ///< The most elements that a write has found in it.
    uint32_t firstSize = 0; ///< The elements that the first write found.
    uint32_t growthSteps = 0;
    Moment lastGrowth;
    Moment lastWrite;
    Moment lastBuiltinRetain;
    std::array<Store, 3> stores; ///< The latest first, each by another instruction.
    std::vector<Claim> claims;
};

class Replay {
public:
    explicit Replay(const InstructionIndex& index) : index(index) {}

    void apply(const abi::TraceEvent& event);
    /// Makes the blocks that are still alive known to `factsOf`.
    void finish();

    /// For a block that was alive when the script ended; empty facts if the trace stopped before
    /// it.
    const BlockFacts& factsOf(uint64_t serial) const;
    /// The instruction that most likely put `target` into `holder`.
    Moment storeOf(const abi::HeapBlock& holder, const abi::HeapBlock& target) const;
    uint64_t executionsOf(ir::InstructionId instruction) const;

    const InstructionIndex& index;
    std::unordered_map<ir::InstructionId, uint64_t> executions;
    std::vector<UsageSample> usage;
    uint64_t events = 0;
    uint32_t now = 0;
    uint32_t scriptEnd = 0; ///< 0 until then.
    bool isWhole = false;

private:
    void applyToBlock(const abi::TraceEvent& event, BlockFacts& block);
    void consume(const abi::TraceEvent& event, BlockFacts& block);
    void noteStore(const abi::TraceEvent& event, BlockFacts& block) const;

    std::unordered_map<uint64_t, BlockFacts> live;  ///< By address.
    std::unordered_map<uint64_t, BlockFacts> ended; ///< By serial.
    BlockFacts::Store writing;                      ///< From the latest Write.
    BlockFacts split;                               ///< From the latest Split.
    bool hasScriptEnded = false;
};

} // namespace howdah::triage
