// Takes each module of a program through the back end, on all cores and by way of the cache.
#pragma once

#include "compiler/backend/native_program.h"
#include "compiler/driver/build.h"

namespace howdah::driver {

/// What comes of one module. Only what was asked for is filled.
struct ModuleCode {
    CodeCache::Entry object;
    backend::Listing llvm;
    backend::Listing optimizedLlvm;
    backend::Listing assembly;
};

struct GeneratedCode {
    /// In the same order however many threads there were. Incomplete after an error or
    /// cancellation.
    std::vector<ModuleCode> modules;
    std::vector<Timing> timings;
    Reuse reuse;
    std::string error;
};

/// Gives object files if there is no request for listings. The caller needs a large stack.
GeneratedCode generateCode(const Compilation& compilation, const backend::CodeOptions& options,
                           const std::optional<ListingRequest>& listings,
                           const Cancellation& cancellation, const BuildAids& aids);

} // namespace howdah::driver
