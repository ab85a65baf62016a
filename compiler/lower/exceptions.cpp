// try, catch, finally, throw and `@`.
//
// A finally block is lowered once. Each way into it stores a number that picks the way on.
#include "compiler/lower/constructs.h"

namespace howdah::lower {

namespace {

At closingOf(const syntax::Block& block) {
    return {{block.span.file, block.span.end - 1, block.span.end}, block.line};
}

/// Ends the unwinding, and continues outside cleanup with the exception.
ValueId takeException(FunctionLowering& lowering, At at, std::string label) {
    Join join(lowering, at, std::move(label));
    join.add(lowering.emit(at, Op::ExceptionTake));
    return join.finish();
}

/// A typed reference takes the exception as strict code would, so it is never made a string.
void storeCaught(FunctionLowering& lowering, const syntax::Variable& variable, ValueId exception) {
    if (lowering.program.facts.mayHaveTypedReferences()) {
        const ValueId held = lowering.emit(At(variable), Op::Peek, {},
                                           {.variable = lowering.variable(variable.name)});
        lowering.emit(At(variable), Op::ReferenceCheck, {held, exception});
    }
    assignTo(lowering, variable, exception);
}

void lowerCatch(FunctionLowering& lowering, const syntax::Catch& clause, BlockId done) {
    const BlockId caught = lowering.block("catch.take");
    BlockId next;
    for (const syntax::Name* type : clause.types) {
        if (next) {
            lowering.startCleanup(next);
        }
        next = lowering.block("catch.next");
        const At at(*type);
        lowering.branch(at, lowering.emit(at, Op::ExceptionMatches, {}, {.name = type->resolved}),
                        caught, next);
    }
    lowering.startCleanup(caught);
    const ValueId exception = takeException(lowering, *clause.types.front(), "catch");
    if (clause.variable) {
        storeCaught(lowering, *clause.variable, exception);
    }
    lowerStatement(lowering, *clause.body);
    lowering.jump(closingOf(*clause.body), done);
    lowering.startCleanup(next);
}

void lowerTryAndCatches(FunctionLowering& lowering, const syntax::Try& statement) {
    if (statement.catches.empty()) {
        lowerStatement(lowering, *statement.body);
        return;
    }
    const At at = closingOf(*statement.body);
    const BlockId outer = lowering.handler();
    const BlockId dispatch = lowering.block("catch.test");
    const BlockId done = lowering.block("try.done");
    lowering.setHandler(at, dispatch);
    lowerStatement(lowering, *statement.body);
    lowering.jump(at, done);
    lowering.setHandler(at, outer);
    lowering.startCleanup(dispatch);
    for (const syntax::Catch* clause : statement.catches) {
        lowerCatch(lowering, *clause, done);
    }
    lowering.jump(at, outer);
    lowering.start(done);
}

/// The way through the finally block for an exception, which is thrown again afterwards.
void unwindThroughFinally(FunctionLowering& lowering, At at, Enclosure& region, BlockId entry) {
    const BlockId hold = lowering.block("finally.hold");
    lowering.startCleanup(entry);
    lowering.branch(at, lowering.emit(at, Op::ExceptionRunsFinally), hold, region.outerHandler);
    lowering.startCleanup(hold);
    const ValueId exception = takeException(lowering, at, "finally.held");
    lowering.emit(at, Op::Bind, {exception}, {.variable = region.exception});
    runFinally(lowering, at, region);
    const ValueId waiting =
        lowering.emit(at, Op::Take, {}, {.variable = region.exception, .type = ir::types::object});
    lowering.emit(at, Op::Throw, {waiting});
}

void chooseContinuation(FunctionLowering& lowering, At at, const Enclosure& region) {
    const ValueId selected =
        lowering.emit(at, Op::Peek, {}, {.variable = region.selector, .type = ir::types::integer});
    for (size_t number = 0; number + 1 < region.continuations.size(); ++number) {
        const ValueId matches = lowering.emit(
            at, Op::NumberEqual, {selected, lowering.integer(static_cast<int64_t>(number))});
        const BlockId next = lowering.block("finally.choose");
        lowering.branch(at, matches, region.continuations[number], next);
        lowering.start(next);
    }
    lowering.jump(at, region.continuations.back());
}

void lowerFinallyBlock(FunctionLowering& lowering, const syntax::Block& body,
                       const Enclosure& region) {
    const At at = closingOf(body);
    const BlockId abort = lowering.block("finally.unwind");
    lowering.setHandler(at, abort);
    lowering.start(region.finallyBlock);
    lowering.enclosures.push_back(region);
    lowering.enclosures.back().kind = Enclosure::Kind::Finally;
    lowering.enclosures.back().node = &body;
    lowerStatement(lowering, body);
    lowering.enclosures.pop_back();
    chooseContinuation(lowering, at, region);
    lowering.setHandler(at, region.outerHandler);

    lowering.startCleanup(abort);
    lowering.emit(at, Op::Take, {},
                  {.variable = region.result, .reason = "overridden by an exception in finally"});
    const ValueId earlier = lowering.emit(
        at, Op::Take, {},
        {.variable = region.exception, .type = ir::types::object | ir::types::undefined});
    lowering.emit(at, Op::ExceptionChain, {earlier});
    lowering.jump(at, region.outerHandler);
}

} // namespace

void lowerTry(FunctionLowering& lowering, const syntax::Try& statement) {
    if (!statement.finally) {
        lowerTryAndCatches(lowering, statement);
        return;
    }
    const At at = closingOf(*statement.finally);
    const BlockId unwinding = lowering.block("finally.test");
    const BlockId done = lowering.block("finally.done");
    lowering.enclosures.push_back({.kind = Enclosure::Kind::Protected,
                                   .node = &statement,
                                   .outerHandler = lowering.handler(),
                                   .finallyBlock = lowering.block("finally"),
                                   .selector = lowering.hiddenVariable("way"),
                                   .exception = lowering.hiddenVariable("exception"),
                                   .result = lowering.hiddenVariable("result")});
    lowering.setHandler(at, unwinding);
    lowerTryAndCatches(lowering, statement);
    Enclosure region = std::move(lowering.enclosures.back());
    lowering.enclosures.pop_back();
    if (lowering.isOpen()) {
        runFinally(lowering, at, region);
        lowering.jump(at, done);
    }
    lowering.setHandler(at, region.outerHandler);
    unwindThroughFinally(lowering, at, region, unwinding);
    lowerFinallyBlock(lowering, *statement.finally, region);
    lowering.start(done);
}

ValueId lowerThrow(FunctionLowering& lowering, const syntax::Throw& expression, Use use) {
    const At at(expression);
    const ValueId exception = lowerExpression(lowering, *expression.operand);
    if (use == Use::Discard || !lowering.program.module.hasDestructors) {
        lowering.emit(at, Op::Throw, {exception});
        return lowering.null();
    }
    // In `f(new A, throw $e)` the temporary must live until the throw, so it needs a later use.
    const BlockId thrown = lowering.block("throw");
    const BlockId never = lowering.block("throw.never");
    lowering.branch(at, lowering.boolean(true), thrown, never);
    lowering.start(thrown);
    lowering.emit(at, Op::Throw, {exception});
    lowering.start(never);
    return lowering.null();
}

void endGuardedRegion(FunctionLowering& lowering, At at, BlockId outerHandler, Op op,
                      ValueId value) {
    const BlockId cleanup = lowering.handler();
    lowering.setHandler(at, outerHandler);
    lowering.startCleanup(cleanup);
    lowering.emit(at, op, {value});
    lowering.jump(at, outerHandler);
}

ValueId lowerSilence(FunctionLowering& lowering, const syntax::Unary& silence, Use use) {
    const At at(silence);
    const BlockId outer = lowering.handler();
    const BlockId done = lowering.block("silence.done");
    const ValueId level = lowering.emit(at, Op::SilenceBegin);
    lowering.setHandler(at, lowering.block("silence.unwind"));
    const ValueId value =
        lowerExpression(lowering, *silence.operand, use == Use::Discard ? use : Use::Value);
    lowering.jump(at, done);
    endGuardedRegion(lowering, at, outer, Op::SilenceEnd, level);
    lowering.start(done);
    lowering.emit(at, Op::SilenceEnd, {level});
    return value;
}

} // namespace howdah::lower
