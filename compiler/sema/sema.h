// Resolves names and raises the errors, warnings and deprecations of PHP's compiler.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

namespace howdah::sema {

// Rewrites a tree that parsed without errors in place, so that lowering meets no import and no
// relative name; the comments on the nodes say what is set. Errors that come from linking a class
// to its parent, interfaces and traits are left to the runtime.
void analyze(syntax::Ast& ast, const syntax::SourceSet& sources, syntax::Diagnostics& diagnostics);

// Whether PHP compiles the analyzed call to an instruction, whose result cannot be written to.
bool isIntrinsicCall(const syntax::Expression& expression);

// The bit of BuiltinTypes for an analyzed expression whose value PHP's compiler knows; else 0.
uint32_t constantType(const syntax::Expression& expression);

} // namespace howdah::sema
