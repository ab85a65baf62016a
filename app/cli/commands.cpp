// Calls the driver for each command, and prints what comes back.
#include "app/cli/commands.h"

#include "app/cli/build_aids.h"
#include "app/cli/progress_line.h"
#include "compiler/driver/build.h"
#include "compiler/driver/confinement.h"
#include "compiler/driver/files.h"
#include "compiler/driver/scratch_folder.h"
#include "compiler/ir/printer.h"
#include "compiler/syntax/dump.h"
#include "compiler/triage/case_file.h"
#include "compiler/triage/reduce_finding.h"
#include "compiler/triage/render.h"
#include "runtime/abi/builtins.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <unistd.h>

namespace howdah::cli {
namespace {

using driver::Compilation;

int fail(std::string_view sentence) {
    fmt::print(stderr, "howdahc: {}\n", sentence);
    return failureStatus;
}

int print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        return fail("Cannot write the output: " + driver::describeError(errno) + ".");
    }
    return 0;
}

void printTimings(const Request& request, const Compilation& compilation,
                  const std::vector<driver::Timing>& later = {}, driver::Reuse reuse = {}) {
    if (!request.showsTimings) {
        return;
    }
    std::vector<driver::Timing> timings = compilation.timings;
    timings.insert(timings.end(), later.begin(), later.end());
    fmt::print(stderr, "{}", driver::renderTimings(timings));
    if (reuse.functions != 0) {
        fmt::print(stderr, "reused {} of {} functions\n", reuse.reused, reuse.functions);
    }
}

driver::BuildResult buildExecutable(const Request& request, const Compilation& compilation,
                                    const std::string& path, driver::Linkage linkage) {
    driver::BuildResult result = driver::buildExecutable(compilation, request.code, path, linkage,
                                                         {}, buildAids(request, compilation));
    clearProgress();
    printTimings(request, compilation, result.timings, result.reuse);
    return result;
}

void printDiagnostics(const Request& request, const Compilation& compilation) {
    for (const syntax::Diagnostic& diagnostic : compilation.diagnostics.all()) {
        // A program reports PHP's own diagnostics as it runs.
        if (request.command != Command::Run || diagnostic.level == syntax::PhpLevel::None) {
            fmt::print(stderr, "{}", syntax::render(diagnostic, compilation.sources));
        }
    }
    for (const std::string& fault : request.pipeline.faults) {
        fmt::print(stderr, "howdahc: this build has the fault {}, so it is wrong on purpose.\n",
                   fault);
    }
    if (!compilation.isIrText) {
        for (const ir::Failure& failure : compilation.pipeline.failures) {
            fmt::print(stderr, "howdahc: verifier: {}\n",
                       ir::describe(*compilation.module, failure));
        }
    }
}

bool isUsable(const Compilation& compilation) {
    // An error in another file matters only if the run includes that file.
    const bool mainHasError =
        std::ranges::any_of(compilation.diagnostics.all(), [](const syntax::Diagnostic& found) {
            return found.severity == syntax::Severity::Error && found.span.file == 0;
        });
    return compilation.pipeline.succeeded && (compilation.isIrText || !mainHasError);
}

int check(const Request& request, const Compilation& compilation) {
    printTimings(request, compilation);
    return isUsable(compilation) && compilation.pipeline.failures.empty() ? 0 : failureStatus;
}

int build(const Request& request, const Compilation& compilation) {
    if (!isUsable(compilation)) {
        return failureStatus;
    }
    const std::string output = request.output.empty()
                                   ? std::filesystem::path(request.file).stem().string()
                                   : request.output;
    if (std::error_code missing; std::filesystem::equivalent(output, request.file, missing)) {
        return fail("The executable would overwrite " + request.file + ". Name another with -o.");
    }
    const driver::BuildResult result =
        buildExecutable(request, compilation, output, driver::Linkage::Standalone);
    return result.succeeded() ? 0 : fail(result.error);
}

/// Opens the executable and removes its file, so that nothing is left however the run ends.
std::string buildUnnamed(const Request& request, const Compilation& compilation,
                         driver::Descriptor& executable) {
    const driver::ScratchFolder scratch;
    if (!scratch.error().empty()) {
        return scratch.error();
    }
    const std::string path = scratch.pathOf("program");
    const driver::BuildResult result =
        buildExecutable(request, compilation, path, driver::Linkage::Quick);
    executable.reset(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return result.error;
}

int run(const Request& request, const Compilation& compilation) {
    if (!compilation.canGenerateCode()) {
        return failureStatus;
    }
    driver::Descriptor executable;
    if (const std::string error = buildUnnamed(request, compilation, executable); !error.empty()) {
        return fail(error);
    }
    std::vector<char*> arguments{const_cast<char*>(request.file.c_str())};
    for (const std::string& argument : request.arguments) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    fexecve(executable.get(), arguments.data(), environ);
    return fail("Cannot run the program: " + driver::describeError(errno) +
                ". Set TMPDIR to a folder that allows executables.");
}

int emitSyntax(const Request& request, const Compilation& compilation) {
    if (compilation.isIrText) {
        return fail(request.file + " is IR text, which has no PHP tokens or syntax tree.");
    }
    const int status = print(request.form == Form::Tokens
                                 ? compilation.tokens
                                 : syntax::dumpAst(*compilation.trees[0], compilation.sources));
    return compilation.diagnostics.hasErrors() ? failureStatus : status;
}

int emit(const Request& request, const Compilation& compilation) {
    if (request.form == Form::Tokens || request.form == Form::Ast) {
        printTimings(request, compilation);
        return emitSyntax(request, compilation);
    }
    if (!isUsable(compilation)) {
        return failureStatus;
    }
    if (request.form == Form::Ir) {
        printTimings(request, compilation);
        return print(ir::printModule(*compilation.module));
    }
    const bool isAssembly = request.form == Form::Assembly;
    const auto listings = driver::generateListings(
        compilation, request.code,
        {.llvm = false, .optimizedLlvm = !isAssembly, .assembly = isAssembly}, {},
        buildAids(request, compilation));
    clearProgress();
    printTimings(request, compilation, listings->timings, listings->reuse);
    if (!listings->error.empty()) {
        return fail(listings->error);
    }
    return print((isAssembly ? listings->assembly : listings->optimizedLlvm).text());
}

void warnOfConfinementGap(const Request& request) {
    if (const std::string gap = driver::confinementGap();
        request.limits.isConfined && !gap.empty()) {
        fmt::print(stderr, "howdahc: {}\n", gap);
    }
}

int leaks(const Request& request, const Compilation& compilation) {
    warnOfConfinementGap(request);
    driver::ScratchFolder::removeAbandoned(); // Ctrl+C leaves a trace, which may be large.
    // The program's own output goes to stderr, so that stdout holds the findings alone.
    const driver::RunOptions options{
        .arguments = request.arguments,
        .build = buildAids(request, compilation),
        .onOutput = [](driver::Stream /*stream*/, std::string_view bytes) {
            std::fwrite(bytes.data(), 1, bytes.size(), stderr);
        }};
    backend::CodeOptions code = request.code;
    code.optimization = backend::Optimization::O0;
    const triage::Investigation found =
        triage::investigate(compilation, code, options, request.limits);
    if (found.run.ending != driver::RunResult::Ending::Exited) {
        fail(found.run.sentence());
    }
    if (found.run.ending == driver::RunResult::Ending::NotStarted) {
        return usageStatus;
    }
    const int status =
        print(request.printsJson ? triage::renderJson(found.analysis)
                                 : triage::renderText(found.analysis, compilation.sources));
    return found.analysis.hasLeak() ? failureStatus : status;
}

/// The first Ctrl+C ends the search, which then prints the smallest program so far.
const driver::Cancellation& cancelOnInterrupt() {
    static const driver::Cancellation cancellation;
    std::signal(SIGINT, [](int) {
        cancellation.cancel();
        std::signal(SIGINT, SIG_DFL);
    });
    return cancellation;
}

int reduce(const Request& request, const Compilation& compilation) {
    warnOfConfinementGap(request);
    triage::FindingReduction search{
        .code = request.code, .run = {.arguments = request.arguments}, .limits = request.limits};
    search.code.optimization = backend::Optimization::O0;
    const bool showsProgress = isatty(STDERR_FILENO) != 0;
    if (showsProgress) {
        search.onProgress = [](const triage::ReduceProgress& progress) {
            fmt::print(stderr, "\r{} of {} lines left after {} runs\x1b[K", progress.lines,
                       progress.originalLines, progress.attempts);
        };
    }
    const triage::Reduction reduction =
        triage::reduceFinding(compilation, search, cancelOnInterrupt());
    if (showsProgress) {
        fmt::print(stderr, "\n");
    }
    return reduction.error.empty() ? print(reduction.text) : fail(reduction.error);
}

/// Read as PHP, its JSON would be printed, and the code inside that would be garbled.
int refuseCaseFile(const std::string& path) {
    std::string text;
    if (const std::string error = driver::readFile(path, triage::largestCaseFile, text);
        !error.empty()) {
        return fail(error);
    }
    const triage::ParsedCase parsed = triage::parseCase(text);
    return fail(
        fmt::format("Cannot compile {}. {}", path,
                    parsed.contents ? "It is a case file: open it with howdah." : parsed.error));
}

int listPasses() {
    std::string text;
    for (const passes::PassInfo& pass : passes::allPasses()) {
        text += fmt::format("{}\n", pass.name);
    }
    return print(text);
}

int listBuiltins() {
    std::string text;
    for (const std::string_view name : abi::builtinFunctionNames()) {
        text += fmt::format("function {}\n", name);
    }
    for (const std::string_view name : abi::builtinClassNames()) {
        text += fmt::format("class {}\n", name);
    }
    return print(text);
}

} // namespace

int execute(const Request& request) {
    if (request.command == Command::Passes) {
        return listPasses();
    }
    if (request.command == Command::Builtins) {
        return listBuiltins();
    }
    if (request.file.ends_with(".howdah")) {
        return refuseCaseFile(request.file);
    }
    driver::ReadResult read = driver::readSource(request.file);
    if (!read.source) {
        return fail(read.error);
    }

    driver::CompileOptions options{request.pipeline};
    options.includeFolders = request.includeFolders;
    // Counting that the optional passes have not thinned out gives the plainest blame.
    options.pipeline.optimize = options.pipeline.optimize && request.command != Command::Leaks &&
                                request.command != Command::Reduce;
    options.keepSyntax = request.command == Command::Emit && request.form <= Form::Ast;
    const bool findsFirstBadPass =
        request.command == Command::Check || !request.pipeline.faults.empty();
    if (findsFirstBadPass && options.pipeline.verification == passes::Verification::Last) {
        options.pipeline.verification = passes::Verification::Each;
    }
    const auto compilation =
        driver::compile(std::move(*read.source), options, {}, terminalProgress());
    clearProgress();
    printDiagnostics(request, *compilation);
    switch (request.command) {
    case Command::Build:
        return build(request, *compilation);
    case Command::Run:
        return run(request, *compilation);
    case Command::Leaks:
        return isUsable(*compilation) ? leaks(request, *compilation) : usageStatus;
    case Command::Reduce:
        return isUsable(*compilation) ? reduce(request, *compilation) : usageStatus;
    case Command::Emit:
        return emit(request, *compilation);
    default:
        return check(request, *compilation);
    }
}

} // namespace howdah::cli
