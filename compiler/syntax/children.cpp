// Lists the children of each kind of node.
#include "compiler/syntax/children.h"

#include "compiler/syntax/ast.h"

#include <functional>
#include <vector>

namespace howdah::syntax {
namespace {

class ChildLister {
public:
    explicit ChildLister(ChildVisitor& target) : visitor(target) {}

    void list(Interpolation& node) { each(node.parts); }
    void list(ShellCommand& node) { each(node.command); }
    void list(Constant& node) { each(node.name); }
    void list(Variable& node) { each(node.dynamicName); }
    void list(ArrayLiteral& node) { each(node.items); }
    void list(Index& node) { each(node.base, node.index); }
    void list(Property& node) { each(node.object, node.name); }
    void list(StaticProperty& node) { each(node.className, node.name); }
    void list(ClassConstant& node) { each(node.className, node.name); }
    void list(ClassName& node) { each(node.className); }
    void list(Call& node) { each(node.callee, node.arguments); }
    void list(MethodCall& node) { each(node.object, node.name, node.arguments); }
    void list(StaticCall& node) { each(node.className, node.name, node.arguments); }
    void list(New& node) { each(node.className, node.arguments, node.anonymousClass); }
    void list(Assign& node) { each(node.target, node.value); }
    void list(AssignReference& node) { each(node.target, node.value); }
    void list(CompoundAssign& node) { each(node.target, node.value); }
    void list(Increment& node) { each(node.target); }
    void list(Unary& node) { each(node.operand); }
    void list(Binary& node) { each(node.left, node.right); }
    void list(Cast& node) { each(node.operand); }
    void list(Conditional& node) { each(node.condition, node.whenTrue, node.whenFalse); }
    void list(Instanceof& node) { each(node.value, node.className); }
    void list(Isset& node) { each(node.operands); }
    void list(Empty& node) { each(node.operand); }
    void list(Print& node) { each(node.operand); }
    void list(Clone& node) { each(node.operand); }
    void list(Throw& node) { each(node.operand); }
    void list(Include& node) { each(node.path); }
    void list(Eval& node) { each(node.operand); }
    void list(Match& node) { each(node.subject, node.arms); }
    void list(Closure& node) { each(node.function); }
    void list(Yield& node) { each(node.key, node.value); }
    void list(YieldFrom& node) { each(node.operand); }
    void list(Block& node) { each(node.statements); }
    void list(ExpressionStatement& node) { each(node.expression); }
    void list(Echo& node) { each(node.values); }
    void list(If& node) { each(node.branches, node.otherwise); }
    void list(While& node) { each(node.condition, node.body); }
    void list(DoWhile& node) { each(node.body, node.condition); }
    void list(For& node) { each(node.initializers, node.conditions, node.steps, node.body); }
    void list(Foreach& node) { each(node.subject, node.key, node.value, node.body); }
    void list(Switch& node) { each(node.subject, node.cases); }
    void list(Break& node) { each(node.operand); }
    void list(Return& node) { each(node.value); }
    void list(Global& node) { each(node.variables); }
    void list(Static& node) { each(node.variables); }
    void list(Unset& node) { each(node.targets); }
    void list(Try& node) { each(node.body, node.catches, node.finally); }
    void list(Declare& node) { each(node.directives, node.body); }
    void list(Namespace& node) { each(node.body); }
    void list(Use& node) { each(node.imports); }
    void list(ConstantStatement& node) { each(node.constants); }
    void list(FunctionStatement& node) { each(node.function); }
    void list(ClassStatement& node) { each(node.declaration); }
    void list(Function& node) {
        each(node.attributes, node.parameters, node.captures, node.returnType, node.body);
    }
    void list(Parameter& node) { each(node.attributes, node.type, node.defaultValue, node.hooks); }
    void list(Class& node) {
        each(node.attributes, node.backingType, node.parent, node.interfaces, node.members);
    }
    void list(EnumCase& node) { each(node.attributes, node.value); }
    void list(TraitUse& node) { each(node.traits, node.adaptations); }
    void list(File& node) { each(node.statements); }
    void list(ArrayItem& node) { each(node.key, node.value); }
    void list(Argument& node) { each(node.value); }
    void list(MatchArm& node) { each(node.conditions, node.result); }
    void list(IfBranch& node) { each(node.condition, node.body); }
    void list(SwitchCase& node) { each(node.value, node.statements); }
    void list(Catch& node) { each(node.types, node.variable, node.body); }
    void list(StaticVariable& node) { each(node.initializer); }
    void list(TraitAdaptation& node) { each(node.trait, node.insteadOf); }
    void list(Attribute& node) { each(node.name, node.arguments); }
    void list(Type& node) { each(node.name, node.members); }
    // A group's type and attributes belong to its first member, and a promoted property's children
    // to its parameter.
    void list(PropertyDeclaration& node) {
        if (node.promotedFrom != nullptr) {
            return;
        }
        if (!node.continuesGroup) {
            each(node.attributes, node.type);
        }
        each(node.defaultValue, node.hooks);
    }
    void list(ConstantDeclaration& node) {
        if (!node.continuesGroup) {
            each(node.attributes, node.type);
        }
        each(node.value);
    }
    void list(Node& /*leaf*/) {}

private:
    template <typename... Fields>
    void each(Fields&... fields) {
        (visit(fields), ...);
    }
    void visit(Expression*& slot) {
        if (slot != nullptr) {
            visitor.visitExpression(slot);
        }
    }
    void visit(Node* child) {
        if (child != nullptr) {
            visitor.visitOther(*child);
        }
    }
    void visit(Arguments& arguments) { visit(arguments.items); }
    template <typename T>
    void visit(std::vector<T*>& children) {
        for (T*& child : children) {
            visit(child);
        }
    }

    ChildVisitor& visitor;
};

class ChildReader final : public ChildVisitor {
public:
    explicit ChildReader(const std::function<void(const Node&)>& callback) : read(callback) {}

    void visitExpression(Expression*& slot) override { read(*slot); }
    void visitOther(Node& child) override { read(child); }

private:
    const std::function<void(const Node&)>& read;
};

} // namespace

void visitChildren(Node& node, ChildVisitor& visitor) {
    ChildLister lister(visitor);
    switch (node.kind) {
#define HOWDAH_LIST_CHILDREN(name)                                                                 \
    case NodeKind::name:                                                                           \
        lister.list(node.as<name>());                                                              \
        break;
        HOWDAH_NODES(HOWDAH_LIST_CHILDREN)
#undef HOWDAH_LIST_CHILDREN
    }
}

// The reader changes nothing, so the cast is safe.
void forEachChild(const Node& node, const std::function<void(const Node&)>& visit) {
    ChildReader reader(visit);
    visitChildren(const_cast<Node&>(node), reader);
}

} // namespace howdah::syntax
