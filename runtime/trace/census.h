// Describes live blocks and gives them their verdicts.
#pragma once

#include "runtime/abi/heap_report.h"
#include "runtime/core/values/handles.h"
#include "runtime/trace/ledger.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace howdah::runtime {

/// The block's own bytes and those of its elements.
uint64_t bytesOfBlock(BlockRecord* record);

/// All but the state, references and edges.
abi::HeapBlock describeBlock(BlockRecord* record);

/// The live blocks at one moment, by index in order of allocation.
class Census {
public:
    Census();

    size_t size() const { return entries.size(); }
    std::optional<size_t> find(const Header* block) const;
    uint64_t serialAt(size_t index) const { return entries[index].record->serial; }
    std::optional<abi::HeapBlock::State> stateAt(size_t index) const {
        return entries[index].state;
    }

    /// For the end, when nothing outside the heap holds a count. A block whose count exceeds the
    /// pointers to it is lost, and so is all that it reaches; the rest hang on cycles.
    void judgeLeaks();

    /// Gives the state to the block and to all that it reaches, where they have none.
    void spread(size_t start, abi::HeapBlock::State state);

    abi::HeapBlock describe(size_t index) const;

private:
    struct Entry {
        BlockRecord* record;
        int64_t references = 0;
        std::optional<abi::HeapBlock::State> state;
    };

    std::vector<Entry> entries;
    std::vector<uint32_t> byAddress;
};

} // namespace howdah::runtime
