// The syntax tree's expressions.
#pragma once

#include "compiler/syntax/node.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace howdah::syntax {

struct Class;
struct Function;

// std::monostate is null. Sema turns the constants true, false and null into literals.
using LiteralValue = std::variant<std::monostate, bool, int64_t, double, std::string>;

struct Literal : NodeOf<NodeKind::Literal, Expression> {
    LiteralValue value;
};

// A string with variables in it: "a $b", or a heredoc. Each part is converted to a string.
struct Interpolation : NodeOf<NodeKind::Interpolation, Expression> {
    std::vector<Expression*> parts;
    bool isHeredoc = false;
};

// Backticks. Sema replaces it with a call to shell_exec().
struct ShellCommand : NodeOf<NodeKind::ShellCommand, Expression> {
    Expression* command = nullptr;
};

enum class Magic : uint8_t {
    Line,
    File,
    Directory,
    Class,
    Trait,
    Method,
    Function,
    Property,
    Namespace
};

// Sema folds all of these but __CLASS__ in a trait or a closure. That one is the name of the scope
// at run time, or "" without one.
struct MagicConstant : NodeOf<NodeKind::MagicConstant, Expression> {
    Magic which = Magic::Line;
};

enum class NameForm : uint8_t { Unqualified, Qualified, FullyQualified, Relative };
enum class SpecialClass : uint8_t { None, Self, Parent, Static };

// The name of a class, function or constant. It is no value: it stands only where a field says so.
struct Name : NodeOf<NodeKind::Name, Expression> {
    std::string text; // As written, less a leading "\" or "namespace\".
    NameForm form = NameForm::Unqualified;

    // Set by sema. Fully qualified, without a leading backslash, in the case it was written in.
    std::string resolved;
    // The global function or constant to use when `resolved` does not exist; otherwise empty.
    std::string fallback;
    SpecialClass special = SpecialClass::None;
};

struct Constant : NodeOf<NodeKind::Constant, Expression> {
    Name* name = nullptr;
};

// $name, or $$dynamicName. ${'a'} is parsed as $a.
struct Variable : NodeOf<NodeKind::Variable, Expression> {
    std::string name;
    Expression* dynamicName = nullptr; // Null for a plain variable.
    // Written "${...}" inside a string, which PHP deprecates.
    bool dollarBrace = false;
};

struct ArrayItem : NodeOf<NodeKind::ArrayItem> {
    Expression* key = nullptr; // May be null.
    Expression* value = nullptr;
    bool byReference = false;
    bool spread = false;
};

enum class ArraySyntax : uint8_t { Brackets, ArrayKeyword, ListKeyword };

// An array or, as the target of an assignment or a foreach, a destructuring pattern.
struct ArrayLiteral : NodeOf<NodeKind::ArrayLiteral, Expression> {
    std::vector<ArrayItem*> items; // Null for a skipped position: [, $b].
    ArraySyntax syntax = ArraySyntax::Brackets;
};

struct Index : NodeOf<NodeKind::Index, Expression> {
    Expression* base = nullptr;
    Expression* index = nullptr; // Null in $a[].
};

// Here and below, a member's name that is written out is a string Literal.
struct Property : NodeOf<NodeKind::Property, Expression> {
    Expression* object = nullptr;
    Expression* name = nullptr;
    bool nullsafe = false;
};

// Here and below, `className` is a Name, or an expression that gives an object or a string.
struct StaticProperty : NodeOf<NodeKind::StaticProperty, Expression> {
    Expression* className = nullptr;
    Expression* name = nullptr;
};

struct ClassConstant : NodeOf<NodeKind::ClassConstant, Expression> {
    Expression* className = nullptr;
    Expression* name = nullptr;
};

// X::class. Sema folds it when X is an ordinary Name.
struct ClassName : NodeOf<NodeKind::ClassName, Expression> {
    Expression* className = nullptr;
};

struct Argument : NodeOf<NodeKind::Argument> {
    std::string name; // Empty for a positional argument.
    Expression* value = nullptr;
    bool spread = false;
};

struct Arguments {
    std::vector<Argument*> items;
    bool makesCallable = false; // f(...)
};

// `exit`, `die` and `clone` with an argument list are parsed as calls to \exit and \clone. Sema
// adds the description that PHP gives to a call of assert() with one argument.
struct Call : NodeOf<NodeKind::Call, Expression> {
    Expression* callee = nullptr; // A Name, or an expression that gives a callable.
    Arguments arguments;
};

struct MethodCall : NodeOf<NodeKind::MethodCall, Expression> {
    Expression* object = nullptr;
    Expression* name = nullptr;
    Arguments arguments;
    bool nullsafe = false;
};

struct StaticCall : NodeOf<NodeKind::StaticCall, Expression> {
    Expression* className = nullptr;
    Expression* name = nullptr;
    Arguments arguments;
};

// Exactly one of `className` and `anonymousClass` is set.
struct New : NodeOf<NodeKind::New, Expression> {
    Expression* className = nullptr;
    Class* anonymousClass = nullptr;
    Arguments arguments;
};

struct Assign : NodeOf<NodeKind::Assign, Expression> {
    Expression* target = nullptr; // An ArrayLiteral destructures.
    Expression* value = nullptr;
};

struct AssignReference : NodeOf<NodeKind::AssignReference, Expression> {
    Expression* target = nullptr;
    Expression* value = nullptr;
};

enum class BinaryOperator : uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Concat,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Spaceship,
    And, // && and `and`
    Or,  // || and `or`
    Xor,
    Coalesce,
    Pipe,
};

// $a += 1, and $a ??= 1 with BinaryOperator::Coalesce.
struct CompoundAssign : NodeOf<NodeKind::CompoundAssign, Expression> {
    BinaryOperator op = BinaryOperator::Add;
    Expression* target = nullptr;
    Expression* value = nullptr;
};

struct Increment : NodeOf<NodeKind::Increment, Expression> {
    Expression* target = nullptr;
    bool isDecrement = false;
    bool isPrefix = false;
};

enum class UnaryOperator : uint8_t { Not, BitNot, Plus, Minus, Silence };

struct Unary : NodeOf<NodeKind::Unary, Expression> {
    UnaryOperator op = UnaryOperator::Not;
    Expression* operand = nullptr;
};

struct Binary : NodeOf<NodeKind::Binary, Expression> {
    BinaryOperator op = BinaryOperator::Add;
    Expression* left = nullptr;
    Expression* right = nullptr;
};

// Sema rejects Unset. Void stands only where the result is discarded.
enum class CastType : uint8_t { Bool, Int, Float, String, Array, Object, Unset, Void };

struct Cast : NodeOf<NodeKind::Cast, Expression> {
    CastType type = CastType::Bool;
    Expression* operand = nullptr;
};

struct Conditional : NodeOf<NodeKind::Conditional, Expression> {
    Expression* condition = nullptr;
    Expression* whenTrue = nullptr; // Null in $a ?: $b.
    Expression* whenFalse = nullptr;
};

struct Instanceof : NodeOf<NodeKind::Instanceof, Expression> {
    Expression* value = nullptr;
    Expression* className = nullptr;
};

struct Isset : NodeOf<NodeKind::Isset, Expression> {
    std::vector<Expression*> operands;
};

struct Empty : NodeOf<NodeKind::Empty, Expression> {
    Expression* operand = nullptr;
};

struct Print : NodeOf<NodeKind::Print, Expression> {
    Expression* operand = nullptr;
};

struct Clone : NodeOf<NodeKind::Clone, Expression> {
    Expression* operand = nullptr;
};

struct Throw : NodeOf<NodeKind::Throw, Expression> {
    Expression* operand = nullptr;
};

struct Include : NodeOf<NodeKind::Include, Expression> {
    Expression* path = nullptr;
    bool required = false;
    bool once = false;
};

struct Eval : NodeOf<NodeKind::Eval, Expression> {
    Expression* operand = nullptr;
};

struct MatchArm : NodeOf<NodeKind::MatchArm> {
    std::vector<Expression*> conditions; // Empty for `default`.
    Expression* result = nullptr;
};

struct Match : NodeOf<NodeKind::Match, Expression> {
    Expression* subject = nullptr;
    std::vector<MatchArm*> arms;
};

// A closure or an arrow function.
struct Closure : NodeOf<NodeKind::Closure, Expression> {
    Function* function = nullptr;
};

struct Yield : NodeOf<NodeKind::Yield, Expression> {
    Expression* key = nullptr;   // May be null.
    Expression* value = nullptr; // May be null.
};

struct YieldFrom : NodeOf<NodeKind::YieldFrom, Expression> {
    Expression* operand = nullptr;
};

std::string_view spelling(BinaryOperator op);
std::string_view spelling(UnaryOperator op);
std::string_view spelling(CastType type);
std::string_view spelling(Magic which);

// The text of a string Literal; null for any other expression.
const std::string* stringLiteral(const Expression& expression);

// Whether it is the plain variable of that name, given without the dollar sign.
bool isVariableNamed(const Expression& expression, std::string_view name);

} // namespace howdah::syntax
