// Fast paths for variables, references, statics and captures.
#include "compiler/backend/fast/emitters.h"
#include "runtime/abi/modes.h"

#include <bit>

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Operand loadVariable(Run& run) {
    const Operand value = lookThrough(run, readVariable(run, run.instruction().variable));
    return run.expect(value, types::mixed);
}

/// What a reference holds is read at once, unless it could be, or become, the container.
Operand loadLate(Run& run) {
    Builder& builder = run.builder;
    const Operand held = readVariable(run, run.instruction().variable);
    const Operand value = run.expect(lookThrough(run, held), types::mixed);
    if (held.mayBe(types::reference)) {
        builder.when(builder.hasType(held, types::reference), Odds::Even, [&] {
            run.require(value, types::mixed.without(types::array | types::null | types::boolean));
        });
    }
    return value;
}

/// Stores through an untyped reference if the variable is one, and gives the old value.
Operand storeVariable(Run& run, const Operand& held,
                      llvm::function_ref<Operand(const Operand& old)> compute) {
    Builder& builder = run.builder;
    const ir::VariableId variable = run.instruction().variable;
    if (!held.mayBe(types::reference)) {
        run.write(variable, compute(held));
        return held;
    }
    llvm::Value* isReference = builder.hasType(held, types::reference);
    builder.when(isReference, Odds::Even, [&] {
        run.require(builder.CreateIsNull(builder.load(builder.pointer(held), field::typeSources)));
    });
    const Operand old = lookThrough(run, held);
    const Operand value = compute(old);
    const auto storeInside = [&] {
        builder.store(builder.referenceSlot(held), value);
        return builder.narrow(held, types::reference);
    };
    const Operand next =
        builder.choose(isReference, Odds::Even, storeInside, [&] { return value; });
    if (!held.is(types::reference)) {
        run.write(variable, next);
    }
    return old;
}

Operand exchange(Run& run, const Operand& value) {
    const Operand old = run.read(run.instruction().variable);
    run.write(run.instruction().variable, value);
    return old;
}

/// A Reference as it is, or a new one that takes the value over.
Operand asReference(Run& run, const Operand& held) {
    Builder& builder = run.builder;
    // A tight loop is better off with no call, and heap debugging notes where each cell is made.
    if (run.isInLaterPass() || run.activation.frame.isAbsent() ||
        run.activation.globals.options.heapDebug) {
        return run.expect(held, types::reference);
    }
    const auto wrap = [&] {
        run.activation.publish(run.instruction());
        run.activation.frame.forget();
        return builder.operand(types::reference,
                               builder.callRuntime("hw_new_reference", builder.getPtrTy(),
                                                   {builder.word(held), held.tag}));
    };
    return builder.choose(
        builder.hasType(held, types::reference), Odds::Even,
        [&] { return builder.narrow(held, types::reference); }, wrap);
}

Operand referenceToVariable(Run& run) {
    const ir::VariableId variable = run.instruction().variable;
    const Operand held = readVariable(run, variable);
    const Operand cell = asReference(run, held);
    if (cell.payload != held.payload) {
        run.write(variable, cell);
    }
    return run.share(cell);
}

/// For `global $name` and `$GLOBALS['name']`, once the variable has a value.
Fast placeGlobal(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& instruction = run.instruction();
    const std::string* name = run.facts.textOf(instruction.operands[0]);
    if (name == nullptr || (instruction.number & abi::access::global) == 0) {
        return std::nullopt;
    }
    llvm::Value* known = run.activation.globals.sharedZeroed("slot." + *name, sizeof(void*));
    builder.when(builder.CreateIsNull(builder.load(known, field::metadataPointer)), Odds::Unlikely,
                 [&] {
                     builder.store(known, field::metadataPointer,
                                   run.callPure("hw_find_global", builder.getPtrTy(),
                                                {builder.pointer(run.operand(0))}));
                     run.giveUp();
                 });
    llvm::Value* slot = builder.load(known, field::metadataPointer);
    run.expect(builder.load({slot, Region::VariableSlot}, types::raw), types::passed);
    return Operand{types::place, slot, builder.getInt64(0)};
}

Slot staticSlot(Run& run) {
    Builder& builder = run.builder;
    llvm::Value* function = builder.load(run.activation.frame.address(), field::frameFunction);
    return {builder.at(builder.load(function, field::functionStatics),
                       run.instruction().number * sizeof(abi::Value)),
            Region::PropertySlot};
}

} // namespace

Operand readVariable(Run& run, ir::VariableId variable) {
    const Operand held = run.read(variable);
    return run.facts.isUsuallyReference(variable) ? run.expect(held, types::reference) : held;
}

Operand lookThrough(Run& run, const Operand& value) {
    Builder& builder = run.builder;
    return builder.choose(
        builder.hasType(value, types::reference), Odds::Even,
        [&] { return builder.load(builder.referenceSlot(value), types::mixed); },
        [&] { return builder.narrow(value, types::stored); });
}

Operand readPlain(Run& run, Slot slot, ir::Type likely) {
    const bool savesTests = std::has_single_bit(likely.bits) || likely == types::number;
    const Operand held = run.builder.load(slot, types::raw);
    return run.expect(run.comesFromReference(run.instruction().result) ? lookThrough(run, held)
                                                                       : held,
                      savesTests && likely.isWithin(types::mixed) ? likely : types::mixed);
}

Fast emitVariableOp(Run& run) {
    Builder& builder = run.builder;
    const ir::Instruction& instruction = run.instruction();
    switch (instruction.op) {
    case Op::Load:
    case Op::LoadQuiet:
        return loadVariable(run);
    case Op::LoadLate:
        return loadLate(run);
    case Op::Peek:
        return run.read(instruction.variable);
    case Op::Store:
        return storeVariable(run, readVariable(run, instruction.variable),
                             [&run](const Operand&) { return run.take(0); });
    case Op::Bind:
        return exchange(run, run.takeLater(0));
    case Op::Take:
        return exchange(run, run.nothing());
    case Op::Append:
        storeVariable(run, run.read(instruction.variable), [&run](const Operand& old) {
            return appendString(run, run.expect(old, types::string), run.operand(0));
        });
        return run.nothing();
    case Op::MakeReference:
        return referenceToVariable(run);
    case Op::PlaceNamed:
        return placeGlobal(run);
    case Op::ParameterMissing:
        return builder.operand(types::boolean,
                               builder.hasType(run.read(instruction.variable), types::undefined));
    case Op::Dereference:
        return run.share(lookThrough(run, run.operand(0)));
    case Op::Capture:
        return run.share(builder.load(staticSlot(run), run.activation.resultType(instruction)));
    case Op::StaticIsBound:
        return builder.operand(
            types::boolean,
            builder.hasType(builder.load(staticSlot(run), types::raw), types::passed));
    case Op::StaticCell:
        return run.share(run.expect(builder.load(staticSlot(run), types::raw), types::reference));
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
