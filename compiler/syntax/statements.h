// The syntax tree's statements.
#pragma once

#include "compiler/syntax/expressions.h"
#include "compiler/syntax/node.h"

#include <cstdint>
#include <string>
#include <vector>

namespace howdah::syntax {

struct ConstantDeclaration;

// Braces, the body of an alternative syntax, or an empty statement.
struct Block : NodeOf<NodeKind::Block, Statement> {
    std::vector<Statement*> statements;
};

struct ExpressionStatement : NodeOf<NodeKind::ExpressionStatement, Statement> {
    Expression* expression = nullptr;
};

// Also `<?=`, and text outside the PHP tags as one string Literal.
struct Echo : NodeOf<NodeKind::Echo, Statement> {
    std::vector<Expression*> values;
    bool isInlineHtml = false;
};

struct IfBranch : NodeOf<NodeKind::IfBranch> {
    Expression* condition = nullptr;
    Statement* body = nullptr;
};

struct If : NodeOf<NodeKind::If, Statement> {
    std::vector<IfBranch*> branches; // The `if`, then each `elseif`.
    Statement* otherwise = nullptr;  // May be null.
};

struct While : NodeOf<NodeKind::While, Statement> {
    Expression* condition = nullptr;
    Statement* body = nullptr;
};

struct DoWhile : NodeOf<NodeKind::DoWhile, Statement> {
    Statement* body = nullptr;
    Expression* condition = nullptr;
};

struct For : NodeOf<NodeKind::For, Statement> {
    std::vector<Expression*> initializers;
    std::vector<Expression*> conditions; // The last one decides.
    std::vector<Expression*> steps;
    Statement* body = nullptr;
};

struct Foreach : NodeOf<NodeKind::Foreach, Statement> {
    Expression* subject = nullptr;
    Expression* key = nullptr;   // May be null.
    Expression* value = nullptr; // An ArrayLiteral destructures.
    Statement* body = nullptr;
    bool byReference = false;    // Only for a written `&$value`, not for a pattern that holds one.
    bool keyByReference = false; // Sema rejects it.
};

struct SwitchCase : NodeOf<NodeKind::SwitchCase> {
    Expression* value = nullptr; // Null for `default`.
    std::vector<Statement*> statements;
    bool endsWithSemicolon = false; // `case 1;`, which PHP deprecates.
};

struct Switch : NodeOf<NodeKind::Switch, Statement> {
    Expression* subject = nullptr;
    std::vector<SwitchCase*> cases;
};

// `break` or `continue`.
struct Break : NodeOf<NodeKind::Break, Statement> {
    bool isContinue = false;
    Expression* operand = nullptr; // May be null.
    uint32_t depth = 1;            // Set by sema: how many loops and switches, from 1.
};

struct Return : NodeOf<NodeKind::Return, Statement> {
    Expression* value = nullptr; // May be null.
};

struct Global : NodeOf<NodeKind::Global, Statement> {
    std::vector<Variable*> variables;
};

struct StaticVariable : NodeOf<NodeKind::StaticVariable> {
    std::string name;
    Expression* initializer = nullptr; // May be null.
};

struct Static : NodeOf<NodeKind::Static, Statement> {
    std::vector<StaticVariable*> variables;
};

struct Unset : NodeOf<NodeKind::Unset, Statement> {
    std::vector<Expression*> targets;
};

struct Catch : NodeOf<NodeKind::Catch> {
    std::vector<Name*> types;
    Variable* variable = nullptr; // May be null.
    Block* body = nullptr;
};

struct Try : NodeOf<NodeKind::Try, Statement> {
    Block* body = nullptr;
    std::vector<Catch*> catches;
    Block* finally = nullptr; // May be null.
};

struct Goto : NodeOf<NodeKind::Goto, Statement> {
    std::string label;
};

struct Label : NodeOf<NodeKind::Label, Statement> {
    std::string name;
};

// After sema only the body matters.
struct Declare : NodeOf<NodeKind::Declare, Statement> {
    std::vector<ConstantDeclaration*> directives;
    Statement* body = nullptr; // May be null.
};

// After sema only the body matters.
struct Namespace : NodeOf<NodeKind::Namespace, Statement> {
    std::string name;      // Empty for the global namespace.
    Block* body = nullptr; // Null in `namespace A;`.
};

enum class ImportKind : uint8_t { Class, Function, Constant };

struct Import : NodeOf<NodeKind::Import> {
    ImportKind importKind = ImportKind::Class;
    std::string name;  // With its group's prefix, and without a leading backslash.
    std::string alias; // Empty without `as`.
};

// Does nothing after sema.
struct Use : NodeOf<NodeKind::Use, Statement> {
    std::vector<Import*> imports;
};

struct ConstantStatement : NodeOf<NodeKind::ConstantStatement, Statement> {
    std::vector<ConstantDeclaration*> constants;
};

struct FunctionStatement : NodeOf<NodeKind::FunctionStatement, Statement> {
    Function* function = nullptr;
};

struct ClassStatement : NodeOf<NodeKind::ClassStatement, Statement> {
    Class* declaration = nullptr;
};

// Does nothing: sema folds __COMPILER_HALT_OFFSET__.
struct HaltCompiler : NodeOf<NodeKind::HaltCompiler, Statement> {
    uint32_t offset = 0;
};

} // namespace howdah::syntax
