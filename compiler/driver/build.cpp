// Joins the code of the modules into listings, or links it.
#include "compiler/driver/build.h"

#include "compiler/backend/link.h"
#include "compiler/driver/code_generation.h"
#include "compiler/driver/files.h"
#include "compiler/driver/isolation.h"
#include "compiler/driver/large_stack.h"
#include "compiler/driver/link_command.h"
#include "compiler/driver/scratch_folder.h"

#include <fmt/core.h>

namespace howdah::driver {
namespace {

std::vector<backend::Listing> takeListings(GeneratedCode& code,
                                           backend::Listing ModuleCode::* kind) {
    std::vector<backend::Listing> parts;
    parts.reserve(code.modules.size());
    for (ModuleCode& module : code.modules) {
        parts.push_back(std::move(module.*kind));
    }
    return parts;
}

std::string link(const std::vector<ModuleCode>& modules, const std::string& outputPath,
                 const backend::CodeOptions& options, Linkage linkage,
                 const Cancellation& cancellation) {
    const ScratchFolder scratch;
    if (!scratch.error().empty()) {
        return scratch.error();
    }
    std::vector<std::string> objects;
    for (const ModuleCode& module : modules) {
        objects.push_back(scratch.pathOf(fmt::format("{}.o", objects.size())));
        if (std::string error = writeFile(objects.back(), *module.object); !error.empty()) {
            return error;
        }
    }
    const LinkCommand command = linkCommand(objects, outputPath, options, linkage);
    const auto step = [&] {
        return backend::runLinker(command.arguments);
    };
    return command.error.empty() ? runIsolated("The linker", step, cancellation) : command.error;
}

} // namespace

std::unique_ptr<Listings> generateListings(const Compilation& compilation,
                                           const backend::CodeOptions& options,
                                           ListingRequest request, const Cancellation& cancellation,
                                           const BuildAids& aids) {
    GeneratedCode code;
    runOnLargeStack(
        [&] { code = generateCode(compilation, options, request, cancellation, aids); });
    auto listings =
        std::make_unique<Listings>(Listings{.timings = code.timings,
                                            .reuse = code.reuse,
                                            .error = code.error,
                                            .wasCancelled = cancellation.isCancelled()});
    if (listings->error.empty() && !listings->wasCancelled) {
        listings->llvm = joinLlvmListings(takeListings(code, &ModuleCode::llvm));
        listings->optimizedLlvm = joinLlvmListings(takeListings(code, &ModuleCode::optimizedLlvm));
        listings->assembly = joinAssemblyListings(takeListings(code, &ModuleCode::assembly));
    }
    return listings;
}

BuildResult buildExecutable(const Compilation& compilation, const backend::CodeOptions& options,
                            const std::string& outputPath, Linkage linkage,
                            const Cancellation& cancellation, const BuildAids& aids) {
    BuildResult result{.error = whyNotRunnable(options.target)};
    if (!result.error.empty()) {
        return result;
    }
    runOnLargeStack([&] {
        const GeneratedCode code =
            generateCode(compilation, options, std::nullopt, cancellation, aids);
        result = {code.timings, code.reuse, code.error, cancellation.isCancelled()};
        if (result.succeeded()) {
            if (aids.onProgress) {
                aids.onProgress({Progress::Phase::Linking, 0, 1});
            }
            const Stopwatch stopwatch(result.timings, "link");
            result.error = link(code.modules, outputPath, options, linkage, cancellation);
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
