// The syntax tree of one file, which owns its nodes, and the walk over a node's children.
#pragma once

#include "compiler/syntax/declarations.h" // IWYU pragma: export
#include "compiler/syntax/expressions.h"  // IWYU pragma: export
#include "compiler/syntax/node.h"         // IWYU pragma: export
#include "compiler/syntax/span.h"
#include "compiler/syntax/statements.h" // IWYU pragma: export

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace howdah::syntax {

struct File : NodeOf<NodeKind::File> {
    std::vector<Statement*> statements;

    // Set by sema. The lists are in source order and hold nested declarations too.
    bool strictTypes = false;
    std::vector<Function*> functions; // Named functions: no methods and no closures.
    std::vector<Class*> classes;      // Anonymous ones too.
};

// Nodes are freed from a flat list, so a deep tree needs no stack to die.
class Ast {
public:
    explicit Ast(uint32_t file = 0) : rootNode(make<File>(Span{file, 0, 0}, 1)) {}

    File& root() { return *rootNode; }
    const File& root() const { return *rootNode; }
    uint32_t file() const { return rootNode->span.file; }

    template <typename T>
    T* make(Span span, uint32_t line) {
        auto owner = std::make_unique<T>();
        T* node = owner.get();
        node->span = span;
        node->line = line;
        nodes.push_back(std::move(owner));
        return node;
    }

private:
    std::vector<std::unique_ptr<Node>> nodes;
    File* rootNode;
};

// Calls `visit` on each child that is not null, in source order.
void forEachChild(const Node& node, const std::function<void(const Node&)>& visit);

} // namespace howdah::syntax
