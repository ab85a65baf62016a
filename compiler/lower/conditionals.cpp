// The constructs that choose between paths: if, match, `?:`, `??`, `&&` and `||`.
#include "compiler/lower/constructs.h"

namespace howdah::lower {

namespace {

/// Gives `value` where `usable` holds, and the expression's value elsewhere.
ValueId lowerFallback(FunctionLowering& lowering, At at, ValueId value, ValueId usable,
                      const syntax::Expression& fallback) {
    const BlockId useValue = lowering.block("fallback.skip");
    const BlockId useFallback = lowering.block("fallback");
    lowering.branch(at, usable, useValue, useFallback);
    Join join(lowering, at, "fallback.done");
    lowering.start(useValue);
    join.add(value);
    lowering.start(useFallback);
    join.add(lowerExpression(lowering, fallback));
    return join.finish();
}

} // namespace

void lowerCondition(FunctionLowering& lowering, const syntax::Expression& condition,
                    BlockId whenTrue, BlockId whenFalse) {
    const auto* unary = condition.tryAs<syntax::Unary>();
    if (unary && unary->op == syntax::UnaryOperator::Not) {
        lowerCondition(lowering, *unary->operand, /*whenTrue=*/whenFalse, /*whenFalse=*/whenTrue);
        return;
    }
    const auto* binary = condition.tryAs<syntax::Binary>();
    const bool isAnd = binary && binary->op == syntax::BinaryOperator::And;
    if (isAnd || (binary && binary->op == syntax::BinaryOperator::Or)) {
        const BlockId right = lowering.block(isAnd ? "and" : "or");
        lowerCondition(lowering, *binary->left, isAnd ? right : whenTrue,
                       isAnd ? whenFalse : right);
        lowering.start(right);
        lowerCondition(lowering, *binary->right, whenTrue, whenFalse);
        return;
    }
    const ValueId value = lowerExpression(lowering, condition);
    lowering.branch(At(condition), lowering.toBool(condition, value), whenTrue, whenFalse);
}

ValueId lowerLogical(FunctionLowering& lowering, const syntax::Binary& binary) {
    const BlockId whenTrue = lowering.block("logic.true");
    const BlockId whenFalse = lowering.block("logic.false");
    lowerCondition(lowering, binary, whenTrue, whenFalse);
    Join join(lowering, binary, "logic.done");
    lowering.start(whenTrue);
    join.add(lowering.boolean(true));
    lowering.start(whenFalse);
    join.add(lowering.boolean(false));
    return join.finish();
}

ValueId lowerCoalesce(FunctionLowering& lowering, const syntax::Binary& binary) {
    const ValueId left = lowerExpression(lowering, *binary.left, Use::Quiet);
    const ValueId isSet = lowering.hasType(binary, left, ir::types::mixed.without(ir::types::null));
    return lowerFallback(lowering, binary, left, isSet, *binary.right);
}

ValueId lowerConditional(FunctionLowering& lowering, const syntax::Conditional& conditional) {
    if (!conditional.whenTrue) {
        const ValueId value = lowerExpression(lowering, *conditional.condition);
        return lowerFallback(lowering, conditional, value, lowering.toBool(conditional, value),
                             *conditional.whenFalse);
    }
    const BlockId whenTrue = lowering.block("choice.true");
    const BlockId whenFalse = lowering.block("choice.false");
    lowerCondition(lowering, *conditional.condition, whenTrue, whenFalse);
    Join join(lowering, conditional, "choice.done");
    lowering.start(whenTrue);
    join.add(lowerExpression(lowering, *conditional.whenTrue));
    lowering.start(whenFalse);
    join.add(lowerExpression(lowering, *conditional.whenFalse));
    return join.finish();
}

ValueId lowerMatch(FunctionLowering& lowering, const syntax::Match& match) {
    const ValueId subject = lowerExpression(lowering, *match.subject);
    std::vector<BlockId> arms;
    BlockId otherwise;
    for (const syntax::MatchArm* arm : match.arms) {
        arms.push_back(lowering.block("match.arm"));
        if (arm->conditions.empty()) {
            otherwise = arms.back();
        }
        for (const syntax::Expression* condition : arm->conditions) {
            const ValueId candidate = lowerExpression(lowering, *condition);
            const BlockId next = lowering.block("match.next");
            const At at(*condition);
            lowering.branch(at, lowering.emit(at, Op::Identical, {subject, candidate}), arms.back(),
                            next);
            lowering.start(next);
        }
    }
    const At subjectAt(match.subject->span, match.line);
    Join join(lowering, match, "match.done");
    if (otherwise) {
        lowering.jump(subjectAt, otherwise);
    } else {
        // It never returns. The path goes on so that enclosing temporaries live until it throws.
        lowering.emit(subjectAt, Op::MatchFail, {subject});
        if (lowering.program.module.hasDestructors || arms.empty()) {
            join.add(lowering.null());
        } else {
            lowering.emit(subjectAt, Op::Unreachable);
        }
    }
    for (size_t position = 0; position < arms.size(); ++position) {
        lowering.start(arms[position]);
        join.add(lowerExpression(lowering, *match.arms[position]->result));
    }
    const ValueId result = join.finish();
    if (!match.subject->is<syntax::Variable>()) {
        lowering.keep(subjectAt, subject);
    }
    return result;
}

void lowerIf(FunctionLowering& lowering, const syntax::If& statement) {
    const BlockId done = lowering.block("if.done");
    for (const syntax::IfBranch* branch : statement.branches) {
        const bool isLast = branch == statement.branches.back() && !statement.otherwise;
        const BlockId body = lowering.block("if.then");
        const BlockId next = isLast ? done : lowering.block("if.else");
        lowerCondition(lowering, *branch->condition, body, next);
        lowering.start(body);
        lowerStatement(lowering, *branch->body);
        lowering.jump(At(*branch->condition), done);
        lowering.start(next);
    }
    if (statement.otherwise) {
        lowerStatement(lowering, *statement.otherwise);
        lowering.enter(At(*statement.branches.back()->condition), done);
    }
}

} // namespace howdah::lower
