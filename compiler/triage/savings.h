// How much of a run's counting the optional passes remove.
#pragma once

#include "compiler/triage/findings.h"

namespace howdah::triage {

/// The `retain` and `release` instructions that ran.
uint64_t executedCounting(const ir::Module& module, const Analysis& analysis);

struct Savings {
    uint64_t before = 0; ///< Without the optional passes.
    uint64_t after = 0;

    uint64_t removed() const { return before > after ? before - after : 0; }
    uint64_t percent() const { return before == 0 ? 0 : 100 * removed() / before; }
};

} // namespace howdah::triage
