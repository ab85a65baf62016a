// Builds a program with tracing, runs it under limits, and analyzes what it recorded.
#pragma once

#include "compiler/driver/run.h"
#include "compiler/triage/findings.h"

#include <memory>

namespace howdah::driver {
class ScratchFolder;
} // namespace howdah::driver

namespace howdah::triage {

/// What a stranger's program may use. Zero lifts a limit.
struct Limits {
    std::chrono::milliseconds time = std::chrono::seconds(30);
    uint64_t memoryBytes = uint64_t{512} << 20;
    uint64_t outputBytes = uint64_t{16} << 20;
    uint64_t traceBytes = uint64_t{1} << 30;
    /// The kernel keeps it from the network, and from writing outside its scratch folder.
    bool isConfined = true;

    /// Sets the limits of a run, apart from the trace's.
    void applyTo(driver::RunOptions& options) const;
};

struct Investigation {
    driver::RunResult run;
    Analysis analysis;
    /// For `historyOf`. The file lasts as long as a copy of `scratch` does.
    std::string tracePath;
    std::shared_ptr<const driver::ScratchFolder> scratch;
};

/// Cancelling stops the program; what it had recorded is still analyzed.
Investigation investigate(const driver::Compilation& compilation, backend::CodeOptions code,
                          driver::RunOptions options, const Limits& limits,
                          const driver::Cancellation& cancellation = {});

} // namespace howdah::triage
