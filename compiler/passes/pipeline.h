// The list of passes, and the one wrapper that runs, times, verifies and records them.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/ir/verifier.h"

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::passes {

struct PassInfo {
    std::string_view name;
    std::string_view summary; ///< One sentence.
    bool isOptional = false;
};

/// In order. The first is `lower`, whose output the pipeline starts from.
std::span<const PassInfo> allPasses();
const PassInfo* findPass(std::string_view name);

struct FaultInfo {
    std::string_view name;
    std::string_view summary;
};

/// The compiler bugs that `--fault` imitates.
std::span<const FaultInfo> allFaults();
const FaultInfo* findFault(std::string_view name);

enum class Verification : uint8_t {
    Each, ///< The input, and the output of every pass.
    Last, ///< The final IR. If it fails, the first bad pass is not known.
    None, ///< Ownership failures stop nothing. Ill-formed IR is still refused.
};

struct PipelineOptions {
    bool optimize = true; ///< False for `--no-ir-opt`.
    std::vector<std::string> disabledPasses;
    Verification verification = Verification::Last;
    /// The last pass to run, or empty for all. The first is the one after `Module::stage`.
    std::string stopAfter;
    /// Keep a snapshot and the changes of each stage.
    bool record = false;

    /// Applied by `place-ownership`. With a fault or a switched-off op, the optional passes are
    /// skipped from there on, and ownership failures are reported but stop nothing.
    std::vector<std::string> faults;
    /// Retains and releases to drop, each as soon as a pass has made it.
    std::vector<ir::InstructionId> switchedOff;

    /// Asked between passes.
    std::function<bool()> isCancelled;
};

struct Counts {
    uint32_t instructions = 0;
    uint32_t retains = 0;
    uint32_t releases = 0;
};

Counts countInstructions(const ir::Function& function);

struct Change {
    enum class Kind : uint8_t { Added, Rewritten, Removed };

    Kind kind = Kind::Rewritten;
    uint32_t function = 0;
    ir::InstructionId instruction = 0;
    ir::Text why; ///< For a removed retain or release, why that was safe.
};

/// One pass as it ran. Nothing in it changes afterwards, so any thread may read it.
struct Stage {
    const PassInfo* pass = nullptr;
    bool wasSkipped = false; ///< Then the module is the previous stage's.
    std::chrono::nanoseconds time{};
    bool wasVerified = false;
    std::vector<ir::Failure> failures;

    // With `record` only.
    std::shared_ptr<const ir::Module> module;
    Counts counts;
    std::vector<Counts> functionCounts; ///< By function index.
    std::vector<Change> changes;        ///< Ordered by function. Empty for the first stage.

    bool changed(uint32_t function) const;
};

struct PipelineResult {
    /// The input first, then each later pass that was reached, skipped ones included.
    std::vector<Stage> stages;
    /// Those of the first stage that failed.
    std::vector<ir::Failure> failures;
    std::chrono::nanoseconds verificationTime{};
    bool wasCancelled = false;
    /// The passes asked for have run, and any failures are ones that the options allow. Only then,
    /// and with no `stopAfter`, may the module go to the back end.
    bool succeeded = false;
};

/// Says what is wrong with the names in the options, or gives an empty string.
std::string checkOptions(const PipelineOptions& options);

/// Runs the passes after `module.stage`, in place. Parsed IR is always verified first.
PipelineResult runPipeline(ir::Module& module, const PipelineOptions& options);

} // namespace howdah::passes
