// Runs only the steps of LLVM whose results the cache lacks.
#include "compiler/driver/module_compiler.h"

#include <utility>

namespace howdah::driver {

ModuleCompiler::ModuleCompiler(backend::NativeModule& module, CodeCache* cache,
                               Cancellation cancellation, std::vector<Timing>& timings)
    : module(module), cache(cache), cancellation(std::move(cancellation)), timings(timings) {
    if (cache != nullptr) {
        const Stopwatch stopwatch(timings, "cache");
        key = module.key();
    }
}

ModuleCode ModuleCompiler::compile(const std::optional<ListingRequest>& listings) {
    ModuleCode code;
    if (!listings) {
        code.object = fetch("code", &ModuleCompiler::generate);
        return code;
    }
    const bool isUnchanged = !module.optimizes();
    if (listings->llvm) {
        code.llvm = module.readLlvm(*fetch("llvm", &ModuleCompiler::printTranslated));
    }
    if (listings->optimizedLlvm) {
        code.optimizedLlvm =
            isUnchanged && listings->llvm
                ? code.llvm
                : module.readLlvm(*fetch("optimized", &ModuleCompiler::printOptimized));
    }
    if (listings->assembly) {
        code.assembly = module.readAssembly(*fetch("code", &ModuleCompiler::generate));
    }
    return code;
}

CodeCache::Entry ModuleCompiler::fetch(std::string_view stage,
                                       std::string (ModuleCompiler::*make)()) {
    const std::string stageKey = key + "." + std::string(stage);
    if (cache != nullptr) {
        const Stopwatch stopwatch(timings, "cache");
        if (CodeCache::Entry known = cache->find(stageKey)) {
            return known;
        }
    }
    hasMissed = true;
    auto made = std::make_shared<const std::string>((this->*make)());
    if (cache != nullptr && !cancellation.isCancelled()) {
        const Stopwatch stopwatch(timings, "cache");
        cache->store(stageKey, made);
    }
    return made;
}

void ModuleCompiler::optimize() {
    if (!std::exchange(isOptimized, true)) {
        const Stopwatch stopwatch(timings, "llvm-optimize");
        module.optimize();
    }
}

std::string ModuleCompiler::printTranslated() {
    const Stopwatch stopwatch(timings, "llvm-ir");
    return cancellation.isCancelled() ? "" : module.printLlvm();
}

std::string ModuleCompiler::printOptimized() {
    optimize();
    return printTranslated();
}

std::string ModuleCompiler::generate() {
    optimize();
    const Stopwatch stopwatch(timings, "machine-code");
    return cancellation.isCancelled() ? "" : module.generate();
}

} // namespace howdah::driver
