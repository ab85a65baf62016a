// Reading the project's files, and compiling them as far as the IR.
#pragma once

#include "compiler/ir/module.h"
#include "compiler/passes/pipeline.h"

#include <QString>
#include <QStringList>
#include <string>

namespace howdah::passes::testing {

QString sourcePath(const QString& relative);
QStringList findFiles(const QString& folder, const QString& pattern);
std::string readFile(const QString& path);
void writeFile(const QString& path, const std::string& text);
/// `HOWDAH_REGENERATE=1` makes the tests rewrite the files that they would compare with.
bool isRegenerating();

ir::Module lowerPhp(const std::string& text);
/// Every stage is verified and recorded.
PipelineResult runAllPasses(ir::Module module);
std::string describeAll(const ir::Module& module, const std::vector<ir::Failure>& failures);

/// Runs the passes that an IR file names, and gives the functions or the failures as text.
struct FileOutcome {
    std::string text;
    std::string prefix; ///< What the file's name must start with: "leak_", "fail_" or nothing.
};
FileOutcome runIrFile(const std::string& text);

/// The tables of docs/ir.md and docs/passes.md.
std::string makeOpReference();
std::string makePassList();

} // namespace howdah::passes::testing
