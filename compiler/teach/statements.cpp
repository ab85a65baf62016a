// Finds the innermost statement around each instruction's span.
#include "compiler/teach/statements.h"

#include "compiler/syntax/ast.h"

#include <map>

namespace howdah::teach {

namespace {

/// From each offset at which the innermost statement changes, to that statement.
using StatementMap = std::map<uint32_t, syntax::Span>;

void mapStatements(const syntax::Node& node, syntax::Span enclosing, StatementMap& map) {
    // A function's parameters and its closing brace count as two statements of their own.
    const bool counts = (node.isStatement() && !node.is<syntax::Block>()) ||
                        node.is<syntax::Function>() || node.is<syntax::Catch>();
    if (counts) {
        map[node.span.begin] = node.span;
    }
    syntax::forEachChild(node, [&](const syntax::Node& child) {
        mapStatements(child, counts ? node.span : enclosing, map);
    });
    if (node.is<syntax::Function>()) {
        map.emplace(node.span.end - 1,
                    syntax::Span{node.span.file, node.span.end - 1, node.span.end});
    }
    if (counts) {
        map[node.span.end] = enclosing;
    }
}

} // namespace

Statements statementsOf(const driver::Compilation& compilation) {
    std::vector<StatementMap> files(compilation.trees.size(), StatementMap{{0, {}}});
    for (size_t file = 0; file < files.size(); ++file) {
        mapStatements(compilation.trees[file]->root(), {}, files[file]);
    }
    Statements statements;
    for (const ir::Function& function : compilation.module->functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                const syntax::Span span = instruction.span;
                statements.emplace(
                    instruction.id,
                    span.file < files.size()
                        ? std::prev(files[span.file].upper_bound(span.begin))->second
                        : syntax::Span{span.file, instruction.line, instruction.line});
            }
        }
    }
    return statements;
}

} // namespace howdah::teach
