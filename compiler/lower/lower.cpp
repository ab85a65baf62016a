// Lowers each file's script, with the things that PHP does while it loads the file.
#include "compiler/lower/lower.h"

#include "compiler/lower/constructs.h"
#include "compiler/syntax/diagnostic.h"

#include <algorithm>
#include <filesystem>

namespace howdah::lower {

namespace {

using syntax::Diagnostic;
using syntax::PhpLevel;

abi::Raise raiseLevel(const Diagnostic& diagnostic) {
    switch (diagnostic.level) {
    case PhpLevel::ParseError:
        return abi::Raise::ParseError;
    case PhpLevel::Warning:
        return abi::Raise::Warning;
    case PhpLevel::CompileWarning:
        return abi::Raise::CompileWarning;
    case PhpLevel::Deprecated:
        return abi::Raise::Deprecated;
    default:
        return abi::Raise::FatalError;
    }
}

/// What PHP reports while it compiles the file; an error is the last entry.
std::vector<const Diagnostic*> reportsOf(uint32_t file, const syntax::Diagnostics& diagnostics) {
    std::vector<const Diagnostic*> reports;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        const bool isError = diagnostic.severity == syntax::Severity::Error;
        if (diagnostic.span.file == file && (isError || diagnostic.level != PhpLevel::None)) {
            reports.push_back(&diagnostic);
            if (isError) {
                break;
            }
        }
    }
    return reports;
}

bool endsInError(const std::vector<const Diagnostic*>& reports) {
    return !reports.empty() && reports.back()->severity == syntax::Severity::Error;
}

class ScriptLowering {
public:
    ScriptLowering(ProgramLowering& program, const syntax::File* file, uint32_t index,
                   std::vector<const Diagnostic*> reports)
        : lowering(program, index, index, {.strictTypes = file && file->strictTypes}), file(file),
          reports(std::move(reports)) {}

    void lower(At end) {
        if (file) {
            declareHoisted();
        }
        raiseReportsBefore(UINT32_MAX);
        if (file) {
            lowerStatements(lowering, file->statements);
        }
        lowering.returnValue(end, lowering.integer(1));
        lowering.complete(end);
    }

private:
    void raiseReportsBefore(uint32_t offset) {
        for (; raised < reports.size() && reports[raised]->span.begin < offset; ++raised) {
            const Diagnostic& report = *reports[raised];
            lowering.emit(
                At(report.span, report.line), Op::Raise, {},
                {.number = static_cast<int64_t>(raiseLevel(report)), .name = report.message});
        }
    }

    void declareHoisted() {
        ProgramLowering& program = lowering.program;
        for (const syntax::Function* function : file->functions) {
            const uint32_t index = program.functionIndex(*function, lowering.surroundings);
            if (function->isHoisted) {
                lowering.emit(At(function->nameSpan, function->line), Op::DeclareFunction, {},
                              {.function = index});
            }
        }
        for (const syntax::Class* declaration : file->classes) {
            const uint32_t index = program.classIndex(*declaration, lowering.surroundings);
            if (declaration->isHoisted) {
                raiseReportsBefore(declaration->span.end);
                lowering.emit(At(declaration->nameSpan, declaration->line), Op::DeclareClassEarly,
                              {}, {.number = index});
            }
        }
    }

    FunctionLowering lowering;
    const syntax::File* file; ///< Null when it has an error.
    std::vector<const Diagnostic*> reports;
    size_t raised = 0;
};

/// Script n is function n.
void addScript(ProgramLowering& program, const syntax::SourceFile& source, uint32_t index,
               const syntax::File* file) {
    const std::string symbol =
        index == 0 ? "main" : std::filesystem::path(source.path()).filename().string();
    program.addFunction(
        {.kind = abi::FunctionDeclaration::Kind::Script, .name = "{main}", .line = 1}, symbol,
        {index, 0, static_cast<uint32_t>(source.text().size())},
        {.strictTypes = file && file->strictTypes});
    program.module.program.files.push_back({.path = source.path(), .script = index});
}

} // namespace

ir::Module lowerProgram(std::span<const syntax::File* const> files,
                        const syntax::SourceSet& sources, syntax::Diagnostics& diagnostics) {
    std::vector<std::vector<const Diagnostic*>> reports;
    std::vector<const syntax::File*> trees;
    for (uint32_t index = 0; index < files.size(); ++index) {
        reports.push_back(reportsOf(index, diagnostics));
        trees.push_back(endsInError(reports.back()) ? nullptr : files[index]);
    }
    std::vector<const syntax::File*> sound = trees;
    std::erase(sound, nullptr);

    ProgramLowering program(sound, sources);
    for (uint32_t index = 0; index < files.size(); ++index) {
        addScript(program, sources.file(index), index, trees[index]);
    }
    // Functions are declared first so that each has its own file's strictness, whoever calls it.
    for (const syntax::File* file : sound) {
        for (const syntax::Function* function : file->functions) {
            program.functionIndex(*function, {.strictTypes = file->strictTypes});
        }
    }
    for (uint32_t index = 0; index < files.size(); ++index) {
        const syntax::SourceFile& source = sources.file(index);
        const auto size = static_cast<uint32_t>(source.text().size());
        ScriptLowering(program, trees[index], index, std::move(reports[index]))
            .lower(At({index, size, size}, source.line(size)));
    }
    program.lowerQueued();
    return std::move(program.module);
}

} // namespace howdah::lower
