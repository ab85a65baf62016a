// The life of one block, read from the trace on demand.
#pragma once

#include "compiler/driver/cancellation.h"
#include "compiler/triage/findings.h"

#include <optional>

namespace howdah::triage {

struct HistoryEntry {
    enum class Kind : uint8_t { Allocate, Retain, Release, Move, Split, Destruct, Free };

    Kind kind = Kind::Allocate;
    uint64_t event = 0; ///< Its position in the trace.
    Site site;
    int64_t count = 0;  ///< Afterwards.
    std::string holder; ///< Who has the count now, or had it: `$row`, `->next`, "a temporary".
    /// For a count that was given back, the other end of the pair: both may be folded away.
    std::optional<size_t> partner;
    /// A count that an instruction produced and that nothing consumed.
    bool isUnmatched = false;
};

struct History {
    std::vector<HistoryEntry> entries;
    uint64_t leftOut = 0; ///< Later events, past the most that a history keeps.
};

std::string_view nameOf(HistoryEntry::Kind kind);

History historyOf(uint64_t serial, const std::string& tracePath, const ir::Module& module,
                  const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
