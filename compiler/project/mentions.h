// What one file's text says about other files: the paths it includes and the classes it names.
#pragma once

#include "compiler/syntax/ast.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace howdah::project {

/// The string constants that the files so far define, by name.
using PathConstants = std::map<std::string, std::string>;

struct Mentions {
    std::vector<std::string> includes; ///< Paths that are known in full.
    /// For each include whose path is computed, the part before the first unknown piece.
    std::vector<std::string> includePrefixes;
    std::set<std::string> fileNames;  ///< Known strings that look like a PHP file's name.
    std::set<std::string> classNames; ///< Names, and strings that could be names.
    std::vector<std::string> includePathFolders; ///< What the file adds to `include_path`.
};

Mentions findMentions(const syntax::File& file, PathConstants& constants);

bool hasPhpExtension(std::string_view path);

} // namespace howdah::project
