// Dispatches on an expression's kind, with the rules for the operators that have few.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/children.h"
#include "compiler/syntax/diagnostic.h"

#include <cstdint>

namespace howdah::sema {
namespace {

class ChildAnalyzer final : public ChildVisitor {
public:
    explicit ChildAnalyzer(Context& current) : context(current) {}

    void visitExpression(Expression*& slot) override { analyzeExpression(context, slot); }
    void visitOther(Node& child) override {
        if (child.isStatement()) {
            analyzeStatement(context, static_cast<Statement&>(child));
        } else {
            visitChildren(child, *this);
        }
    }

private:
    Context& context;
};

void checkConditional(Context& context, const Conditional& outer) {
    const auto* inner = outer.condition->tryAs<Conditional>();
    if (inner == nullptr || inner->parenthesized) {
        return;
    }
    if (inner->whenTrue != nullptr && outer.whenTrue != nullptr) {
        context.error(outer, "Unparenthesized `a ? b : c ? d : e` is not supported. Use either "
                             "`(a ? b : c) ? d : e` or `a ? b : (c ? d : e)`");
    } else if (inner->whenTrue != nullptr) {
        context.error(outer, "Unparenthesized `a ? b : c ?: d` is not supported. Use either "
                             "`(a ? b : c) ?: d` or `a ? b : (c ?: d)`");
    } else if (outer.whenTrue != nullptr) {
        context.error(outer, "Unparenthesized `a ?: b ? c : d` is not supported. Use either "
                             "`(a ?: b) ? c : d` or `a ?: (b ? c : d)`");
    }
}

void checkPipe(Context& context, const Binary& binary) {
    const auto* closure = binary.right->tryAs<Closure>();
    if (binary.op == BinaryOperator::Pipe && closure != nullptr && !closure->parenthesized &&
        closure->function->functionKind == FunctionKind::Arrow) {
        context.report(PhpLevel::FatalError, *closure, context.source.line(binary.span.begin),
                       "Arrow functions on the right hand side of |> must be parenthesized");
    }
}

void checkMatch(Context& context, const Match& match) {
    int defaults = 0;
    for (const MatchArm* arm : match.arms) {
        if (arm->conditions.empty() && ++defaults > 1) {
            context.error(*arm, "Match expressions may only contain one default arm");
        }
    }
}

void checkIsset(Context& context, const Isset& test) {
    for (const Expression* operand : test.operands) {
        if (!isPlace(*operand)) {
            context.error(*operand,
                          "Cannot use isset() on the result of an expression (you can use "
                          "\"null !== expression\" instead)");
        }
    }
}

void checkInterpolation(Context& context, const Interpolation& string) {
    uint32_t line = string.parts.front()->line;
    for (const Expression* part : string.parts) {
        const auto* variable =
            (part->is<Index>() ? part->as<Index>().base : part)->tryAs<Variable>();
        if (variable != nullptr && variable->dollarBrace) {
            context.report(PhpLevel::Deprecated, *part, line,
                           variable->dynamicName == nullptr
                               ? "Using ${var} in strings is deprecated, use {$var} instead"
                               : "Using ${expr} (variable variables) in strings is deprecated, use "
                                 "{${expr}} instead");
        }
        line = part->line;
    }
}

// For the kinds whose children are all plainly read.
void checkOperator(Context& context, const Expression& expression) {
    switch (expression.kind) {
    case NodeKind::Conditional:
        checkConditional(context, expression.as<Conditional>());
        break;
    case NodeKind::Binary:
        checkPipe(context, expression.as<Binary>());
        break;
    case NodeKind::Match:
        checkMatch(context, expression.as<Match>());
        break;
    case NodeKind::Isset:
        checkIsset(context, expression.as<Isset>());
        break;
    case NodeKind::Interpolation:
        checkInterpolation(context, expression.as<Interpolation>());
        break;
    case NodeKind::Cast:
        if (expression.as<Cast>().type == CastType::Unset) {
            context.error(expression, "The (unset) cast is no longer supported");
        }
        break;
    case NodeKind::Eval:
        context.warn(PhpLevel::None, expression,
                     "eval() is not supported by Howdah: reaching it throws an Error");
        break;
    default:
        break;
    }
}

} // namespace

void analyzeChildren(Context& context, Node& node) {
    ChildAnalyzer analyzer(context);
    visitChildren(node, analyzer);
}

// A class that a literal string names is fully qualified.
void analyzeClassReference(Context& context, Expression*& slot) {
    if (auto* name = slot->tryAs<Name>()) {
        resolveClass(context, *name);
        if (!context.inConstantExpression) {
            checkSpecialClass(context, *name);
        }
        noteClassUse(context, *name);
        return;
    }
    analyzeExpression(context, slot);
    const uint32_t type = constantType(*slot);
    if (type != 0 && type != BuiltinTypes::string) {
        context.error(*slot, "Illegal class name");
    }
}

void analyzeExpression(Context& context, Expression*& slot) {
    if (slot == nullptr) {
        return;
    }
    switch (slot->kind) {
    case NodeKind::Variable:
    case NodeKind::Index:
    case NodeKind::Property:
    case NodeKind::StaticProperty:
        analyzeVariable(context, slot, Access::Read);
        break;
    case NodeKind::Call:
    case NodeKind::MethodCall:
    case NodeKind::StaticCall:
    case NodeKind::New:
        analyzeCall(context, *slot);
        break;
    case NodeKind::Assign:
    case NodeKind::AssignReference:
    case NodeKind::CompoundAssign:
    case NodeKind::Increment:
        analyzeAssignment(context, *slot);
        break;
    case NodeKind::ShellCommand:
        replaceShellCommand(context, slot);
        break;
    case NodeKind::MagicConstant:
        foldMagicConstant(context, slot);
        break;
    case NodeKind::Constant:
        foldConstant(context, slot);
        break;
    case NodeKind::ClassName:
        foldClassName(context, slot);
        break;
    case NodeKind::ClassConstant:
        analyzeClassReference(context, slot->as<ClassConstant>().className);
        analyzeExpression(context, slot->as<ClassConstant>().name);
        break;
    case NodeKind::Instanceof:
        analyzeExpression(context, slot->as<Instanceof>().value);
        analyzeClassReference(context, slot->as<Instanceof>().className);
        break;
    case NodeKind::ArrayLiteral:
        analyzeArray(context, slot->as<ArrayLiteral>());
        break;
    case NodeKind::Closure:
        analyzeClosure(context, *slot->as<Closure>().function);
        break;
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
        analyzeYield(context, *slot);
        break;
    default:
        checkOperator(context, *slot);
        analyzeChildren(context, *slot);
        foldSign(context, slot);
    }
}

} // namespace howdah::sema
