// Runs the passes in order, each inside the same wrapper.
#include "compiler/passes/pipeline.h"

#include "compiler/passes/changes.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <utility>

namespace howdah::passes {

using ir::Failure;
using ir::Function;
using ir::Instruction;
using ir::Module;
using ir::Op;

namespace {

using Clock = std::chrono::steady_clock;

template <void (*pass)(Context&, Function&)>
void onEachFunction(Context& context) {
    for (Function& function : context.module().functions) {
        if (!function.blocks.empty()) {
            pass(context, function);
        }
    }
}

struct Pass {
    PassInfo info;
    void (*run)(Context&);
};

constexpr Pass passTable[] = {
    {{"lower", "Turns the syntax tree into IR, with no retains or releases yet."}, nullptr},
    {{"place-ownership",
      "Adds every retain and release, from the op table and from where each value is last used."},
     onEachFunction<placeOwnership>},
    {{"promote-variables",
      "Marks as private the variables that are never a reference and cannot be reached by name.",
      true},
     promoteVariables},
    {{"infer-types",
      "Works out the types and int ranges of values across the whole program, and drops the checks that cannot fail.",
      true},
     inferTypes},
    {{"peel-loops",
      "Runs a loop's first iteration on its own where that turns an int into a float for good, and infers the types again.",
      true},
     peelLoops},
    {{"specialize",
      "Puts typed ops in place of general ones and of small builtins, and stops counting values that have no count.",
      true},
     onEachFunction<specialize>},
    {{"inline", "Copies small functions that cannot throw into their callers.", true}, inlineCalls},
    {{"promote-scalars", "Turns the private variables that hold only scalars into SSA values.",
      true},
     onEachFunction<promoteScalars>},
    {{"simplify", "Folds constants, removes dead code and joins blocks.", true},
     onEachFunction<simplify>},
    {{"optimize-ownership",
      "Removes the retains and releases of values that something else keeps alive.", true},
     onEachFunction<optimizeOwnership>},
    {{"hoist-invariants", "Moves what is the same in every iteration to before its loop.", true},
     onEachFunction<hoistInvariants>},
    {{"lower-generators",
      "Splits generators at each yield, and moves the values that cross it into variables."},
     onEachFunction<lowerGenerators>},
};

constexpr auto passInfos = [] {
    std::array<PassInfo, std::size(passTable)> infos;
    std::ranges::transform(passTable, infos.begin(), &Pass::info);
    return infos;
}();

class Pipeline {
public:
    Pipeline(Module& module, const PipelineOptions& options) : module_(module), options_(options) {}

    PipelineResult run() {
        const PassInfo* first = findPass(module_.stage);
        if (const std::string problem = findProblem(first); !problem.empty()) {
            result_.failures.push_back({.message = problem, .pass = module_.stage});
            return std::move(result_);
        }
        last_ = options_.stopAfter.empty() ? &passInfos.back() : findPass(options_.stopAfter);
        bool mayContinue = takeInput(*first);
        for (const PassInfo* pass = first + 1; mayContinue && pass <= last_; ++pass) {
            result_.wasCancelled = options_.isCancelled && options_.isCancelled();
            mayContinue = !result_.wasCancelled && runPass(*pass);
        }
        result_.succeeded = mayContinue;
        return std::move(result_);
    }

private:
    std::string findProblem(const PassInfo* first) const {
        if (first == nullptr) {
            return fmt::format("the IR claims to follow `{}`, which is not a pass", module_.stage);
        }
        if (!options_.stopAfter.empty() && findPass(options_.stopAfter) != nullptr &&
            findPass(options_.stopAfter) < first) {
            return fmt::format("the IR is already past `{}`", options_.stopAfter);
        }
        return checkOptions(options_);
    }

    bool takeInput(const PassInfo& pass) {
        Stage stage{.pass = &pass};
        if (module_.isParsed && !verifyStage(stage)) {
            return finish(std::move(stage), nullptr);
        }
        Context context(module_, pass.name, false);
        if (module_.ownershipPlaced && sabotage(context, true)) {
            stage.wasVerified = false;
        }
        return finish(std::move(stage), nullptr);
    }

    bool runPass(const PassInfo& pass) {
        Stage stage{.pass = &pass};
        stage.wasSkipped =
            pass.isOptional && (!options_.optimize || isUnbalanced_ ||
                                std::ranges::count(options_.disabledPasses, pass.name) != 0);
        if (stage.wasSkipped) {
            return finish(std::move(stage), nullptr);
        }
        const Clock::time_point start = Clock::now();
        Context context(module_, pass.name, options_.record);
        passTable[&pass - passInfos.data()].run(context);
        sabotage(context, !std::exchange(module_.ownershipPlaced, true));
        module_.stage = pass.name;
        stage.time = Clock::now() - start;
        return finish(std::move(stage), &context);
    }

    bool sabotage(Context& context, bool injectsFaults) {
        bool didSabotage = injectsFaults && !options_.faults.empty();
        if (didSabotage) {
            for (const std::string& fault : options_.faults) {
                injectFault(context, fault);
            }
        }
        didSabotage = switchOff(context, options_.switchedOff) || didSabotage;
        isSabotaged_ = isSabotaged_ || didSabotage;
        isUnbalanced_ = isUnbalanced_ || didSabotage;
        return didSabotage;
    }

    bool allows(const Failure& failure) const {
        return failure.isOwnership() &&
               (isSabotaged_ || options_.verification == Verification::None);
    }

    bool needsVerifying(const Stage& stage) const {
        if (stage.wasVerified) {
            return false;
        }
        if (stage.wasSkipped) {
            return stage.pass == last_;
        }
        return options_.verification == Verification::Each || stage.pass == last_ ||
               (isSabotaged_ && result_.failures.empty());
    }

    /// False if a failure stops the pipeline.
    bool verifyStage(Stage& stage) {
        const Clock::time_point start = Clock::now();
        // A fresh copy lies in memory in the order in which it is read.
        stage.failures = verify(stage.module && !stage.wasSkipped ? *stage.module : module_);
        stage.wasVerified = true;
        result_.verificationTime += Clock::now() - start;
        isUnbalanced_ = isUnbalanced_ || !stage.failures.empty();
        return isAllowed(stage);
    }

    bool isAllowed(const Stage& stage) const {
        return std::ranges::all_of(stage.failures,
                                   [this](const Failure& failure) { return allows(failure); });
    }

    bool finish(Stage stage, const Context* context) {
        if (options_.record) {
            record(stage, context);
        }
        const bool mayContinue = needsVerifying(stage) ? verifyStage(stage) : isAllowed(stage);
        if (result_.failures.empty() || !mayContinue) {
            result_.failures = stage.failures;
        }
        result_.stages.push_back(std::move(stage));
        return mayContinue;
    }

    void record(Stage& stage, const Context* context) const {
        const Stage* previous = result_.stages.empty() ? nullptr : &result_.stages.back();
        stage.module =
            stage.wasSkipped ? previous->module : std::make_shared<const Module>(module_);
        if (context != nullptr) {
            stage.changes = findChanges(*previous->module, *context);
        }
        for (const Function& function : stage.module->functions) {
            const Counts counts = stage.functionCounts.emplace_back(countInstructions(function));
            stage.counts.instructions += counts.instructions;
            stage.counts.retains += counts.retains;
            stage.counts.releases += counts.releases;
        }
    }

    Module& module_;
    const PipelineOptions& options_;
    PipelineResult result_;
    const PassInfo* last_ = nullptr;
    bool isSabotaged_ = false;
    /// The optional passes rely on the ownership rules, so they cannot run.
    bool isUnbalanced_ = false;
};

template <typename Info>
std::string listNames(std::span<const Info> infos) {
    std::string names;
    for (const Info& info : infos) {
        names += names.empty() ? "" : ", ";
        names += info.name;
    }
    return names;
}

std::string reportUnknownPass(std::string_view name) {
    return fmt::format("there is no pass `{}`; the passes are {}", name, listNames(allPasses()));
}

} // namespace

std::span<const PassInfo> allPasses() {
    return passInfos;
}

const PassInfo* findPass(std::string_view name) {
    const auto* const found = std::ranges::find(passInfos, name, &PassInfo::name);
    return found == passInfos.end() ? nullptr : found;
}

Counts countInstructions(const Function& function) {
    Counts counts;
    forEachInstruction(function, [&](const Instruction& instruction) {
        ++counts.instructions;
        counts.retains += instruction.op == Op::Retain ? 1 : 0;
        counts.releases += instruction.op == Op::Release ? 1 : 0;
    });
    return counts;
}

bool Stage::changed(uint32_t function) const {
    return std::ranges::binary_search(changes, function, {}, &Change::function);
}

std::string checkOptions(const PipelineOptions& options) {
    if (!options.stopAfter.empty() && findPass(options.stopAfter) == nullptr) {
        return reportUnknownPass(options.stopAfter);
    }
    for (const std::string& name : options.disabledPasses) {
        const PassInfo* pass = findPass(name);
        if (pass == nullptr) {
            return reportUnknownPass(name);
        }
        if (!pass->isOptional) {
            return fmt::format("the pass `{}` cannot be disabled: every program needs it", name);
        }
    }
    for (const std::string& name : options.faults) {
        if (findFault(name) == nullptr) {
            return fmt::format("there is no fault `{}`; the faults are {}", name,
                               listNames(allFaults()));
        }
    }
    return {};
}

PipelineResult runPipeline(Module& module, const PipelineOptions& options) {
    return Pipeline(module, options).run();
}

} // namespace howdah::passes
