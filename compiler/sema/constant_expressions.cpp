// The rules for defaults, constants and attribute arguments, which allow few operations.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/children.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace howdah::sema {
namespace {

std::optional<bool> literalTruth(const Expression& expression) {
    const auto* literal = expression.tryAs<Literal>();
    if (literal == nullptr) {
        return std::nullopt;
    }
    if (const auto* text = std::get_if<std::string>(&literal->value)) {
        return !text->empty() && *text != "0";
    }
    const LiteralValue& value = literal->value;
    return value != LiteralValue() && value != LiteralValue(false) &&
           value != LiteralValue(int64_t{0}) && value != LiteralValue(0.0);
}

// PHP drops an operand that a literal rules out before it looks for invalid operations.
Expression* withoutDeadOperand(Context& context, Expression& expression) {
    if (const auto* conditional = expression.tryAs<Conditional>()) {
        const std::optional<bool> truth = literalTruth(*conditional->condition);
        if (truth == true) {
            return conditional->whenTrue != nullptr ? conditional->whenTrue
                                                    : conditional->condition;
        }
        return truth ? conditional->whenFalse : nullptr;
    }
    const auto* binary = expression.tryAs<Binary>();
    if (binary == nullptr || !binary->left->is<Literal>()) {
        return nullptr;
    }
    if (binary->op == BinaryOperator::Coalesce) {
        return constantType(*binary->left) == BuiltinTypes::null ? binary->right : binary->left;
    }
    const bool truth = literalTruth(*binary->left) == true;
    const bool decides = binary->op == (truth ? BinaryOperator::Or : BinaryOperator::And);
    return decides ? context.literal(expression, truth) : nullptr;
}

bool isConstantOperation(const Expression& expression) {
    switch (expression.kind) {
    case NodeKind::Literal:
    case NodeKind::MagicConstant:
    case NodeKind::Name:
    case NodeKind::Constant:
    case NodeKind::ArrayLiteral:
    case NodeKind::Index:
    case NodeKind::Property:
    case NodeKind::ClassConstant:
    case NodeKind::ClassName:
    case NodeKind::New:
    case NodeKind::Cast:
    case NodeKind::Conditional:
        return true;
    case NodeKind::Unary:
        return expression.as<Unary>().op != UnaryOperator::Silence;
    case NodeKind::Binary:
        return expression.as<Binary>().op != BinaryOperator::Pipe;
    case NodeKind::Call:
        return expression.as<Call>().arguments.makesCallable;
    case NodeKind::StaticCall:
        return expression.as<StaticCall>().arguments.makesCallable;
    case NodeKind::Closure:
        return expression.as<Closure>().function->functionKind == FunctionKind::Closure;
    default:
        return false;
    }
}

bool isWrittenName(const Expression& expression) {
    return expression.is<Name>() || expression.is<Literal>();
}

bool isStaticKeyword(const Expression& expression) {
    return expression.is<Name>() && expression.as<Name>().special == SpecialClass::Static;
}

// Runs on an analyzed expression.
class ConstantChecker final : public ChildVisitor {
public:
    ConstantChecker(Context& current, uint32_t reportedLine, bool objectsAllowed)
        : context(current), line(reportedLine), allowsObjects(objectsAllowed) {}

    void visitExpression(Expression*& slot) override {
        while (Expression* simpler = withoutDeadOperand(context, *slot)) {
            slot = simpler;
        }
        if (const char* problem = findProblem(*slot)) {
            context.report(PhpLevel::FatalError, *slot, line, problem);
        } else if (!slot->is<Closure>()) {
            visitChildren(*slot, *this);
        }
    }

    void visitOther(Node& child) override {
        if (child.is<Argument>() && child.as<Argument>().spread) {
            context.report(PhpLevel::FatalError, child, line,
                           "Argument unpacking in constant expressions is not supported");
        }
        visitChildren(child, *this);
    }

private:
    const char* findProblem(const Expression& expression) const {
        if (!isConstantOperation(expression)) {
            return "Constant expression contains invalid operations";
        }
        switch (expression.kind) {
        case NodeKind::ClassConstant:
            return classConstantProblem(*expression.as<ClassConstant>().className);
        case NodeKind::ClassName:
            return classNameProblem(*expression.as<ClassName>().className);
        case NodeKind::New:
            return newProblem(expression.as<New>());
        case NodeKind::Cast:
            return expression.as<Cast>().type == CastType::Object && !allowsObjects
                       ? "Object casts are not supported in this context"
                       : nullptr;
        case NodeKind::Closure:
            return closureProblem(*expression.as<Closure>().function);
        case NodeKind::Call:
            return calleeProblem(*expression.as<Call>().callee);
        case NodeKind::StaticCall:
            return staticCallProblem(expression.as<StaticCall>());
        default:
            return nullptr;
        }
    }

    static const char* classConstantProblem(const Expression& className) {
        if (!isWrittenName(className)) {
            return "Dynamic class names are not allowed in compile-time class constant references";
        }
        return isStaticKeyword(className) ? R"("static::" is not allowed in compile-time constants)"
                                          : nullptr;
    }

    static const char* classNameProblem(const Expression& className) {
        if (!isWrittenName(className)) {
            return "(expression)::class cannot be used in constant expressions";
        }
        return isStaticKeyword(className)
                   ? "static::class cannot be used for compile-time class name resolution"
                   : nullptr;
    }

    static const char* classProblem(const Expression& className) {
        if (!isWrittenName(className) && constantType(className) != BuiltinTypes::string) {
            return "Cannot use dynamic class name in constant expression";
        }
        return isStaticKeyword(className) ? R"("static" is not allowed in compile-time constants)"
                                          : nullptr;
    }

    const char* newProblem(const New& creation) const {
        if (!allowsObjects) {
            return "New expressions are not supported in this context";
        }
        return creation.anonymousClass != nullptr
                   ? "Cannot use anonymous class in constant expression"
                   : classProblem(*creation.className);
    }

    static const char* closureProblem(const Function& closure) {
        if (!closure.modifiers.isStatic) {
            return "Closures in constant expressions must be static";
        }
        return closure.captures.empty() ? nullptr
                                        : "Cannot use(...) variables in constant expression";
    }

    static const char* calleeProblem(const Expression& callee) {
        if (!isWrittenName(callee)) {
            return "Cannot use dynamic function name in constant expression";
        }
        return callee.is<Name>() || stringLiteral(callee) != nullptr ? nullptr
                                                                     : "Illegal function name";
    }

    static const char* staticCallProblem(const StaticCall& call) {
        if (const char* problem = classProblem(*call.className)) {
            return problem;
        }
        return call.name->is<Literal>() ? nullptr
                                        : "Cannot use dynamic method name in constant expression";
    }

    Context& context;
    uint32_t line;
    bool allowsObjects;
};

} // namespace

void analyzeConstantExpression(Context& context, const Node& owner, Expression*& slot,
                               bool allowsObjects) {
    if (slot == nullptr) {
        return;
    }

    const Scoped inConstant(context.inConstantExpression, true);
    analyzeExpression(context, slot);
    ConstantChecker(context, owner.line, allowsObjects).visitExpression(slot);
}

} // namespace howdah::sema
