// Locates diagnostics and traces the verifier's paths through IR text.
#include "views/models/problems.h"

#include "views/models/snapshot.h"
#include "views/models/wording.h"

namespace howdah::views {
namespace {

constexpr size_t maximumProblems = 200;

Problem problemAt(const Snapshot& snapshot, syntax::Span span, QString message) {
    const syntax::SourceSet& sources = snapshot.compilation().sources;
    return {.message = std::move(message),
            .path = toQString(sources.file(span.file).path()),
            .place = snapshot.describeLine(span.file, sources.line(span)),
            .span = span,
            .line = sources.line(span),
            .column = sources.column(span)};
}

std::vector<uint32_t> linesOfPath(const driver::Compilation& compilation,
                                  const ir::Failure& failure) {
    const ir::Module& module = *compilation.pipeline.stages.front().module;
    const ir::TextMap& map = compilation.textMap;
    const auto& labels = map.functions[failure.function].labels;
    std::vector<uint32_t> lines;
    bool hasBegun = failure.definition == 0;
    for (size_t step = 0; step < failure.path.size(); ++step) {
        const ir::BlockId block = failure.path[step];
        const bool isLast = step + 1 == failure.path.size();
        if (const auto label = labels.find(block.index); hasBegun && label != labels.end()) {
            lines.push_back(label->second.line);
        }
        for (const ir::Instruction& instruction :
             module.functions[failure.function][block].instructions) {
            const bool isDefinition = instruction.id == failure.definition;
            hasBegun = hasBegun || isDefinition;
            const auto range = map.instructions.find(instruction.id);
            if (!hasBegun || range == map.instructions.end()) {
                continue;
            }
            lines.push_back(range->second.line);
            // A value does not exist on the unwind edge of the op that defines it.
            const bool leavesHere =
                isLast ? instruction.id == failure.instruction
                       : !isDefinition && instruction.unwind == failure.path[step + 1];
            if (leavesHere) {
                break;
            }
        }
    }
    return lines;
}

Problem problemOfFailure(const Snapshot& snapshot, const ir::Failure& failure) {
    const driver::Compilation& compilation = snapshot.compilation();
    const bool isInText = compilation.isIrText && compilation.pipeline.stages.size() <= 1;
    QString message = withQuotes(failure.message);
    syntax::Span span = failure.span;
    if (compilation.isIrText) {
        const ir::TextRange range = compilation.textMap.locate(failure);
        span = {0, range.begin, range.end};
    }
    if (!isInText) {
        message = QObject::tr("After %1: %2").arg(toQString(failure.pass), message);
    }
    Problem problem = problemAt(snapshot, span, message);

    if (isInText && snapshot.isShowable()) {
        problem.pathLines = linesOfPath(compilation, failure);
    }
    return problem;
}

} // namespace

std::vector<Problem> findProblems(const Snapshot& snapshot) {
    const driver::Compilation& compilation = snapshot.compilation();
    std::vector<Problem> problems;
    for (const ir::Failure& failure : compilation.pipeline.failures) {
        if (problems.size() < maximumProblems) {
            problems.push_back(problemOfFailure(snapshot, failure));
        }
    }
    if (compilation.isIrText && !problems.empty()) {
        return problems; // Its diagnostics repeat the failures.
    }
    for (const auto severity : {syntax::Severity::Error, syntax::Severity::Warning}) {
        for (const syntax::Diagnostic& diagnostic : compilation.diagnostics.all()) {
            if (diagnostic.severity == severity && problems.size() < maximumProblems) {
                // In PHP a backtick is an operator, and so stays.
                const QString message = compilation.isIrText ? withQuotes(diagnostic.message)
                                                             : toQString(diagnostic.message);
                problems.push_back(problemAt(snapshot, diagnostic.span, message));
                problems.back().isError = severity == syntax::Severity::Error;
            }
        }
    }
    return problems;
}

} // namespace howdah::views
