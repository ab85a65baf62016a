// Runs a compiled program as a child process and streams its output.
#pragma once

#include "compiler/driver/build.h"
#include "compiler/driver/heap_summary.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::driver {

enum class Stream : uint8_t { Output, Error };

struct RunOptions {
    std::vector<std::string> arguments;   ///< From `$argv[1]` on.
    std::string input;                    ///< All of standard input.
    std::string workingFolder;            ///< Empty for this process's.
    std::vector<std::string> environment; ///< `NAME=value`, added to this process's.
    /// Zero for no limit. A program that passes one is stopped.
    std::chrono::milliseconds timeLimit{};
    uint64_t outputLimit = 0; ///< Bytes, on both streams together.
    uint64_t memoryLimit = 0; ///< Bytes of PHP values; zero for the runtime's default.
    /// Keeps the program from the network, and from writing outside `writableFolders`. With
    /// `buildAndRun` it gets a scratch folder too, and starts there unless told otherwise.
    bool isConfined = false;
    std::vector<std::string> writableFolders;

    BuildAids build; ///< For `buildAndRun`.

    /// Called on the thread that runs the program, once it has started.
    std::function<void()> onStart;
    /// Called on the thread that runs the program, with bytes that may end inside a character.
    std::function<void(Stream, std::string_view)> onOutput;
};

struct RunResult {
    enum class Ending : uint8_t { Exited, Signalled, Stopped, TimeLimit, OutputLimit, NotStarted };

    Ending ending = Ending::NotStarted;
    int status = 0;    ///< The exit status, or the signal's number.
    std::string error; ///< For NotStarted: why, as a sentence.
    std::chrono::nanoseconds time{};
    /// From `buildAndRun` with heap debugging, if the program got as far as its report.
    std::optional<HeapSummary> heap;
    std::shared_ptr<const abi::HeapReport> report; ///< From `buildAndRun` with tracing.
    std::vector<Timing> buildTimings;              ///< From `buildAndRun`.

    /// "Exited with status 0.", "Stopped." and so on.
    std::string sentence() const;
};

/// Blocks until the program ends. Cancelling kills it within a few milliseconds, and it does not
/// outlive this process.
RunResult runExecutable(const std::string& path, const RunOptions& options,
                        const Cancellation& cancellation = {});

/// Builds in a scratch folder, runs, and reads the heap report.
RunResult buildAndRun(const Compilation& compilation, const backend::CodeOptions& code,
                      const RunOptions& options, const Cancellation& cancellation = {});

} // namespace howdah::driver
