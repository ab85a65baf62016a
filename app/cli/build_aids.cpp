// Uses the cache on disk where it is allowed and pays.
#include "app/cli/build_aids.h"

#include "app/cli/progress_line.h"
#include "compiler/driver/disk_cache.h"

#include <cstdlib>

namespace howdah::cli {
namespace {

bool isCacheAllowed(const Request& request) {
    const char* refusal = std::getenv("HOWDAH_NO_CACHE");
    return request.usesCache && (refusal == nullptr || *refusal == '\0');
}

/// A smaller program is compiled in about the time that linking takes.
bool repaysCaching(const Request& request, const ir::Module& module) {
    const size_t fewestInstructions =
        request.code.optimization == backend::Optimization::O2 ? 1'500 : 5'000;
    size_t instructions = 0;
    for (const ir::Function& function : module.functions) {
        instructions += passes::countInstructions(function).instructions;
    }
    return instructions >= fewestInstructions;
}

} // namespace

driver::BuildAids buildAids(const Request& request, const driver::Compilation& compilation) {
    driver::BuildAids aids{.onProgress = terminalProgress(), .threads = request.threads};
    if (isCacheAllowed(request) && compilation.module &&
        repaysCaching(request, *compilation.module)) {
        aids.cache = std::make_shared<driver::DiskCache>(driver::DiskCache::usualFolder());
    }
    return aids;
}

} // namespace howdah::cli
