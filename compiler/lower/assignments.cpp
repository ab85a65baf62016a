// Plain, reference and compound assignment, and the increments.
#include "compiler/lower/paths.h"

#include <stdexcept>

namespace howdah::lower {

namespace {

using syntax::BinaryOperator;

abi::Update updateFor(BinaryOperator op) {
    switch (op) {
    case BinaryOperator::Add:
        return abi::Update::Add;
    case BinaryOperator::Subtract:
        return abi::Update::Subtract;
    case BinaryOperator::Multiply:
        return abi::Update::Multiply;
    case BinaryOperator::Divide:
        return abi::Update::Divide;
    case BinaryOperator::Modulo:
        return abi::Update::Modulo;
    case BinaryOperator::Power:
        return abi::Update::Power;
    case BinaryOperator::Concat:
        return abi::Update::Concat;
    case BinaryOperator::BitAnd:
        return abi::Update::BitAnd;
    case BinaryOperator::BitOr:
        return abi::Update::BitOr;
    case BinaryOperator::BitXor:
        return abi::Update::BitXor;
    case BinaryOperator::ShiftLeft:
        return abi::Update::ShiftLeft;
    case BinaryOperator::ShiftRight:
        return abi::Update::ShiftRight;
    default:
        throw std::logic_error("the parser made a compound assignment of another operator");
    }
}

abi::Update updateFor(const syntax::Increment& increment) {
    if (increment.isPrefix) {
        return increment.isDecrement ? abi::Update::PreDecrement : abi::Update::PreIncrement;
    }
    return increment.isDecrement ? abi::Update::PostDecrement : abi::Update::PostIncrement;
}

ValueId lowerCoalesceAssign(FunctionLowering& lowering, const syntax::CompoundAssign& assign,
                            const Path& path) {
    const ValueId present = readPath(lowering, path, path.steps.size(), true);
    const BlockId missing = lowering.block("coalesce.missing");
    const BlockId found = lowering.block("coalesce.found");
    lowering.branch(At(assign), lowering.hasType(assign, present, ir::types::null), missing, found);
    Join join(lowering, assign, "coalesce.done");
    lowering.start(found);
    join.add(present);
    lowering.start(missing);
    join.add(
        storeToPath(lowering, assign, path, lowerOperand(lowering, *assign.value), Use::Value));
    return join.finish();
}

/// Lowers the operator of a compound assignment to a variable. If that throws and the variable is a
/// reference to a typed property, PHP may set the property to zero.
template <typename Apply>
ValueId applyOrReset(FunctionLowering& lowering, At at, VariableId variable, Apply apply) {
    if (!lowering.program.facts.mayHaveTypedReferences() || lowering.surroundings.strictTypes) {
        return apply();
    }
    const BlockId outer = lowering.handler();
    const BlockId failed = lowering.block("update.failed");
    const BlockId done = lowering.block("update.done");
    lowering.setHandler(at, failed);
    const ValueId result = apply();
    lowering.jump(at, done);
    lowering.setHandler(at, outer);
    lowering.startCleanup(failed);
    lowering.emit(at, Op::ReferenceReset,
                  {lowering.emit(at, Op::Peek, {}, {.variable = variable})});
    lowering.jump(at, outer);
    lowering.start(done);
    return result;
}

/// Whether the expression is a variable, and the path leads from it to an element.
bool isElementOf(const Path& path, const syntax::Expression& expression) {
    const syntax::Variable* variable = asSlotVariable(expression);
    const syntax::Variable* root = asSlotVariable(*path.node);
    return variable && root && root->name == variable->name && path.root == Path::Root::Variable &&
           !path.steps.empty() && !path.steps.back().isProperty();
}

} // namespace

ValueId lowerAssign(FunctionLowering& lowering, const syntax::Assign& assign, Use use) {
    if (assign.target->is<syntax::ArrayLiteral>()) {
        return lowerDestructuring(lowering, assign, use);
    }
    const Path path = prepareTarget(lowering, *assign.target);
    return storeToPath(lowering, assign, path, lowerOperand(lowering, *assign.value), use);
}

ValueId lowerAssignReference(FunctionLowering& lowering, const syntax::AssignReference& assign,
                             Use use) {
    const Path path = prepareTarget(lowering, *assign.target);
    if (isCall(*assign.value)) {
        // A function that does not return by reference is assigned by value, after a notice.
        const ValueId result = lowerExpression(lowering, *assign.value, Use::Reference);
        const BlockId byReference = lowering.block("assign.reference");
        const BlockId byValue = lowering.block("assign.value");
        lowering.branch(At(assign), lowering.hasType(assign, result, ir::types::reference),
                        byReference, byValue);
        Join join(lowering, assign, "assign.done");
        lowering.start(byReference);
        const ValueId bound = lowering.emit(At(assign), Op::ToReference, {result});
        bindToPath(lowering, assign, path, bound);
        join.add(use == Use::Reference ? bound : lowering.dereference(assign, result));
        lowering.start(byValue);
        lowering.emit(At(assign), Op::Raise, {},
                      {.number = static_cast<int64_t>(abi::Raise::Notice),
                       .name = "Only variables should be assigned by reference"});
        join.add(storeToPath(lowering, assign, path, {lowering.dereference(assign, result)},
                             Use::Value));
        return join.finish();
    }
    ValueId reference;
    if (isElementOf(path, *assign.value)) {
        reference = bindRootToElement(lowering, assign, *assign.value, path);
    } else {
        reference = lowerReference(lowering, *assign.value);
        bindToPath(lowering, assign, path, reference);
    }
    if (use == Use::Reference) {
        return reference;
    }
    return use == Use::Discard ? ValueId{} : lowering.dereference(assign, reference);
}

ValueId lowerCompoundAssign(FunctionLowering& lowering, const syntax::CompoundAssign& assign,
                            Use use) {
    const Path path = prepareTarget(lowering, *assign.target);
    if (assign.op == BinaryOperator::Coalesce) {
        return lowerCoalesceAssign(lowering, assign, path);
    }
    const Operand operand = lowerOperand(lowering, *assign.value);
    if (!path.isPlainVariable()) {
        return updatePath(lowering, assign, path, updateFor(assign.op), operand);
    }
    const ValueId right = read(lowering, assign, operand);
    if (assign.op == BinaryOperator::Concat) {
        const ValueId text = applyOrReset(lowering, assign, path.variable,
                                          [&] { return lowering.toString(*assign.value, right); });
        lowering.emit(At(assign), Op::Append, {text}, {.variable = path.variable});
        return use == Use::Discard ? ValueId{} : readPath(lowering, path, 0, true);
    }
    const ValueId left = readPath(lowering, path, 0, false);
    const ValueId result = applyOrReset(lowering, assign, path.variable, [&] {
        return applyOperator(lowering, assign, assign.op, left, right);
    });
    return storeVariable(lowering, assign, path.variable, result, use);
}

ValueId lowerIncrement(FunctionLowering& lowering, const syntax::Increment& increment, Use use) {
    const Path path = prepareTarget(lowering, *increment.target);
    if (!path.isPlainVariable()) {
        return updatePath(lowering, increment, path, updateFor(increment), {lowering.null()});
    }
    const ValueId before = readPath(lowering, path, 0, false);
    const ValueId after = lowering.emit(
        At(increment), increment.isDecrement ? Op::Decrement : Op::Increment, {before});
    const ValueId stored =
        storeVariable(lowering, increment, path.variable, after,
                      increment.isPrefix ? use : Use::Discard, updateFor(increment));
    return increment.isPrefix ? stored : before;
}

void assignTo(FunctionLowering& lowering, const syntax::Expression& target, ValueId value) {
    if (const auto* pattern = target.tryAs<syntax::ArrayLiteral>()) {
        destructure(lowering, *pattern, value);
    } else {
        storeToPath(lowering, target, prepareTarget(lowering, target), {value}, Use::Discard);
    }
}

void bindTo(FunctionLowering& lowering, const syntax::Expression& target, ValueId reference) {
    if (const auto* pattern = target.tryAs<syntax::ArrayLiteral>()) {
        destructure(lowering, *pattern, reference);
    } else {
        bindToPath(lowering, target, prepareTarget(lowering, target), reference);
    }
}

ValueId lowerReference(FunctionLowering& lowering, const syntax::Expression& expression,
                       const std::string& notice) {
    if (isWritablePath(expression)) {
        return referenceToPath(lowering, prepareTarget(lowering, expression));
    }
    const ValueId value = lowerExpression(lowering, expression, Use::Reference);
    return lowering.emit(At(expression), Op::ToReference, {value}, {.name = notice});
}

} // namespace howdah::lower
