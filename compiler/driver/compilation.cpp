// Runs the front end, or the IR parser, and then the passes.
#include "compiler/driver/compilation.h"

#include "compiler/driver/files.h"
#include "compiler/driver/large_stack.h"
#include "compiler/lower/lower.h"
#include "compiler/project/project.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/dump.h"
#include "compiler/syntax/encoding.h"
#include "compiler/syntax/limits.h"

#include <filesystem>
#include <strings.h>

namespace howdah::driver {
namespace {

/// Reports that a step is about to start, and says whether it should.
using Checkpoint = std::function<bool(const Progress&)>;

std::vector<std::shared_ptr<const syntax::Ast>> loadFiles(Compilation& compilation,
                                                          const Checkpoint& mayContinue) {
    size_t files = 0;
    const Stopwatch stopwatch(compilation.timings, "parse and analyze");
    const project::ProjectOptions options{.includeFolders = compilation.options.includeFolders,
                                          .overlay = compilation.options.overlay.get(),
                                          .beforeFile = [&](const std::string& /*path*/) {
                                              return mayContinue(
                                                  {Progress::Phase::Reading, files++, 0});
                                          }};
    project::Project loaded =
        project::loadProject(compilation.sources, compilation.diagnostics, options);
    compilation.inclusions = std::move(loaded.inclusions);
    compilation.manifests = std::move(loaded.manifests);
    return std::move(loaded.trees);
}

ir::Module lowerPhp(Compilation& compilation, const Checkpoint& mayContinue) {
    const auto trees = loadFiles(compilation, mayContinue);
    std::vector<const syntax::File*> roots;
    roots.reserve(trees.size());
    for (const auto& tree : trees) {
        roots.push_back(&tree->root());
    }
    if (compilation.options.keepSyntax) {
        compilation.tokens = syntax::dumpTokens(compilation.sources.file(0));
        compilation.trees = trees;
    }
    const Stopwatch stopwatch(compilation.timings, "lower");
    return lower::lowerProgram(roots, compilation.sources, compilation.diagnostics);
}

void refuseIrText(Compilation& compilation, const ir::TextRange& range, std::string message) {
    compilation.diagnostics.refuse({0, range.begin, range.end}, range.line, std::move(message));
}

std::optional<ir::Module> parseIrText(Compilation& compilation) {
    const Stopwatch stopwatch(compilation.timings, "parse");
    ir::ParseResult parsed = ir::parseModule(compilation.sources.file(0).text());
    for (ir::ParseError& error : parsed.errors) {
        refuseIrText(compilation, error.range, std::move(error.message));
    }
    compilation.textMap = std::move(parsed.map);
    return std::move(parsed.module);
}

void runPasses(Compilation& compilation, ir::Module module, const Checkpoint& mayContinue) {
    passes::PipelineOptions options = compilation.options.pipeline;
    size_t done = 0;
    options.isCancelled = [&] {
        const size_t total = passes::allPasses().size();
        return !mayContinue({Progress::Phase::Passes, std::min(++done, total), total});
    };
    compilation.pipeline = passes::runPipeline(module, options);
    compilation.wasCancelled = compilation.pipeline.wasCancelled;
    compilation.module = std::make_shared<const ir::Module>(std::move(module));

    std::vector<passes::Stage>& stages = compilation.pipeline.stages;
    if (!stages.empty() && !compilation.isIrText) {
        stages.front().time = compilation.timings.back().time;
    }
    for (size_t index = 1; index < stages.size(); ++index) {
        if (!stages[index].wasSkipped) {
            compilation.timings.push_back(
                {std::string(stages[index].pass->name), stages[index].time});
        }
    }
    compilation.timings.push_back({"verify", compilation.pipeline.verificationTime});

    if (compilation.isIrText) {
        for (const ir::Failure& failure : compilation.pipeline.failures) {
            refuseIrText(compilation, compilation.textMap.locate(failure), failure.message);
        }
    }
}

std::shared_ptr<Compilation> beginCompilation(Source source, const CompileOptions& options) {
    auto compilation = std::make_shared<Compilation>();
    compilation->options = options;
    compilation->isIrText = source.isIrText();
    compilation->sources.add(std::move(source.path), std::move(source.text));
    return compilation;
}

} // namespace

bool namesIrText(std::string_view path) {
    constexpr std::string_view suffix = ".hir";
    return path.size() >= suffix.size() &&
           strncasecmp(&path[path.size() - suffix.size()], suffix.data(), suffix.size()) == 0;
}

ReadResult readSource(const std::string& path) {
    // IR text is many times the size of its PHP.
    constexpr size_t maximumIrTextBytes = size_t{1} << 30;
    Source source{path, ""};
    const std::string error = readFile(
        path, source.isIrText() ? maximumIrTextBytes : syntax::maximumSourceBytes, source.text);
    if (!error.empty()) {
        return {.error = error};
    }
    if (const std::string encoding(syntax::wideEncodingOf(source.text)); !encoding.empty()) {
        return {.error = "Cannot compile " + path + ": it is saved as " + encoding +
                         ". Save it as UTF-8."};
    }
    std::error_code hasNoRealPath;
    const std::filesystem::path real = std::filesystem::canonical(path, hasNoRealPath);
    if (!hasNoRealPath) {
        source.path = real;
    }
    return {.source = std::move(source)};
}

std::shared_ptr<const Compilation> compile(Source source, const CompileOptions& options,
                                           const Cancellation& cancellation,
                                           const ProgressCallback& onProgress) {
    const Checkpoint mayContinue = [&](const Progress& progress) {
        if (onProgress) {
            onProgress(progress);
        }
        return !cancellation.isCancelled();
    };
    const auto compilation = beginCompilation(std::move(source), options);
    runOnLargeStack([&] {
        std::optional<ir::Module> module =
            compilation->isIrText ? parseIrText(*compilation) : lowerPhp(*compilation, mayContinue);
        if (module) {
            runPasses(*compilation, std::move(*module), mayContinue);
        }
    });
    return compilation;
}

std::shared_ptr<const Compilation> findFiles(Source source, const CompileOptions& options,
                                             const Cancellation& cancellation) {
    const auto compilation = beginCompilation(std::move(source), options);
    if (!compilation->isIrText) {
        runOnLargeStack([&] {
            loadFiles(*compilation, [&](const Progress&) { return !cancellation.isCancelled(); });
        });
    }
    return compilation;
}

} // namespace howdah::driver
