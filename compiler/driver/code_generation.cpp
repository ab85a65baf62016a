// Shares out the modules among threads, and gathers their results in a fixed order.
#include "compiler/driver/code_generation.h"

#include "compiler/driver/module_compiler.h"
#include "compiler/driver/parallel.h"

#include <algorithm>
#include <deque>

namespace howdah::driver {
namespace {

using backend::Effort;
using backend::NativeModule;
using backend::Unit;

struct UnitWork {
    explicit UnitWork(const Unit& unit) : unit(&unit), modules(1), code(1) {}

    const Unit* unit;
    /// Filled beforehand only for a huge function: what is left of it, and then its loops.
    std::vector<std::unique_ptr<NativeModule>> modules;
    std::vector<ModuleCode> code;
    size_t modulesDone = 0;
    bool isReused = true;
    std::string error;
};

struct Job {
    UnitWork* work;
    size_t module;

    /// Roughly. The longest jobs start first, so that no core is left with one at the end.
    size_t cost() const {
        constexpr size_t optimizationFactor = 10;
        const Unit& unit = *work->unit;
        const bool isOptimized = unit.effort == Effort::Full || module > 0;
        return isOptimized ? unit.instructions * optimizationFactor / work->code.size()
                           : unit.instructions;
    }
};

class Generation {
public:
    Generation(backend::NativeProgram& program, const std::optional<ListingRequest>& listings,
               const Cancellation& cancellation, const BuildAids& aids)
        : program(program), listings(listings), cancellation(cancellation), aids(aids) {
        for (const Unit& unit : program.units()) {
            if (!listsOneFunction() ||
                std::ranges::count(unit.functions, *listings->function) != 0) {
                works.emplace_back(unit);
                result.reuse.functions += unit.functions.size();
            }
        }
    }

    GeneratedCode run() {
        reportProgress();
        divideHugeFunctions();
        std::vector<Job> jobs;
        for (UnitWork& work : works) {
            for (size_t module = 0; module < work.modules.size(); ++module) {
                jobs.push_back({&work, module});
            }
        }
        std::ranges::sort(jobs, std::greater(), &Job::cost);
        runInParallel(jobs.size(), aids.threads, [&](size_t index) { compile(jobs[index]); });
        gather();
        return std::move(result);
    }

private:
    bool listsOneFunction() const { return listings && listings->function; }

    void reportProgress() const {
        if (aids.onProgress) {
            aids.onProgress({Progress::Phase::MachineCode, functionsDone, result.reuse.functions});
        }
    }

    /// Null, with the reason in the unit's work, if there is no code.
    std::unique_ptr<NativeModule> translate(UnitWork& work) {
        std::unique_ptr<NativeModule> module = program.translate(*work.unit);
        work.error = module->error();
        return work.error.empty() ? std::move(module) : nullptr;
    }

    void divideHugeFunctions() {
        std::vector<UnitWork*> huge;
        for (UnitWork& work : works) {
            if (work.unit->effort == Effort::Loops) {
                huge.push_back(&work);
            }
        }
        runInParallel(huge.size(), aids.threads, [&](size_t index) { divide(*huge[index]); });
    }

    void divide(UnitWork& work) {
        std::vector<Timing> timings;
        if (const Stopwatch stopwatch(timings, "llvm-ir"); !cancellation.isCancelled()) {
            work.modules[0] = translate(work);
            if (work.modules[0] && !cancellation.isCancelled()) {
                std::ranges::move(work.modules[0]->takeLoops(), std::back_inserter(work.modules));
                work.error = work.modules[0]->error();
                work.code.resize(work.modules.size());
            }
        }
        const std::lock_guard lock(mutex);
        addTimings(result.timings, timings);
    }

    void compile(Job job) {
        UnitWork& work = *job.work;
        std::vector<Timing> timings;
        std::unique_ptr<NativeModule> module = std::move(work.modules[job.module]);
        if (!module && work.error.empty() && !cancellation.isCancelled()) {
            const Stopwatch stopwatch(timings, "llvm-ir");
            module = translate(work);
        }
        if (!work.error.empty() || cancellation.isCancelled()) {
            return;
        }
        ModuleCompiler compiler(*module, aids.cache.get(), cancellation, timings);
        work.code[job.module] = compiler.compile(listings);

        const std::lock_guard lock(mutex);
        addTimings(result.timings, timings);
        work.isReused = work.isReused && compiler.wasReused();
        if (++work.modulesDone == work.modules.size()) {
            functionsDone += work.unit->functions.size();
            result.reuse.reused += work.isReused ? work.unit->functions.size() : 0;
        }
        reportProgress();
    }

    void gather() {
        for (UnitWork& work : works) {
            if (!work.error.empty()) {
                result.error = work.error;
                return;
            }
            std::ranges::move(work.code, std::back_inserter(result.modules));
        }
        if (!listsOneFunction() && !cancellation.isCancelled()) {
            const std::unique_ptr<NativeModule> data = program.translateData();
            result.modules.push_back(
                ModuleCompiler(*data, nullptr, cancellation, result.timings).compile(listings));
        }
    }

    backend::NativeProgram& program;
    const std::optional<ListingRequest>& listings;
    const Cancellation& cancellation;
    const BuildAids& aids;
    std::deque<UnitWork> works;

    std::mutex mutex; ///< Guards what follows, and the counts in `works`.
    GeneratedCode result{.timings = {{"llvm-ir"}, {"llvm-optimize"}, {"machine-code"}}};
    size_t functionsDone = 0;
};

} // namespace

GeneratedCode generateCode(const Compilation& compilation, const backend::CodeOptions& options,
                           const std::optional<ListingRequest>& listings,
                           const Cancellation& cancellation, const BuildAids& aids) {
    if (!compilation.canGenerateCode()) {
        return {.error =
                    "There is no machine code, because the IR did not get through the passes."};
    }
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    backend::NativeProgram program(*compilation.module, options,
                                   listings ? backend::Purpose::Listing : backend::Purpose::Object,
                                   [&cancellation] { return cancellation.isCancelled(); });
    const Clock::time_point planned = Clock::now();
    GeneratedCode code = Generation(program, listings, cancellation, aids).run();
    scaleTimings(code.timings, Clock::now() - planned);
    code.timings.insert(code.timings.begin(), {"plan", planned - start});
    return code;
}

} // namespace howdah::driver
