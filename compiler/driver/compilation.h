// Compiles PHP or IR text as far as the final IR, into a snapshot that any thread may read.
//
// The functions of the driver block until they are done, and may run on several threads at once.
// They do their work on a thread with a large stack, so the caller needs none.
#pragma once

#include "compiler/driver/cancellation.h"
#include "compiler/driver/progress.h"
#include "compiler/driver/timing.h"
#include "compiler/ir/parser.h"
#include "compiler/passes/pipeline.h"
#include "compiler/project/inclusion.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace howdah::syntax {
class Ast;
} // namespace howdah::syntax

namespace howdah::driver {

/// A path that ends in `.hir`, in either case, marks IR text, which continues from its stage.
bool namesIrText(std::string_view path);

struct Source {
    /// What `__FILE__` and messages show. The file need not exist.
    std::string path;
    std::string text;

    bool isIrText() const { return namesIrText(path); }
};

struct ReadResult {
    std::optional<Source> source; ///< Its path is absolute, as PHP makes it.
    std::string error;            ///< A sentence that names the file and the cause.
};

ReadResult readSource(const std::string& path);

struct CompileOptions {
    /// Set `record` to keep each pass's module. The driver supplies `isCancelled`.
    passes::PipelineOptions pipeline;
    bool keepSyntax = false; ///< Fill `tokens` and `trees`.
    std::vector<std::string>
        includeFolders; ///< Compiled in whole, for paths that only the run knows.
    /// Read in place of the disk, for the files that the source includes. May be null.
    std::shared_ptr<const project::FileTexts> overlay;
};

struct Compilation {
    CompileOptions options;
    bool isIrText = false;
    bool wasCancelled = false; ///< Then the rest is incomplete.

    /// File 0 is the source as given. Spans in IR text refer to PHP that is not here.
    syntax::SourceSet sources;
    std::vector<project::Inclusion> inclusions; ///< By file. Empty for IR text.
    project::FileTexts manifests;               ///< Those of Composer that were read.
    /// For IR text, its parse errors and verifier failures, with spans in file 0.
    syntax::Diagnostics diagnostics;
    ir::TextMap textMap; ///< For IR text.

    std::string tokens; ///< Of file 0, as `dumpTokens` gives them.
    /// By file. A tree without parse errors has been through sema.
    std::vector<std::shared_ptr<const syntax::Ast>> trees;

    passes::PipelineResult pipeline;
    /// After the last pass that ran; null only for IR text that does not parse. PHP with an error
    /// has a module too, which reports the error as PHP does.
    std::shared_ptr<const ir::Module> module;
    std::vector<Timing> timings;

    /// Whether `module` may go to the back end.
    bool canGenerateCode() const {
        return module && pipeline.succeeded && options.pipeline.stopAfter.empty();
    }
};

/// Never null.
std::shared_ptr<const Compilation> compile(Source source, const CompileOptions& options,
                                           const Cancellation& cancellation = {},
                                           const ProgressCallback& onProgress = {});

/// Goes only as far as finding the program's files, so there is no module. Never null.
std::shared_ptr<const Compilation> findFiles(Source source, const CompileOptions& options,
                                             const Cancellation& cancellation = {});

} // namespace howdah::driver
