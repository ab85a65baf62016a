// Walks a file's top-level statements, whose functions and classes PHP declares early.
#include "compiler/sema/sema.h"
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

#include <vector>

namespace howdah::sema {
namespace {

void analyzeTopStatements(Context& context, const std::vector<Statement*>& statements);

void analyzeTopStatement(Context& context, Statement& statement) {
    if (auto* block = statement.tryAs<Block>()) {
        analyzeTopStatements(context, block->statements);
        return;
    }
    if (auto* space = statement.tryAs<Namespace>()) {
        beginNamespace(context, *space);
        if (space->body != nullptr) {
            analyzeTopStatements(context, space->body->statements);
            endNamespace(context);
        }
        return;
    }
    if (auto* function = statement.tryAs<FunctionStatement>()) {
        analyzeNamedFunction(context, *function->function, true);
    } else if (auto* type = statement.tryAs<ClassStatement>()) {
        analyzeClass(context, *type->declaration, true);
    } else {
        analyzeStatement(context, statement);
    }
    if (context.hasBracedNamespace && !context.inNamespace && !statement.is<HaltCompiler>()) {
        context.error(statement, "No code may exist outside of namespace {{}}");
    }
}

void analyzeTopStatements(Context& context, const std::vector<Statement*>& statements) {
    for (Statement* statement : statements) {
        analyzeTopStatement(context, *statement);
    }
}

} // namespace

void analyze(Ast& ast, const SourceSet& sources, Diagnostics& diagnostics) {
    FunctionScope topLevel;
    Context context{.ast = ast, .source = sources.file(ast.file()), .diagnostics = diagnostics};
    context.functionScope = &topLevel;
    const std::vector<Statement*>& statements = ast.root().statements;
    if (!statements.empty() && statements.back()->is<HaltCompiler>()) {
        context.haltOffset = statements.back()->as<HaltCompiler>().offset;
    }
    analyzeTopStatements(context, statements);
    topLevel.jumps.finish(context);
    warnOfMissingNames(context);
}

} // namespace howdah::sema
