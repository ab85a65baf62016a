// The one list of each node's children, for walks that read a tree and walks that rewrite it.
#pragma once

#include "compiler/syntax/ast.h"

namespace howdah::syntax {

// Sees each child that is not null, in source order, and may replace an expression.
class ChildVisitor {
public:
    ChildVisitor() = default;
    ChildVisitor(const ChildVisitor&) = delete;
    ChildVisitor& operator=(const ChildVisitor&) = delete;
    virtual ~ChildVisitor() = default;

    virtual void visitExpression(Expression*& slot) = 0;
    virtual void visitOther(Node& child) = 0;
};

void visitChildren(Node& node, ChildVisitor& visitor);

} // namespace howdah::syntax
