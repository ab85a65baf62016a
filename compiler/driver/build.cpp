// Runs the back end and the linker, timing each step.
#include "compiler/driver/build.h"

#include "compiler/backend/link.h"
#include "compiler/backend/native_module.h"
#include "compiler/driver/files.h"
#include "compiler/driver/isolation.h"
#include "compiler/driver/large_stack.h"
#include "compiler/driver/link_command.h"
#include "compiler/driver/scratch_folder.h"

#include <fmt/core.h>

namespace howdah::driver {
namespace {

using backend::NativeModule;

/// Null, with the reason in `error`, if there is no code.
std::unique_ptr<NativeModule> translate(const Compilation& compilation,
                                        const backend::CodeOptions& options,
                                        backend::Purpose purpose, std::vector<Timing>& timings,
                                        std::string& error) {
    if (!compilation.canGenerateCode()) {
        error = "There is no machine code, because the IR did not get through the passes.";
        return nullptr;
    }
    const Stopwatch stopwatch(timings, "llvm-ir");
    auto native = std::make_unique<NativeModule>(*compilation.module, options, purpose);
    error = native->error();
    return error.empty() ? std::move(native) : nullptr;
}

void optimize(NativeModule& native, std::vector<Timing>& timings) {
    const Stopwatch stopwatch(timings, "llvm-optimize");
    native.optimize();
}

void fillListings(Listings& listings, const Compilation& compilation,
                  const backend::CodeOptions& options, ListingRequest request,
                  const Cancellation& cancellation) {
    const auto native = translate(compilation, options, backend::Purpose::Listing, listings.timings,
                                  listings.error);
    if (!native) {
        return;
    }
    if (request.llvm) {
        listings.llvm = native->listLlvm();
    }
    if (cancellation.isCancelled() || (!request.optimizedLlvm && !request.assembly)) {
        return;
    }
    optimize(*native, listings.timings);
    if (request.optimizedLlvm) {
        listings.optimizedLlvm = native->listLlvm();
    }
    if (request.assembly && !cancellation.isCancelled()) {
        const Stopwatch stopwatch(listings.timings, "machine-code");
        listings.assembly = native->listAssembly();
    }
}

/// Empty if it failed or was cancelled.
std::string generateObject(BuildResult& result, const Compilation& compilation,
                           const backend::CodeOptions& options, const Cancellation& cancellation) {
    const auto native =
        translate(compilation, options, backend::Purpose::Object, result.timings, result.error);
    if (!native || cancellation.isCancelled()) {
        return "";
    }
    optimize(*native, result.timings);
    if (cancellation.isCancelled()) {
        return "";
    }
    const Stopwatch stopwatch(result.timings, "machine-code");
    return native->generateObject();
}

std::string link(const std::string& object, const std::string& outputPath,
                 const backend::CodeOptions& options, Linkage linkage,
                 const Cancellation& cancellation) {
    const ScratchFolder scratch;
    if (!scratch.error().empty()) {
        return scratch.error();
    }
    const std::string objectPath = scratch.pathOf("program.o");
    if (std::string error = writeFile(objectPath, object); !error.empty()) {
        return error;
    }
    const LinkCommand command = linkCommand(objectPath, outputPath, options, linkage);
    const auto step = [&] {
        return backend::runLinker(command.arguments);
    };
    return command.error.empty() ? runIsolated("The linker", step, cancellation) : command.error;
}

} // namespace

std::shared_ptr<const Listings> generateListings(const Compilation& compilation,
                                                 const backend::CodeOptions& options,
                                                 ListingRequest request,
                                                 const Cancellation& cancellation,
                                                 const BuildAids& /*aids*/) {
    const auto listings = std::make_shared<Listings>();
    runOnLargeStack([&] { fillListings(*listings, compilation, options, request, cancellation); });
    listings->wasCancelled = cancellation.isCancelled();
    return listings;
}

BuildResult buildExecutable(const Compilation& compilation, const backend::CodeOptions& options,
                            const std::string& outputPath, Linkage linkage,
                            const Cancellation& cancellation, const BuildAids& /*aids*/) {
    BuildResult result{.error = whyNotRunnable(options.target)};
    if (!result.error.empty()) {
        return result;
    }
    runOnLargeStack([&] {
        const std::string object = generateObject(result, compilation, options, cancellation);
        result.wasCancelled = cancellation.isCancelled();
        if (result.succeeded()) {
            const Stopwatch stopwatch(result.timings, "link");
            result.error = link(object, outputPath, options, linkage, cancellation);
        }
    });
    return result;
}

std::string whyNotRunnable(backend::Target target) {
    if (target == backend::hostTarget) {
        return "";
    }
    return fmt::format(
        "Code for {} can be shown but not linked or run, because this machine is {}.",
        info(target).label, info(backend::hostTarget).label);
}

} // namespace howdah::driver
