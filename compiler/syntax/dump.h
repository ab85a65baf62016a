// Tokens and syntax trees as text, for `howdahc emit` and the workbench.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/source.h"

#include <string>

namespace howdah::syntax {

// A token a line: position, kind and text. White space is left out.
std::string dumpTokens(const SourceFile& file);

// A node a line, indented by depth: kind, details and position.
std::string dumpAst(const Ast& ast, const SourceSet& sources);

// What a node holds besides its children, such as an operator or a name. May be empty.
std::string describeNode(const Node& node);

} // namespace howdah::syntax
