// Finds, parses and analyzes all the files of a program, starting from its main script.
#pragma once

#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace howdah::syntax {
class Ast;
} // namespace howdah::syntax

namespace howdah::project {

/// A program with more files is refused.
constexpr size_t mostFiles = 20'000;

struct ProjectOptions {
    /// Every `.php`, `.inc`, `.phtml` and `.tpl` file below these is compiled in.
    std::vector<std::string> includeFolders;
    /// Is told of each file before it is parsed, and returns false to stop. May be empty.
    std::function<bool(const std::string& path)> beforeFile;
};

/// `sources` holds the main script and gets the other files, under their real paths. The result has
/// a tree for each file; one without parse errors has been through sema.
std::vector<std::shared_ptr<const syntax::Ast>> loadProject(syntax::SourceSet& sources,
                                                            syntax::Diagnostics& diagnostics,
                                                            const ProjectOptions& options);

} // namespace howdah::project
