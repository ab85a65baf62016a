// A function's variables and exits, and the small conversions that every construct uses.
#include "compiler/lower/function_lowering.h"

#include "compiler/ir/frame_end.h"
#include <fmt/core.h>

namespace howdah::lower {

FunctionLowering::FunctionLowering(ProgramLowering& program, uint32_t index, uint32_t declared,
                                   Surroundings surroundings)
    : Builder(program.module.nextInstructionId, "lower"), program(program),
      surroundings(surroundings), index(index), declared(declared) {
    function() = program.module.functions[index];
    returnBlock = block("exit");
    unwindBlock = block("exit.unwind");
    setHandler({}, unwindBlock);
    start(block("entry"));
}

VariableId FunctionLowering::variable(const std::string& name) {
    auto [entry, isNew] = variables.try_emplace(name);
    if (isNew) {
        entry->second = function().addVariable(name);
    }
    return entry->second;
}

VariableId FunctionLowering::hiddenVariable(std::string_view purpose) {
    return function().addVariable(fmt::format(".{}{}", purpose, function().variables.size()));
}

BlockId FunctionLowering::label(const std::string& name) {
    auto [entry, isNew] = labels.try_emplace(name);
    if (isNew) {
        entry->second = block("label");
    }
    return entry->second;
}

ValueId FunctionLowering::hasType(At at, ValueId value, ir::Type type) {
    return emit(at, Op::HasType, {value}, {.number = type.bits});
}

ValueId FunctionLowering::toBool(At at, ValueId value) {
    return typeOf(value) == ir::types::boolean ? value : emit(at, Op::ToBool, {value});
}

ValueId FunctionLowering::toString(At at, ValueId value) {
    return typeOf(value) == ir::types::string ? value : emit(at, Op::ToString, {value});
}

ValueId FunctionLowering::dereference(At at, ValueId value) {
    if (!typeOf(value).mayBe(ir::types::reference)) {
        return value;
    }
    const ir::Type type = ir::types::mixed | (typeOf(value) & ir::types::undefined);
    return emit(at, Op::Dereference, {value}, {.type = type});
}

void FunctionLowering::keep(At at, ValueId value) {
    if (value && !function().isTrivial(value) && typeOf(value).mayBe(ir::types::destructible)) {
        emit(at, Op::Keep, {value});
    }
}

void FunctionLowering::returnValue(At at, ValueId value) {
    if (isOpen()) {
        resultType = resultType | typeOf(value);
        jump(at, returnBlock, {value});
    }
}

ValueId FunctionLowering::freeIfUnused(At end, ValueId result) {
    const BlockId unused = block("exit.unused");
    const BlockId used = block("exit.used");
    if (!resultType.isWithin(ir::types::destructible)) {
        const BlockId counted = block("exit.container");
        branch(end, hasType(end, result, ir::types::raw & ir::types::destructible), counted, used);
        start(counted);
    }
    branch(end, emit(end, Op::ResultIsUnused), unused, used);
    Join join(*this, end, "exit.leave");
    start(unused);
    join.add(null());
    start(used);
    join.add(result);
    return join.finish();
}

void FunctionLowering::emptyFrame(At end, std::string_view why) {
    // The compiler's own variables stand for temporaries, which PHP releases first.
    for (const bool hidden : {true, false}) {
        for (uint32_t position = 0; position < function().variables.size(); ++position) {
            const ir::Variable& held = function().variables[position];
            if (held.isHidden() == hidden && (hidden || !isScript())) {
                emit(end, Op::Take, {},
                     {.variable = {position}, .reason = fmt::format("{}: ${}", why, held.name)});
            }
        }
    }
    if (usesScope && !isScript()) {
        emit(end, Op::ScopeDetach);
    }
}

void FunctionLowering::complete(At end) {
    if (usesScope || isScript()) {
        const syntax::Span whole = function().span;
        emitAtEntry({{whole.file, whole.begin, whole.begin}, declaration().line}, Op::ScopeAttach);
    }
    ValueId result = function().addValue(resultType);
    function()[returnBlock].parameters = {result};
    start(returnBlock);
    if (source && resultType.mayBe(ir::types::destructible) &&
        program.facts.mustFreeUnusedResult(*source)) {
        result = freeIfUnused(end, result);
    }
    emptyFrame(end, ir::frameEndsReason);
    if (program.module.hasDestructors && !function().variables.empty()) {
        emit(end, Op::Poll);
    }
    emit(end, Op::Return, {result});

    startCleanup(unwindBlock);
    emptyFrame(end, ir::unwindingReason);
    emit(end, Op::Unwind);
    program.module.functions[index] = finish(program.module.hasDestructors);
}

Join::Join(FunctionLowering& lowering, At at, std::string label)
    : lowering(lowering), at(at), block(lowering.block(std::move(label))) {}

void Join::add(ValueId value) {
    type = type | lowering.typeOf(value);
    lowering.jump(at, block, {value});
}

ValueId Join::finish() {
    const ValueId value = lowering.function().addValue(type);
    lowering.function()[block].parameters = {value};
    lowering.start(block);
    return value;
}

} // namespace howdah::lower
