// Declares the commands and options to CLI11.
#include "app/cli/request.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

namespace howdah::cli {
namespace {

/// An option whose value is one of a few words.
template <typename T>
CLI::Option* addChoice(CLI::App& command, const std::string& name, T& choice,
                       std::map<std::string, T> words, const std::string& help) {
    std::vector<std::string> names;
    for (const auto& [word, meaning] : words) {
        names.push_back(word);
    }
    const auto choose = [&choice, words](const std::string& word) {
        choice = words.at(word);
    };
    return command.add_option_function<std::string>(name, choose, help)
        ->check(CLI::IsMember(names))
        ->type_name("")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void chooseTarget(Request& request, const std::string& triple) {
    const std::optional<backend::Target> target = backend::findTarget(triple);
    if (!target) {
        std::string known;
        for (const backend::TargetInfo& candidate : backend::allTargets()) {
            known += (known.empty() ? "" : ", ") + std::string(candidate.triple);
        }
        throw CLI::ValidationError("--target",
                                   "there is no target " + triple + "; the targets are " + known);
    }
    request.code.target = *target;
}

void addCompileOptions(CLI::App& command, Request& request) {
    using backend::Optimization;
    command.add_option("FILE", request.file, "PHP, or IR text if it ends in .hir")
        ->required()
        ->type_name("");
    addChoice(command, "-O", request.code.optimization,
              {{"0", Optimization::O0}, {"2", Optimization::O2}},
              "0 compiles quickly; 2, the default, makes fast code");
    command.add_flag_callback(
        "--no-ir-opt", [&request] { request.pipeline.optimize = false; },
        "Skip every optional pass");
    command.add_option("--disable-pass", request.pipeline.disabledPasses, "Skip one optional pass")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--include", request.includeFolders, "Compile in each PHP file below DIR")
        ->type_name("DIR")
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
        ->allow_extra_args(false);
    command.add_flag("--heap-debug", request.code.heapDebug,
                     "Check the heap, and report leaks on stderr at exit");
    command.add_option("--fault", request.pipeline.faults, "Imitate a compiler bug that leaks")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_flag_callback(
        "--no-verify", [&request] { request.pipeline.verification = passes::Verification::None; },
        "Compile IR whose counts do not balance");
    command
        .add_option_function<std::string>(
            "--target", [&request](const std::string& triple) { chooseTarget(request, triple); },
            "The machine to emit code for")
        ->type_name("TRIPLE");
    command.add_flag("--timings", request.showsTimings, "Print the time of each step on stderr");
    command.add_flag_callback(
        "--no-cache", [&request] { request.usesCache = false; },
        "Neither reuse machine code from earlier builds nor keep it");
    command
        .add_option("-j,--jobs", request.threads,
                    "Compile on N threads; by default one for each core")
        ->type_name("N")
        ->check(CLI::Range(1, 256).description(""));
    command.add_flag("-g", request.code.debugInfo, "Let a debugger step through PHP lines");
}

void addEmitOptions(CLI::App& command, Request& request) {
    using backend::AssemblySyntax;
    addChoice(command, "FORM", request.form,
              {{"tokens", Form::Tokens},
               {"ast", Form::Ast},
               {"ir", Form::Ir},
               {"llvm", Form::Llvm},
               {"asm", Form::Assembly}},
              "What to print")
        ->required();
    addCompileOptions(command, request);
    command
        .add_option("--after", request.pipeline.stopAfter, "Print the IR as this pass leaves it")
        ->type_name("PASS");
    addChoice(command, "--syntax", request.code.syntax,
              {{"intel", AssemblySyntax::Intel}, {"att", AssemblySyntax::Att}},
              "The syntax of x86-64 assembly; intel is the default");
    command.add_flag("--directives", request.code.showDirectives,
                     "Keep directives and data in the listing");
}

void addLimitOptions(CLI::App& command, triage::Limits& limits) {
    const auto addSize = [&](const std::string& name, uint64_t& bytes, const std::string& what) {
        command
            .add_option_function<uint32_t>(
                name, [&bytes](uint32_t megabytes) { bytes = uint64_t{megabytes} << 20; },
                what + "; " + std::to_string(bytes >> 20) + " by default")
            ->type_name("MB");
    };
    command
        .add_option_function<uint32_t>(
            "--time-limit",
            [&limits](uint32_t seconds) { limits.time = std::chrono::seconds(seconds); },
            "Stop a run after this long; " + std::to_string(limits.time.count() / 1000) +
                " by default")
        ->type_name("SECONDS");
    addSize("--memory-limit", limits.memoryBytes, "The most memory for PHP values");
    addSize("--output-limit", limits.outputBytes, "Stop a run after this much output");
    addSize("--trace-limit", limits.traceBytes, "Stop recording at this size");
    command.add_flag_callback(
        "--unconfined", [&limits] { limits.isConfined = false; },
        "Let the program use the network and write anywhere");
}

void declareCommands(CLI::App& program, Request& request) {
    const auto add = [&](Command command, const std::string& name,
                         const std::string& help) -> CLI::App& {
        return *program.add_subcommand(name, help)->callback([&request, command] {
            request.command = command;
        });
    };
    CLI::App& build = add(Command::Build, "build", "Compile FILE into an executable");
    addCompileOptions(build, request);
    build
        .add_option("-o,--output", request.output,
                    "The executable; by default FILE's name without its extension")
        ->type_name("OUT");
    addCompileOptions(add(Command::Run, "run", "Compile and run FILE, with the arguments after --"),
                      request);
    addCompileOptions(add(Command::Check, "check", "Report FILE's errors and warnings"), request);
    addEmitOptions(add(Command::Emit, "emit", "Print FILE at one stage of compilation"), request);
    CLI::App& leaks = add(Command::Leaks, "leaks", "Run FILE and explain what it leaks");
    addCompileOptions(leaks, request);
    leaks.add_flag("--json", request.printsJson, "Print the findings as JSON");
    addLimitOptions(leaks, request.limits);
    CLI::App& reduce = add(Command::Reduce, "reduce",
                           "Print the smallest program found that keeps FILE's first finding");
    addCompileOptions(reduce, request);
    addLimitOptions(reduce, request.limits);
    add(Command::Passes, "passes", "List the passes in order");
    add(Command::Builtins, "builtins", "List the built-in functions and classes");
    program.require_subcommand(0, 1);
}

void checkRequest(const Request& request) {
    if (const std::string mistake = passes::checkOptions(request.pipeline); !mistake.empty()) {
        throw CLI::ValidationError(mistake);
    }
    if (!request.arguments.empty() && request.command != Command::Run &&
        request.command != Command::Leaks && request.command != Command::Reduce) {
        throw CLI::ValidationError("only `run`, `leaks` and `reduce` take arguments after --");
    }
    if (!request.pipeline.stopAfter.empty() && request.form != Form::Ir) {
        throw CLI::ValidationError("--after applies only to `emit ir`");
    }
}

} // namespace

ParsedRequest parseCommandLine(std::vector<std::string> words) {
    Request request;
    if (const auto separator = std::ranges::find(words, "--"); separator != words.end()) {
        request.arguments.assign(separator + 1, words.end());
        words.erase(separator, words.end());
    }

    CLI::App program("Compiles PHP 8.5 to native code, and shows each stage on the way.",
                     "howdahc");
    program.set_version_flag("--version", "howdahc " HOWDAH_VERSION);
    program.failure_message([](const CLI::App*, const CLI::Error& error) {
        return "howdahc: " + std::string(error.what()) +
               "\nRun howdahc --help for the commands and options.\n";
    });
    declareCommands(program, request);
    try {
        std::ranges::reverse(words);
        program.parse(words);
        if (program.get_subcommands().empty()) {
            throw CLI::RequiredError("A command");
        }
        checkRequest(request);
    } catch (const CLI::ParseError& error) {
        return {.status = program.exit(error) == 0 ? 0 : usageStatus};
    }
    return {.request = std::move(request)};
}

} // namespace howdah::cli
