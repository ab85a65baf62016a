// Follows a running program until it ends, is stopped or passes a limit.
#include "compiler/driver/run.h"

#include "compiler/driver/child_process.h"
#include "compiler/driver/scratch_folder.h"
#include "runtime/abi/heap_report.h"

#include <cerrno>
#include <cstring>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace howdah::driver {
namespace {

using Ending = RunResult::Ending;

/// Waits a moment for output and passes it on. Gives the number of bytes.
uint64_t forwardOutput(ChildProcess& child, const RunOptions& options) {
    constexpr int waitMilliseconds = 5;
    const bool hasEnded = !child.outputs[0] && !child.outputs[1];
    std::array<pollfd, 2> watched{
        {{child.outputs[0].get(), POLLIN, 0}, {child.outputs[1].get(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), hasEnded ? 1 : waitMilliseconds);

    uint64_t total = 0;
    std::array<char, 65536> buffer; // NOLINT: only what `read` fills is used.
    for (size_t stream = 0; stream < watched.size(); ++stream) {
        if (watched[stream].revents == 0) {
            continue;
        }
        const ssize_t count =
            TEMP_FAILURE_RETRY(read(watched[stream].fd, buffer.data(), buffer.size()));
        if (count <= 0) {
            child.outputs[stream].reset();
            continue;
        }
        total += count;
        if (options.onOutput) {
            options.onOutput(static_cast<Stream>(stream),
                             {buffer.data(), static_cast<size_t>(count)});
        }
    }
    return total;
}

RunResult follow(ChildProcess& child, const RunOptions& options, const Cancellation& cancellation) {
    const auto deadline = std::chrono::steady_clock::now() + options.timeLimit;
    uint64_t written = 0;
    while (!cancellation.isCancelled()) {
        written += forwardOutput(child, options);
        if (options.outputLimit != 0 && written > options.outputLimit) {
            return {.ending = Ending::OutputLimit};
        }
        const bool isSilent = !child.outputs[0] && !child.outputs[1];
        if (const std::optional<int> status = isSilent ? child.poll() : std::nullopt) {
            if (WIFSIGNALED(*status)) {
                return {.ending = Ending::Signalled, .status = WTERMSIG(*status)};
            }
            return {.ending = Ending::Exited, .status = WEXITSTATUS(*status)};
        }
        if (options.timeLimit.count() != 0 && std::chrono::steady_clock::now() > deadline) {
            return {.ending = Ending::TimeLimit};
        }
    }
    return {.ending = Ending::Stopped};
}

} // namespace

std::string RunResult::sentence() const {
    switch (ending) {
    case Ending::Exited:
        return fmt::format("Exited with status {}.", status);
    case Ending::Signalled:
        return fmt::format("Ended by signal {} ({}).", status, strsignal(status));
    case Ending::Stopped:
        return "Stopped.";
    case Ending::TimeLimit:
        return "Stopped at the time limit.";
    case Ending::OutputLimit:
        return "Stopped at the output limit.";
    default:
        return error;
    }
}

RunResult runExecutable(const std::string& path, const RunOptions& options,
                        const Cancellation& cancellation) {
    const auto start = std::chrono::steady_clock::now();
    ChildProcess child(path, options);
    if (!child.error().empty()) {
        return {.error = child.error()};
    }
    if (options.onStart) {
        options.onStart();
    }
    RunResult result = follow(child, options, cancellation);
    result.time = std::chrono::steady_clock::now() - start;
    return result;
}

RunResult buildAndRun(const Compilation& compilation, const backend::CodeOptions& code,
                      const RunOptions& options, const Cancellation& cancellation) {
    const ScratchFolder scratch;
    if (!scratch.error().empty()) {
        return {.error = scratch.error()};
    }
    const std::string program = scratch.pathOf("program");
    const BuildResult build =
        buildExecutable(compilation, code, program, Linkage::Quick, cancellation, options.build);
    if (!build.succeeded()) {
        return {.ending = build.wasCancelled ? Ending::Stopped : Ending::NotStarted,
                .error = build.error};
    }

    const std::string reportPath = scratch.pathOf("heap-report");
    RunOptions reporting = options;
    reporting.environment.push_back(std::string(abi::heapReportVariable) + "=" + reportPath);
    if (options.memoryLimit != 0) {
        reporting.environment.push_back(
            fmt::format("{}={}", abi::memoryLimitVariable, options.memoryLimit));
    }
    if (options.isConfined) {
        reporting.writableFolders.push_back(scratch.path());
        reporting.environment.push_back("TMPDIR=" + scratch.path());
        reporting.workingFolder =
            options.workingFolder.empty() ? scratch.path() : options.workingFolder;
    }
    RunResult result = runExecutable(program, reporting, cancellation);
    result.buildTimings = build.timings;

    constexpr size_t maximumReportBytes = size_t{1} << 30;
    std::string report;
    if ((code.heapDebug || code.trace) &&
        readFile(reportPath, maximumReportBytes, report).empty()) {
        abi::HeapReport parsed = abi::parseHeapReport(report).report;
        result.heap = summarizeHeapReport(parsed, *compilation.module);
        if (code.trace) {
            result.report = std::make_shared<const abi::HeapReport>(std::move(parsed));
        }
    }
    return result;
}

} // namespace howdah::driver
