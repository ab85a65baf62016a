// break, continue, goto and return, which end the loops and run the finally blocks that they leave.
#include "compiler/lower/paths.h"

namespace howdah::lower {

namespace {

/// Leaves the enclosures beyond the first `remaining`, innermost first. A result travels through
/// finally blocks in a variable, and comes back as a new value.
ValueId leaveEnclosures(FunctionLowering& lowering, At at, size_t remaining, ValueId result = {}) {
    for (size_t depth = lowering.enclosures.size(); depth-- > remaining;) {
        Enclosure& enclosure = lowering.enclosures[depth];
        if (enclosure.kind == Enclosure::Kind::Loop) {
            lowering.setHandler(at, enclosure.outerHandler);
            lowering.keep(at, enclosure.held);
        } else if (enclosure.kind == Enclosure::Kind::Finally) {
            lowering.setHandler(at, enclosure.outerHandler);
            for (const VariableId waiting : {enclosure.result, enclosure.exception}) {
                lowering.emit(at, Op::Take, {},
                              {.variable = waiting, .reason = "overridden by a return in finally"});
            }
        } else if (result) {
            const ir::Type type = lowering.typeOf(result);
            lowering.emit(at, Op::Bind, {result}, {.variable = enclosure.result});
            runFinally(lowering, at, enclosure);
            result = lowering.emit(at, Op::Take, {}, {.variable = enclosure.result, .type = type});
        } else {
            runFinally(lowering, at, enclosure);
        }
    }
    return result;
}

void jumpOut(FunctionLowering& lowering, At at, size_t remaining, BlockId target) {
    const BlockId handler = lowering.handler();
    leaveEnclosures(lowering, at, remaining);
    lowering.jump(at, target);
    lowering.setHandler(at, handler);
}

bool containsLabel(const syntax::Node& node, const std::string& name) {
    if (const auto* label = node.tryAs<syntax::Label>()) {
        return label->name == name;
    }
    bool found = false;
    if (!node.isExpression() && !node.is<syntax::Function>()) {
        syntax::forEachChild(
            node, [&](const syntax::Node& child) { found = found || containsLabel(child, name); });
    }
    return found;
}

ValueId lowerResult(FunctionLowering& lowering, At at, const syntax::Expression* value) {
    const syntax::Function* function = lowering.source;
    if (!function || function->isGenerator) {
        return value ? lowerExpression(lowering, *value) : lowering.null();
    }
    const uint32_t type = function->returnType ? function->returnType->builtins : 0;
    const bool isVoid = type == syntax::BuiltinTypes::voidResult;
    const bool isChecked = function->returnType && !isVoid;
    if (!value && isChecked) {
        lowering.emit(at, Op::ResultCheck, {lowering.undefined()});
        lowering.emit(at, Op::Unreachable);
        return lowering.null();
    }
    const std::string notice = "Only variable references should be returned by reference";
    ValueId result;
    if (!function->returnsReference || isVoid) {
        result = value ? lowerExpression(lowering, *value) : lowering.null();
    } else if (value && value->is<syntax::AssignReference>()) {
        // The notice is given, but the reference is returned all the same.
        result = lowerReference(lowering, *value);
        lowering.emit(at, Op::Raise, {},
                      {.number = static_cast<int64_t>(abi::Raise::Notice), .name = notice});
    } else if (value && isChecked && !isPath(*value) && !isCall(*value)) {
        // The type is checked before the notice that this is no variable.
        const ValueId checked =
            lowering.emit(at, Op::ResultCheck, {lowerExpression(lowering, *value)});
        return lowering.emit(at, Op::ToReference, {checked}, {.name = notice});
    } else if (value) {
        result = lowerReference(lowering, *value, notice);
    } else {
        result = lowering.emit(at, Op::ToReference, {lowering.null()}, {.name = notice});
    }
    if (!isChecked || type == syntax::BuiltinTypes::mixed) {
        return result;
    }
    return lowering.emit(
        at, Op::ResultCheck, {result},
        {.type = function->returnsReference ? ir::types::reference : ir::types::mixed});
}

} // namespace

void runFinally(FunctionLowering& lowering, At at, Enclosure& enclosure) {
    const auto number = static_cast<int64_t>(enclosure.continuations.size());
    lowering.emit(
        at, Op::Bind, {lowering.integer(number)},
        {.variable = enclosure.selector, .type = ir::types::integer | ir::types::undefined});
    lowering.jump(at, enclosure.finallyBlock);
    lowering.setHandler(at, enclosure.outerHandler);
    enclosure.continuations.push_back(lowering.block("finally.after"));
    lowering.start(enclosure.continuations.back());
}

void lowerBreak(FunctionLowering& lowering, const syntax::Break& statement) {
    size_t depth = lowering.enclosures.size();
    for (uint32_t loops = 0; loops < statement.depth;) {
        if (lowering.enclosures[--depth].kind == Enclosure::Kind::Loop) {
            ++loops;
        }
    }
    const Enclosure& loop = lowering.enclosures[depth];
    jumpOut(lowering, statement, depth + 1,
            statement.isContinue ? loop.continueTarget : loop.breakTarget);
}

void lowerGoto(FunctionLowering& lowering, const syntax::Goto& statement) {
    size_t remaining = lowering.enclosures.size();
    while (remaining > 0 &&
           !containsLabel(*lowering.enclosures[remaining - 1].node, statement.label)) {
        --remaining;
    }
    jumpOut(lowering, statement, remaining, lowering.label(statement.label));
}

void lowerReturn(FunctionLowering& lowering, At at, const syntax::Expression* value) {
    const BlockId handler = lowering.handler();
    const ValueId result = lowerResult(lowering, at, value);
    ValueId returned = leaveEnclosures(lowering, at, 0, result);
    // A finally block may have changed the value behind a reference.
    if (returned != result && lowering.typeOf(result) == ir::types::reference &&
        lowering.source->returnType) {
        returned = lowering.emit(at, Op::ResultCheck, {returned}, {.type = ir::types::reference});
    }
    lowering.returnValue(at, returned);
    lowering.setHandler(at, handler);
}

} // namespace howdah::lower
