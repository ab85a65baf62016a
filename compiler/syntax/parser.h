// Parses a PHP 8.5 file into a syntax tree.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

#include <cstdint>

namespace howdah::syntax {

// After an error the tree holds the statements that did parse, and is not fit for sema.
// The parser and every later phase recurse over the tree: see limits.h for the stack they need.
Ast parse(const SourceSet& sources, uint32_t file, Diagnostics& diagnostics);

} // namespace howdah::syntax
