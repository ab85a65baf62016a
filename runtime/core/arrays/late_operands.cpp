// Gives a write the cell of a variable, or one that stands in for an undefined variable.
#include "runtime/core/arrays/late_operands.h"

#include "runtime/abi/entry/variables.h"
#include "runtime/core/process/errors.h"

#include <unordered_map>

namespace howdah::runtime {
namespace {

/// An immortal cell that holds Undefined, with the variable's name as its payload.
Reference* standInFor(String* name) {
    static auto* const standIns = new std::unordered_map<String*, Reference>;
    Reference& cell = (*standIns)[name];
    cell.header = {.count = abi::immortalCount,
                   .info = static_cast<uint32_t>(Tag::Reference) | Header::immortal};
    cell.value.string = name;
    cell.value.tag = Tag::Undefined;
    return &cell;
}

} // namespace

void warnUndefinedOperand(const Reference* standIn) {
    warn("Undefined variable $", standIn->value.string);
}

extern "C" Value hw_load_late(Value* slot, String* name) {
    if (slot->tag != Tag::Reference) {
        return slot->tag != Tag::Undefined ? *slot : referenceValue(standInFor(name));
    }
    const Value value = slot->reference->value;
    const bool mayBeContainer =
        value.tag == Tag::Array || value.tag == Tag::Null || value.tag == Tag::Bool;
    return mayBeContainer ? *slot : value;
}

} // namespace howdah::runtime
