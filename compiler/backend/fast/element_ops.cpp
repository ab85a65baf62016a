// Fast paths for places, and the choice of a path for each op on elements.
#include "compiler/backend/fast/elements.h"
#include "runtime/abi/modes.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

Fast referenceInPlace(Run& run) {
    if (variableOfPlace(run)) {
        return std::nullopt;
    }
    const Operand cell = run.share(run.expect(
        run.builder.load({run.builder.pointer(run.operand(0))}, types::raw), types::reference));
    run.release(0);
    return cell;
}

Fast loadPlace(Run& run) {
    // Releasing the owner may run a destructor.
    if (variableOfPlace(run) || run.activation.globals.source.hasDestructors) {
        return std::nullopt;
    }
    const Operand held = run.builder.load({run.builder.pointer(run.operand(0))}, types::raw);
    const Operand value = run.share(run.expect(lookThrough(run, held), types::mixed));
    run.release(0);
    return value;
}

Operand placeVariable(Run& run) {
    const ir::Instruction& instruction = run.instruction();
    if ((instruction.number & (abi::access::reads | abi::access::unsets)) != 0) {
        run.expect(run.read(instruction.variable), types::passed);
    }
    return {types::place, run.activation.variables.slot(instruction.variable).address,
            run.builder.getInt64(0)};
}

} // namespace

Fast emitElementOp(Run& run) {
    switch (run.instruction().op) {
    case Op::ElementGet:
    case Op::ElementGetQuiet:
    case Op::ElementDestructure:
        return readElement(run);
    case Op::ElementIsset:
        return testElement(run);
    case Op::PlaceLoad:
        return loadPlace(run);
    case Op::PlaceReference:
        return referenceInPlace(run);
    case Op::PlaceVariable:
        return placeVariable(run);
    case Op::PlaceElement:
    case Op::ElementSet:
    case Op::ElementAssign:
    case Op::ElementPush:
    case Op::ElementUpdate:
        return writeIntoPlace(run);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
