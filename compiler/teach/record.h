// Runs a program and records it step by step.
#pragma once

#include "compiler/teach/timeline.h"
#include "compiler/triage/investigation.h"

namespace howdah::teach {

struct RecordedRun {
    std::shared_ptr<Timeline> timeline; ///< Null if nothing ran; then `error` says why.
    std::string error;
    triage::Investigation investigation;
};

/// The optional passes are left out, so that every variable is in memory and every count is made.
/// Faults and switched-off ops apply.
RecordedRun recordRun(driver::Source source, driver::CompileOptions options, driver::RunOptions run,
                      triage::Limits limits, const driver::Cancellation& cancellation = {});

} // namespace howdah::teach
