// Gets the object file or the listings of one module, from the cache or else from LLVM.
#pragma once

#include "compiler/driver/code_generation.h"

namespace howdah::driver {

class ModuleCompiler {
public:
    /// The cache may be null.
    ModuleCompiler(backend::NativeModule& module, CodeCache* cache, Cancellation cancellation,
                   std::vector<Timing>& timings);

    ModuleCode compile(const std::optional<ListingRequest>& listings);
    bool wasReused() const { return !hasMissed; }

private:
    /// The stages must be asked for in order.
    CodeCache::Entry fetch(std::string_view stage, std::string (ModuleCompiler::*make)());
    void optimize();
    std::string printTranslated();
    std::string printOptimized();
    std::string generate();

    backend::NativeModule& module;
    CodeCache* cache;
    Cancellation cancellation;
    std::vector<Timing>& timings;
    std::string key;
    bool isOptimized = false;
    bool hasMissed = false;
};

} // namespace howdah::driver
