// The base classes of the syntax tree and the kinds of its nodes.
#pragma once

#include "compiler/syntax/span.h"

#include <cassert>
#include <cstdint>
#include <string_view>

// Each entry names a struct in expressions.h, statements.h or declarations.h.
// clang-format off
#define HOWDAH_EXPRESSION_NODES(X)                                                                 \
    X(Literal) X(Interpolation) X(ShellCommand) X(MagicConstant) X(Name) X(Constant) X(Variable)   \
    X(ArrayLiteral) X(Index) X(Property) X(StaticProperty) X(ClassConstant) X(ClassName) X(Call)   \
    X(MethodCall) X(StaticCall) X(New) X(Assign) X(AssignReference) X(CompoundAssign) X(Increment) \
    X(Unary) X(Binary) X(Cast) X(Conditional) X(Instanceof) X(Isset) X(Empty) X(Print) X(Clone)    \
    X(Throw) X(Include) X(Eval) X(Match) X(Closure) X(Yield) X(YieldFrom)
#define HOWDAH_STATEMENT_NODES(X)                                                                  \
    X(Block) X(ExpressionStatement) X(Echo) X(If) X(While) X(DoWhile) X(For) X(Foreach) X(Switch)  \
    X(Break) X(Return) X(Global) X(Static) X(Unset) X(Try) X(Goto) X(Label) X(Declare)             \
    X(Namespace) X(Use) X(ConstantStatement) X(FunctionStatement) X(ClassStatement) X(HaltCompiler)
#define HOWDAH_DECLARATION_NODES(X)                                                                \
    X(Function) X(Parameter) X(Class) X(PropertyDeclaration) X(ConstantDeclaration) X(EnumCase)    \
    X(TraitUse)
#define HOWDAH_PART_NODES(X)                                                                       \
    X(File) X(ArrayItem) X(Argument) X(MatchArm) X(Capture) X(IfBranch) X(SwitchCase) X(Catch)     \
    X(StaticVariable) X(Import) X(TraitAdaptation) X(Attribute) X(Type)
#define HOWDAH_NODES(X)                                                                            \
    HOWDAH_EXPRESSION_NODES(X) HOWDAH_STATEMENT_NODES(X) HOWDAH_DECLARATION_NODES(X)               \
    HOWDAH_PART_NODES(X)
// clang-format on

namespace howdah::syntax {

enum class NodeKind : uint8_t {
#define HOWDAH_ENUMERATOR(name) name,
    HOWDAH_NODES(HOWDAH_ENUMERATOR)
#undef HOWDAH_ENUMERATOR
};

// The name of the kind's struct.
std::string_view kindName(NodeKind kind);

// An Ast owns every node; the pointers between nodes own nothing. A pointer is never null unless
// its comment says so.
struct Node {
    explicit Node(NodeKind nodeKind) : kind(nodeKind) {}
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    const NodeKind kind;
    Span span;
    // The line PHP reports for what this node does. In code that spans lines it is often not the
    // first: a method call has the line of the method's name, an operator that of its last operand.
    uint32_t line = 0;

    template <typename T>
    bool is() const {
        return kind == T::staticKind;
    }
    template <typename T>
    T& as() {
        assert(is<T>());
        return static_cast<T&>(*this);
    }
    template <typename T>
    const T& as() const {
        assert(is<T>());
        return static_cast<const T&>(*this);
    }
    // Null for a node of another kind.
    template <typename T>
    T* tryAs() {
        return is<T>() ? static_cast<T*>(this) : nullptr;
    }
    template <typename T>
    const T* tryAs() const {
        return is<T>() ? static_cast<const T*>(this) : nullptr;
    }

    bool isExpression() const { return kind < NodeKind::Block; }
    bool isStatement() const { return kind >= NodeKind::Block && kind < NodeKind::Function; }
};

struct Expression : Node {
    using Node::Node;
    bool parenthesized = false; // The span leaves the parentheses out.
};

struct Statement : Node {
    using Node::Node;
};

template <NodeKind Kind, typename Base = Node>
struct NodeOf : Base {
    static constexpr NodeKind staticKind = Kind;
    NodeOf() : Base(Kind) {}
};

} // namespace howdah::syntax
