// Compiler bugs on demand: each fault breaks balanced IR wherever its shape occurs.
#include "compiler/ir/uses.h"
#include "compiler/passes/editing.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/pipeline.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::passes {

using namespace ir;

namespace {

/// Drops the release that follows the instruction for one of its operands.
void dropReleaseAfter(Context& context, Function& function, Position position,
                      std::string_view why) {
    const ValueId value = instructionAt(function, position).operands[0];
    for (++position.index; instructionAt(function, position).op == Op::Release; ++position.index) {
        if (Instruction& release = instructionAt(function, position);
            release.operands[0] == value) {
            context.remove(release, why);
        }
    }
}

/// Calls `visit` with the position of each reachable instruction.
template <typename Visit>
void forEachPosition(const Function& function, const ControlFlow& flow, Visit visit) {
    for (const BlockId block : flow.order()) {
        for (Position at{block, 0}; at.index < std::ssize(function[block].instructions);
             ++at.index) {
            visit(at, instructionAt(function, at));
        }
    }
}

void leakCoercionSources(Context& context, Function& function) {
    forEachPosition(function, ControlFlow(function),
                    [&](Position position, const Instruction& instruction) {
                        if (instruction.op == Op::ToString) {
                            dropReleaseAfter(context, function, position,
                                             "fault: the source of a conversion is forgotten");
                        }
                    });
}

bool readsElement(const Instruction* instruction) {
    return instruction != nullptr &&
           (instruction->op == Op::ElementGet || instruction->op == Op::ElementGetQuiet);
}

void leakChainedReads(Context& context, Function& function) {
    const ControlFlow flow(function);
    const Uses uses(function, flow);
    forEachPosition(function, flow, [&](Position position, const Instruction& instruction) {
        if (readsElement(&instruction) && readsElement(uses.definer(instruction.operands[0]))) {
            dropReleaseAfter(context, function, position,
                             "fault: the temporary container is forgotten");
        }
    });
}

bool writesElement(Op op) {
    return op == Op::ElementSet || op == Op::ElementAssign || op == Op::ElementPush ||
           op == Op::ElementUpdate;
}

/// Reads the inner array into a hidden variable, writes to that, and forgets the variable's copy.
void detachWrite(Context& context, Function& function, Position write, Insertions& insertions) {
    Instruction& writer = instructionAt(function, write);
    const VariableId copy = function.addVariable(fmt::format(".detached{}", writer.id));
    function[copy].isPrivate = true;
    const auto make = [&](Type type, Op op, ValueList operands) {
        Instruction instruction = context.make(function, type, op, writer, std::move(operands));
        instruction.variable = info(op).hasAttribute('V') ? copy : VariableId();
        context.explain(instruction, "fault: the write goes to a detached copy");
        return instruction;
    };
    Instruction load = make(types::mixed, Op::PlaceLoad, {writer.operands[0]});
    Instruction bind = make(types::undefined, Op::Bind, {load.result});
    Instruction place = make(types::place, Op::PlaceVariable, {});
    writer.operands[0] = place.result;
    insertions.addBefore(write, std::move(load));
    insertions.addBefore(write, std::move(bind));
    insertions.addBefore(write, std::move(place));
    insertions.addAfter(write, make(types::raw, Op::Take, {}));
}

void detachNestedWrites(Context& context, Function& function) {
    const ControlFlow flow(function);
    const Uses uses(function, flow);
    Insertions insertions;
    forEachPosition(function, flow, [&](Position position, const Instruction& instruction) {
        const Instruction* step =
            writesElement(instruction.op) ? uses.definer(instruction.operands[0]) : nullptr;
        if (step != nullptr && step->op == Op::PlaceElement) {
            detachWrite(context, function, position, insertions);
        }
    });
    insertions.applyTo(function);
}

constexpr FaultInfo faultInfos[] = {
    {"coercion-source", "An owned value is not released after it is converted to a string."},
    {"chained-read-temp", "The temporary container of a chained subscript read is not released."},
    {"detached-nested-write",
     "A nested write goes to a detached copy, so the write is lost and the copy leaks."},
};

/// In the order of `faultInfos`.
constexpr void (*faultInjectors[])(Context&, Function&) = {leakCoercionSources, leakChainedReads,
                                                           detachNestedWrites};

} // namespace

std::span<const FaultInfo> allFaults() {
    return faultInfos;
}

const FaultInfo* findFault(std::string_view name) {
    const FaultInfo* found = std::ranges::find(faultInfos, name, &FaultInfo::name);
    return found == std::end(faultInfos) ? nullptr : found;
}

void injectFault(Context& context, std::string_view name) {
    for (Function& function : context.module().functions) {
        faultInjectors[findFault(name) - faultInfos](context, function);
        sweep(function);
    }
}

bool switchOff(Context& context, std::span<const InstructionId> ids) {
    if (ids.empty()) {
        return false;
    }
    bool didSwitch = false;
    for (Function& function : context.module().functions) {
        Replacements replacements;
        forEachInstruction(function, [&](Instruction& instruction) {
            if (!info(instruction.op).has(ir::Counts) ||
                std::ranges::count(ids, instruction.id) == 0) {
                return;
            }
            if (instruction.op == Op::Retain) {
                replacements.add(instruction.result, instruction.operands[0]);
            }
            context.remove(instruction, "switched off");
            didSwitch = true;
        });
        sweep(function);
        replacements.applyTo(function);
    }
    return didSwitch;
}

} // namespace howdah::passes
