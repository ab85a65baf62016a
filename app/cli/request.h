// What a `howdahc` command line asks for.
#pragma once

#include "compiler/backend/options.h"
#include "compiler/passes/pipeline.h"
#include "compiler/triage/investigation.h"

#include <optional>
#include <string>
#include <vector>

namespace howdah::cli {

enum class Command : uint8_t { Build, Run, Check, Emit, Leaks, Reduce, Passes, Builtins };

enum class Form : uint8_t { Tokens, Ast, Ir, Llvm, Assembly };

struct Request {
    Command command = Command::Check;
    Form form = Form::Ir; ///< For `emit`.
    std::string file;
    std::string output;
    std::vector<std::string> arguments; ///< For the program, after `--`.
    passes::PipelineOptions pipeline;
    std::vector<std::string> includeFolders;
    backend::CodeOptions code;
    bool showsTimings = false;
    bool usesCache = true;
    unsigned threads = 0;    ///< 0 for one on each core.
    bool printsJson = false; ///< For `leaks`.
    triage::Limits limits;
};

constexpr int failureStatus = 1;
constexpr int usageStatus = 2;

struct ParsedRequest {
    /// Empty once help, the version or a mistake has been printed.
    std::optional<Request> request;
    int status = 0;
};

ParsedRequest parseCommandLine(std::vector<std::string> words);

} // namespace howdah::cli
