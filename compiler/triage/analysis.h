// Joins a run's trace and heap report with the IR that ran.
#pragma once

#include "compiler/driver/cancellation.h"
#include "compiler/triage/findings.h"
#include "runtime/abi/heap_report.h"

namespace howdah::triage {

/// It reads the trace once and keeps only what live blocks need, so its time is linear in the
/// events and its memory in the live blocks. Blame needs no PHP source, so it works for edited IR
/// too.
Analysis analyze(const std::string& tracePath, const abi::HeapReport& report,
                 const ir::Module& module, const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
