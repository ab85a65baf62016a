// Shrinks a program while it keeps leaking in the same way.
#pragma once

#include "compiler/triage/investigation.h"
#include "compiler/triage/reduce.h"

#include <cstddef>
#include <functional>

namespace howdah::triage {

struct FindingReduction {
    backend::CodeOptions code;
    driver::RunOptions run;
    Limits limits;
    /// An index into the findings of the program as it is. A misuse, if any, is kept instead.
    size_t finding = 0;
    std::function<void(const ReduceProgress&)> onProgress;
};

/// Reduces the main file, building each candidate with the compilation's options. A candidate is
/// kept if it exits as the program does, with a finding of the same verdict that blames the same
/// line.
Reduction reduceFinding(const driver::Compilation& compilation, const FindingReduction& request,
                        const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
