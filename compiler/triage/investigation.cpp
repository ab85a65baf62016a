// One traced run from the build to the findings.
#include "compiler/triage/investigation.h"

#include "compiler/driver/scratch_folder.h"
#include "compiler/triage/analysis.h"
#include "runtime/abi/trace_format.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

void Limits::applyTo(driver::RunOptions& options) const {
    options.timeLimit = time;
    options.outputLimit = outputBytes;
    constexpr uint64_t leastMemory = 2 << 20; // The runtime refuses less, as PHP does.
    options.memoryLimit = memoryBytes == 0 ? 0 : std::max(memoryBytes, leastMemory);
    if (memoryBytes == 0) {
        options.environment.push_back(fmt::format("{}=-1", abi::memoryLimitVariable));
    }
    options.isConfined = isConfined;
}

Investigation investigate(const driver::Compilation& compilation, backend::CodeOptions code,
                          driver::RunOptions options, const Limits& limits,
                          const driver::Cancellation& cancellation) {
    Investigation result{.scratch = std::make_shared<driver::ScratchFolder>()};
    if (!result.scratch->error().empty()) {
        result.run.error = result.scratch->error();
        return result;
    }
    result.tracePath = result.scratch->pathOf("trace");
    code.trace = true;
    limits.applyTo(options);
    options.writableFolders.push_back(result.scratch->path());
    options.environment.push_back(fmt::format("{}={}", abi::traceVariable, result.tracePath));
    if (limits.traceBytes != 0) {
        options.environment.push_back(
            fmt::format("{}={}", abi::traceLimitVariable, limits.traceBytes));
    }
    result.run = driver::buildAndRun(compilation, code, options, cancellation);
    if (result.run.ending != driver::RunResult::Ending::NotStarted) {
        const std::shared_ptr<const abi::HeapReport> report = std::move(result.run.report);
        const abi::HeapReport none;
        result.analysis = analyze(result.tracePath, report ? *report : none, *compilation.module);
    }
    return result;
}

} // namespace howdah::triage
