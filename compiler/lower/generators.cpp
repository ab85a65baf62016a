// `yield` and `yield from`. The `lower-generators` pass later makes each pause a way out and back
// in.
#include "compiler/lower/constructs.h"

#include <algorithm>

namespace howdah::lower {

namespace {

ValueId pauseAndReceive(FunctionLowering& lowering, At at) {
    const bool finallyWaits = std::ranges::any_of(lowering.enclosures, [](const Enclosure& outer) {
        return outer.kind == Enclosure::Kind::Protected;
    });
    lowering.emit(at, Op::Pause, {}, {.number = finallyWaits ? 1 : 0});
    return lowering.emit(at, Op::YieldReceive);
}

Operand lowerYielded(FunctionLowering& lowering, const syntax::Yield& yield) {
    if (!yield.value) {
        return {lowering.null()};
    }
    if (lowering.source->returnsReference) {
        return {lowerReference(lowering, *yield.value,
                               "Only variable references should be yielded by reference")};
    }
    return lowerOperand(lowering, *yield.value);
}

} // namespace

ValueId lowerYield(FunctionLowering& lowering, const syntax::Yield& yield) {
    const Operand key = yield.key ? lowerOperand(lowering, *yield.key) : Operand{};
    const ValueId value = read(lowering, yield, lowerYielded(lowering, yield));
    lowering.emit(At(yield), Op::Yield, {read(lowering, yield, key), value});
    return pauseAndReceive(lowering, yield);
}

ValueId lowerYieldFrom(FunctionLowering& lowering, const syntax::YieldFrom& yield) {
    lowering.emit(At(yield), Op::YieldFrom, {lowerExpression(lowering, *yield.operand)});
    return pauseAndReceive(lowering, yield);
}

} // namespace howdah::lower
