// Finds the innermost statement around each instruction's span.
#include "compiler/teach/statements.h"

#include "compiler/syntax/ast.h"

#include <map>

namespace howdah::teach {

namespace {

/// From each offset at which the innermost statement changes, to that statement's start.
using StatementMap = std::map<uint32_t, uint32_t>;

void mapStatements(const syntax::Node& node, uint32_t enclosing, StatementMap& map) {
    // A function's parameters and its closing brace count as two statements of their own.
    const bool counts = (node.isStatement() && !node.is<syntax::Block>()) ||
                        node.is<syntax::Function>() || node.is<syntax::Catch>();
    if (counts) {
        map[node.span.begin] = node.span.begin;
    }
    syntax::forEachChild(node, [&](const syntax::Node& child) {
        mapStatements(child, counts ? node.span.begin : enclosing, map);
    });
    if (node.is<syntax::Function>()) {
        map.emplace(node.span.end - 1, node.span.end - 1);
    }
    if (counts) {
        map[node.span.end] = enclosing;
    }
}

} // namespace

std::unordered_map<ir::InstructionId, uint64_t> statementsOf(const driver::Compilation& compilation) {
    std::vector<StatementMap> files(compilation.trees.size(), StatementMap{{0, 0}});
    for (size_t file = 0; file < files.size(); ++file) {
        mapStatements(compilation.trees[file]->root(), 0, files[file]);
    }
    std::unordered_map<ir::InstructionId, uint64_t> statements;
    for (const ir::Function& function : compilation.module->functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                const syntax::Span span = instruction.span;
                const uint32_t start = span.file < files.size()
                                           ? std::prev(files[span.file].upper_bound(span.begin))->second
                                           : instruction.line;
                statements.emplace(instruction.id, uint64_t{span.file} << 32 | start);
            }
        }
    }
    return statements;
}

} // namespace howdah::teach
