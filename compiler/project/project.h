// Finds, parses and analyzes all the files of a program, starting from its main script.
#pragma once

#include "compiler/project/inclusion.h"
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
    /// Are read in place of the disk. May be null.
    const FileTexts* overlay = nullptr;
    /// Is told of each file before it is parsed, and returns false to stop. May be empty.
    std::function<bool(const std::string& path)> beforeFile;
};

struct Project {
    /// By file. A tree without parse errors has been through sema.
    std::vector<std::shared_ptr<const syntax::Ast>> trees;
    std::vector<Inclusion> inclusions; ///< By file.
    FileTexts manifests;               ///< Those of Composer that were read.
};

/// `sources` holds the main script and gets the other files, under their real paths.
Project loadProject(syntax::SourceSet& sources, syntax::Diagnostics& diagnostics,
                    const ProjectOptions& options);

} // namespace howdah::project
