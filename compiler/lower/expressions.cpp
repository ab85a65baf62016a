// Sends each expression to its family, and lowers those that are a single op.
#include "compiler/lower/literals.h"
#include "compiler/lower/paths.h"

namespace howdah::lower {

namespace {

using syntax::NodeKind;

ValueId lowerConstant(FunctionLowering& lowering, const syntax::Constant& constant) {
    const syntax::Name& name = *constant.name;
    return lowering.emit(At(constant), Op::ConstantGet, {},
                         {.number = name.fallback.empty() ? 0 : 1, .name = name.resolved});
}

ValueId lowerPrint(FunctionLowering& lowering, const syntax::Print& print) {
    const ValueId text = lowering.toString(print, lowerExpression(lowering, *print.operand));
    lowering.emit(At(print), Op::Echo, {text});
    return lowering.integer(1);
}

ValueId lowerInclude(FunctionLowering& lowering, const syntax::Include& include) {
    const abi::Include plain = include.required ? abi::Include::Require : abi::Include::Include;
    const abi::Include once =
        include.required ? abi::Include::RequireOnce : abi::Include::IncludeOnce;
    lowering.exposeScope();
    const ValueId path = lowering.toString(include, lowerExpression(lowering, *include.path));
    return lowering.emit(At(include), Op::Include, {path},
                         {.number = static_cast<int64_t>(include.once ? once : plain)});
}

ValueId lowerEval(FunctionLowering& lowering, const syntax::Eval& eval) {
    lowerExpression(lowering, *eval.operand);
    lowering.emit(At(eval), Op::Raise, {},
                  {.number = static_cast<int64_t>(abi::Raise::Error),
                   .name = "eval() is not supported by Howdah"});
    return lowering.null();
}

/// An expression that no `?->` reaches into.
ValueId lowerUnchained(FunctionLowering& lowering, const syntax::Expression& node, Use use) {
    switch (node.kind) {
    case NodeKind::Interpolation:
        return lowerInterpolation(lowering, node.as<syntax::Interpolation>());
    case NodeKind::MagicConstant:
        return lowering.emit(At(node), Op::ScopeName);
    case NodeKind::Constant:
        return lowerConstant(lowering, node.as<syntax::Constant>());
    case NodeKind::ArrayLiteral:
        return lowerArray(lowering, node.as<syntax::ArrayLiteral>());
    case NodeKind::ClassConstant:
        return lowerClassConstant(lowering, node.as<syntax::ClassConstant>());
    case NodeKind::ClassName:
        return lowerClassName(lowering, node.as<syntax::ClassName>());
    case NodeKind::New:
        return lowerNew(lowering, node.as<syntax::New>());
    case NodeKind::Assign:
        return lowerAssign(lowering, node.as<syntax::Assign>(), use);
    case NodeKind::AssignReference:
        return lowerAssignReference(lowering, node.as<syntax::AssignReference>(), use);
    case NodeKind::CompoundAssign:
        return lowerCompoundAssign(lowering, node.as<syntax::CompoundAssign>(), use);
    case NodeKind::Increment:
        return lowerIncrement(lowering, node.as<syntax::Increment>(), use);
    case NodeKind::Unary:
        return lowerUnary(lowering, node.as<syntax::Unary>(), use);
    case NodeKind::Binary:
        return lowerBinary(lowering, node.as<syntax::Binary>(), use);
    case NodeKind::Cast:
        return lowerCast(lowering, node.as<syntax::Cast>());
    case NodeKind::Conditional:
        return lowerConditional(lowering, node.as<syntax::Conditional>());
    case NodeKind::Instanceof:
        return lowerInstanceof(lowering, node.as<syntax::Instanceof>());
    case NodeKind::Isset:
        return lowerIsset(lowering, node.as<syntax::Isset>());
    case NodeKind::Empty:
        return lowerEmpty(lowering, node.as<syntax::Empty>());
    case NodeKind::Print:
        return lowerPrint(lowering, node.as<syntax::Print>());
    case NodeKind::Clone:
        return lowering.emit(At(node), Op::ObjectClone,
                             {lowerExpression(lowering, *node.as<syntax::Clone>().operand)});
    case NodeKind::Throw:
        return lowerThrow(lowering, node.as<syntax::Throw>(), use);
    case NodeKind::Include:
        return lowerInclude(lowering, node.as<syntax::Include>());
    case NodeKind::Eval:
        return lowerEval(lowering, node.as<syntax::Eval>());
    case NodeKind::Match:
        return lowerMatch(lowering, node.as<syntax::Match>());
    case NodeKind::Closure:
        return lowerClosure(lowering, node.as<syntax::Closure>());
    case NodeKind::Yield:
        return lowerYield(lowering, node.as<syntax::Yield>());
    case NodeKind::YieldFrom:
        return lowerYieldFrom(lowering, node.as<syntax::YieldFrom>());
    default:
        throw std::logic_error("sema left an expression of kind " +
                               std::string(syntax::kindName(node.kind)));
    }
}

ValueId readWith(FunctionLowering& lowering, At at, const Operand& operand, Op load) {
    if (!operand.variable) {
        return operand.value ? operand.value : lowering.undefined();
    }
    return lowering.emit(At(operand.variable->span, at.line), load, {},
                         {.variable = lowering.variable(operand.variable->name)});
}

} // namespace

void Chain::skipIfNull(FunctionLowering& lowering, At at, ValueId value) {
    if (!shortCircuit) {
        shortCircuit = lowering.block("nullsafe.skip");
    }
    const BlockId next = lowering.block("nullsafe.next");
    lowering.branch(at, lowering.hasType(at, value, ir::types::null), shortCircuit, next);
    lowering.start(next);
}

ValueId Chain::finish(FunctionLowering& lowering, At at, ValueId value,
                      abi::Constant skipped) const {
    if (!shortCircuit) {
        return value;
    }
    Join join(lowering, at, "nullsafe.done");
    join.add(value);
    lowering.start(shortCircuit);
    join.add(lowering.literal(std::move(skipped)));
    return join.finish();
}

ValueId lowerLink(FunctionLowering& lowering, const syntax::Expression& expression, Chain& chain,
                  Use use) {
    if (isPath(expression)) {
        const bool quiet = use == Use::Quiet;
        const Path path = preparePath(lowering, expression, chain, quiet ? use : Use::Value);
        return readPath(lowering, path, path.steps.size(), quiet);
    }
    if (isCall(expression)) {
        return lowerCall(lowering, expression, chain, use);
    }
    if (std::optional<abi::Constant> literal = foldLiteral(expression)) {
        return lowering.literal(std::move(*literal));
    }
    return lowerUnchained(lowering, expression, use == Use::Quiet ? Use::Value : use);
}

ValueId lowerExpression(FunctionLowering& lowering, const syntax::Expression& expression, Use use) {
    Chain chain;
    const ValueId value = lowerLink(lowering, expression, chain, use);
    return chain.finish(lowering, expression, value, abi::Constant::null());
}

ValueId lowerConstantExpression(FunctionLowering& lowering, const syntax::Expression& expression) {
    lowering.isInConstantExpression = true;
    const ValueId value = lowerExpression(lowering, expression);
    lowering.isInConstantExpression = false;
    return value;
}

Operand lowerOperand(FunctionLowering& lowering, const syntax::Expression& expression) {
    if (const syntax::Variable* variable = asSlotVariable(expression)) {
        lowering.variable(variable->name);
        return {.variable = variable};
    }
    return {lowerExpression(lowering, expression)};
}

ValueId read(FunctionLowering& lowering, At at, const Operand& operand) {
    return readWith(lowering, at, operand, Op::Load);
}

ValueId readLate(FunctionLowering& lowering, At at, const Operand& operand) {
    return readWith(lowering, at, operand, Op::LoadLate);
}

} // namespace howdah::lower
