// Reading along a path, and the tests isset and empty.
#include "compiler/lower/paths.h"

namespace howdah::lower {

namespace {

ValueId readRoot(FunctionLowering& lowering, const Path& path, bool quiet) {
    const At at(*path.node);
    switch (path.root) {
    case Path::Root::Variable:
        return lowering.emit(at, quiet ? Op::LoadQuiet : Op::Load, {}, {.variable = path.variable});
    case Path::Root::This:
        return lowerThis(lowering, at, quiet && path.steps.empty());
    case Path::Root::Named:
    case Path::Root::Global:
        return lowering.emit(
            at, Op::NamedGet, {rootName(lowering, path)},
            {.number = (quiet ? abi::access::quiet : 0) |
                       (path.root == Path::Root::Global ? abi::access::global : 0)});
    case Path::Root::StaticProperty:
        return lowering.emit(at, quiet ? Op::StaticGetQuiet : Op::StaticGet,
                             {rootClass(lowering, path), rootName(lowering, path)});
    case Path::Root::Value:
        break;
    }
    return lowering.dereference(at, path.value);
}

ValueId readStep(FunctionLowering& lowering, ValueId base, const Path::Step& step, bool quiet) {
    const At at(*step.node);
    if (!step.key.value && !step.key.variable) {
        // Only an argument gets here: whether it is read shows when the callee is known.
        lowering.emit(at, Op::Raise, {},
                      {.number = static_cast<int64_t>(abi::Raise::Error),
                       .name = "Cannot use [] for reading"});
        return lowering.null();
    }
    const Op loud = step.isProperty() ? Op::PropertyGet : Op::ElementGet;
    const Op silent = step.isProperty() ? Op::PropertyGetQuiet : Op::ElementGetQuiet;
    return lowering.emit(at, quiet ? silent : loud, {base, stepKey(lowering, step)});
}

/// Whether the expression is set and, if asked, true as well.
ValueId testSet(FunctionLowering& lowering, const syntax::Expression& expression, bool andTrue) {
    Chain chain;
    const Path path = preparePath(lowering, expression, chain, Use::Quiet);
    const At at(expression);
    ValueId result;
    if (path.steps.empty()) {
        const ValueId value = readRoot(lowering, path, true);
        result = andTrue ? lowering.toBool(at, value)
                         : lowering.hasType(at, value, ir::types::mixed.without(ir::types::null));
    } else {
        const Path::Step& step = path.steps.back();
        const ValueId base = readPath(lowering, path, path.steps.size() - 1, true);
        result = lowering.emit(at, step.isProperty() ? Op::PropertyIsset : Op::ElementIsset,
                               {base, stepKey(lowering, step)}, {.number = andTrue ? 1 : 0});
    }
    return chain.finish(lowering, at, result, abi::Constant::ofBool(false));
}

} // namespace

ValueId readPath(FunctionLowering& lowering, const Path& path, size_t stepCount, bool quiet) {
    ValueId value = readRoot(lowering, path, quiet);
    for (size_t position = 0; position < stepCount; ++position) {
        value = readStep(lowering, value, path.steps[position], quiet);
    }
    return value;
}

ValueId lowerIsset(FunctionLowering& lowering, const syntax::Isset& isset) {
    if (isset.operands.size() == 1) {
        return testSet(lowering, *isset.operands.front(), false);
    }
    Join join(lowering, isset, "isset.done");
    const BlockId missing = lowering.block("isset.missing");
    for (const syntax::Expression* operand : isset.operands) {
        const BlockId next = lowering.block("isset.next");
        lowering.branch(At(*operand), testSet(lowering, *operand, false), next, missing);
        lowering.start(next);
    }
    join.add(lowering.boolean(true));
    lowering.start(missing);
    join.add(lowering.boolean(false));
    return join.finish();
}

ValueId lowerEmpty(FunctionLowering& lowering, const syntax::Empty& empty) {
    return lowering.emit(At(empty), Op::Not, {testSet(lowering, *empty.operand, true)});
}

} // namespace howdah::lower
