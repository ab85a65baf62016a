// The statements that `break` and `continue` can leave.
//
// A loop's body is lowered before its condition, as PHP compiles it. That decides the order of
// first mention, and so the order in which the frame releases its variables.
#include "compiler/lower/paths.h"

namespace howdah::lower {

namespace {

/// Makes a statement the target of `break` and `continue` until `leave`.
class Breakable {
public:
    /// A held value lives until the statement is left, by an exception too.
    Breakable(FunctionLowering& lowering, const syntax::Statement& statement, At at,
              BlockId continueTarget, ValueId held = {})
        : exit(lowering.block("loop.done")), lowering(lowering), at(at) {
        lowering.enclosures.push_back({.kind = Enclosure::Kind::Loop,
                                       .node = &statement,
                                       .outerHandler = lowering.handler(),
                                       .breakTarget = exit,
                                       .continueTarget = continueTarget ? continueTarget : exit,
                                       .held = held});
        if (held) {
            lowering.setHandler(at, lowering.block("loop.unwind"));
        }
    }

    void leave() {
        const Enclosure loop = std::move(lowering.enclosures.back());
        lowering.enclosures.pop_back();
        lowering.jump(at, exit);
        if (loop.held) {
            endGuardedRegion(lowering, at, loop.outerHandler, Op::Keep, loop.held);
        }
        lowering.start(exit);
        lowering.keep(at, loop.held);
    }

    const BlockId exit;

private:
    FunctionLowering& lowering;
    At at;
};

/// The keyword that a statement starts with.
At keywordOf(const syntax::Statement& statement, std::string_view keyword) {
    syntax::Span span = statement.span;
    span.end = span.begin + static_cast<uint32_t>(keyword.size());
    return {span, statement.line};
}

void lowerDiscarded(FunctionLowering& lowering, std::span<syntax::Expression* const> expressions) {
    for (const syntax::Expression* expression : expressions) {
        lowerExpression(lowering, *expression, Use::Discard);
    }
}

/// Unlike other ways to take a reference, this one warns of an undefined variable and leaves it so.
ValueId referenceToSubject(FunctionLowering& lowering, const syntax::Expression& subject) {
    const syntax::Variable* variable = asSlotVariable(subject);
    if (!variable) {
        return lowerReference(lowering, subject);
    }
    const At at(subject);
    const ValueId held =
        lowering.emit(at, Op::Peek, {}, {.variable = lowering.variable(variable->name)});
    const BlockId missing = lowering.block("subject.undefined");
    const BlockId present = lowering.block("subject");
    lowering.branch(at, lowering.hasType(at, held, ir::types::undefined), missing, present);
    Join join(lowering, at, "subject.done");
    lowering.start(missing);
    join.add(lowering.emit(at, Op::ToReference, {lowerExpression(lowering, subject)}));
    lowering.start(present);
    join.add(lowerReference(lowering, subject));
    return join.finish();
}

void assignLoopVariables(FunctionLowering& lowering, const syntax::Foreach& loop, bool byReference,
                         ValueId iterator, ValueId position) {
    const uint32_t line = loop.subject->line;
    const ValueId value =
        lowering.emit(At(loop.value->span, line),
                      byReference ? Op::IterateReference : Op::IterateValue, {iterator, position});
    ValueId key;
    if (loop.key) {
        key = lowering.emit(At(loop.key->span, line), Op::IterateKey, {iterator, position});
    }
    if (byReference) {
        bindTo(lowering, *loop.value, value);
    } else {
        assignTo(lowering, *loop.value, value);
    }
    if (loop.key) {
        assignTo(lowering, *loop.key, key);
    }
}

} // namespace

void lowerWhile(FunctionLowering& lowering, const syntax::While& loop) {
    const At at = keywordOf(loop, "while");
    const BlockId body = lowering.block("while.body");
    const BlockId test = lowering.block("while.test");
    Breakable breakable(lowering, loop, at, test);
    lowering.jump(at, test);
    lowering.start(body);
    lowerStatement(lowering, *loop.body);
    lowering.enter(at, test);
    lowerCondition(lowering, *loop.condition, body, breakable.exit);
    breakable.leave();
}

void lowerDoWhile(FunctionLowering& lowering, const syntax::DoWhile& loop) {
    const At at = keywordOf(loop, "do");
    const BlockId body = lowering.block("do.body");
    const BlockId test = lowering.block("do.test");
    Breakable breakable(lowering, loop, at, test);
    lowering.enter(at, body);
    lowerStatement(lowering, *loop.body);
    lowering.enter(at, test);
    lowerCondition(lowering, *loop.condition, body, breakable.exit);
    breakable.leave();
}

void lowerFor(FunctionLowering& lowering, const syntax::For& loop) {
    const At at = keywordOf(loop, "for");
    const BlockId body = lowering.block("for.body");
    const BlockId step = lowering.block("for.step");
    const BlockId test = lowering.block("for.test");
    lowerDiscarded(lowering, loop.initializers);
    Breakable breakable(lowering, loop, at, step);
    lowering.jump(at, test);
    lowering.start(body);
    lowerStatement(lowering, *loop.body);
    lowering.enter(at, step);
    lowerDiscarded(lowering, loop.steps);
    lowering.enter(at, test);
    if (loop.conditions.empty()) {
        lowering.jump(at, body);
    } else {
        lowerDiscarded(lowering, std::span(loop.conditions).first(loop.conditions.size() - 1));
        lowerCondition(lowering, *loop.conditions.back(), body, breakable.exit);
    }
    breakable.leave();
}

void lowerForeach(FunctionLowering& lowering, const syntax::Foreach& loop) {
    const At at(keywordOf(loop, "foreach").span, loop.subject->line);
    const bool byReference = loop.byReference || takesReferences(*loop.value);
    const ValueId subject = byReference ? referenceToSubject(lowering, *loop.subject)
                                        : lowerExpression(lowering, *loop.subject);
    const ValueId iterator = lowering.emit(
        At(*loop.subject), byReference ? Op::IterateBeginReference : Op::IterateBegin, {subject});

    const BlockId next = lowering.block("foreach.next");
    const BlockId body = lowering.block("foreach.body");
    const BlockId step = lowering.block("foreach.step");
    const ValueId previous = lowering.function().addValue(ir::types::integer);
    lowering.function()[next].parameters = {previous};
    lowering.jump(at, next, {lowering.integer(-1)});

    Breakable breakable(lowering, loop, at, step, iterator);
    lowering.start(next);
    const ValueId position = lowering.emit(at, Op::IterateNext, {iterator, previous});
    lowering.branch(at, lowering.emit(at, Op::NumberLessEqual, {lowering.integer(0), position}),
                    body, breakable.exit);
    lowering.start(body);
    assignLoopVariables(lowering, loop, byReference, iterator, position);
    lowerStatement(lowering, *loop.body);
    lowering.enter(at, step);
    lowering.jump(at, next, {position});
    breakable.leave();
}

void lowerSwitch(FunctionLowering& lowering, const syntax::Switch& statement) {
    const At at = keywordOf(statement, "switch");
    const Operand subject = lowerOperand(lowering, *statement.subject);
    const bool isHeld = subject.value && !lowering.function().isTrivial(subject.value);
    Breakable breakable(lowering, statement, at, {}, isHeld ? subject.value : ValueId{});

    std::vector<BlockId> bodies;
    BlockId otherwise = breakable.exit;
    for (const syntax::SwitchCase* label : statement.cases) {
        bodies.push_back(lowering.block("switch.case"));
        if (!label->value) {
            otherwise = bodies.back();
            continue;
        }
        const At caseAt(*label->value);
        const ValueId candidate = lowerExpression(lowering, *label->value);
        const ValueId matches =
            lowering.emit(caseAt, Op::Equal, {read(lowering, caseAt, subject), candidate});
        const BlockId next = lowering.block("switch.next");
        lowering.branch(caseAt, matches, bodies.back(), next);
        lowering.start(next);
    }
    lowering.jump(at, otherwise);
    for (size_t position = 0; position < bodies.size(); ++position) {
        lowering.enter(at, bodies[position]);
        lowerStatements(lowering, statement.cases[position]->statements);
    }
    breakable.leave();
}

} // namespace howdah::lower
