// Takes a compilation's final IR on to listings of LLVM IR and assembly, or to an executable.
#pragma once

#include "compiler/backend/listing.h"
#include "compiler/backend/options.h"
#include "compiler/driver/code_cache.h"
#include "compiler/driver/compilation.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace howdah::driver {

/// What a build may use that has no bearing on its result.
struct BuildAids {
    std::shared_ptr<CodeCache> cache; ///< Null to compile everything.
    ProgressCallback onProgress;
    unsigned threads = 0; ///< 0 for one on each core.
};

struct Reuse {
    size_t functions = 0; ///< Those that have machine code.
    size_t reused = 0;    ///< Those of them that came from the cache.
};

struct ListingRequest {
    bool llvm = true;
    bool optimizedLlvm = true;
    bool assembly = true;
    /// List only this function and the few that are compiled with it. With a cache, a later request
    /// for the whole program does not compile them again.
    std::optional<uint32_t> function;
};

/// Those not asked for are empty. At -O0 the two forms of LLVM IR are the same.
struct Listings {
    backend::Listing llvm;
    backend::Listing optimizedLlvm;
    backend::Listing assembly;
    std::vector<Timing> timings;
    Reuse reuse;
    std::string error; ///< Why there are none, as a sentence.
    bool wasCancelled = false;
};

/// Never null. It is a step of its own so that the IR can be shown before LLVM has run.
std::unique_ptr<Listings> generateListings(const Compilation& compilation,
                                           const backend::CodeOptions& options,
                                           ListingRequest request = {},
                                           const Cancellation& cancellation = {},
                                           const BuildAids& aids = {});

enum class Linkage : uint8_t {
    Standalone, ///< Needs only libc and libm, and holds only what it can reach.
    /// The same without a symbol table, which links faster: for a run that follows at once.
    Quick,
};

struct BuildResult {
    std::vector<Timing> timings;
    Reuse reuse;
    std::string error; ///< As a sentence.
    bool wasCancelled = false;

    bool succeeded() const { return error.empty() && !wasCancelled; }
};

BuildResult buildExecutable(const Compilation& compilation, const backend::CodeOptions& options,
                            const std::string& outputPath, Linkage linkage,
                            const Cancellation& cancellation = {}, const BuildAids& aids = {});

/// Says why programs for the target cannot be built and run here, or gives an empty string.
std::string whyNotRunnable(backend::Target target);

} // namespace howdah::driver
