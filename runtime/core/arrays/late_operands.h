// The keys and values that `load.late` leaves for a write to read.
//
// PHP reads a plain variable in `$a[$k] = $v` only once it has separated or made the array. So an
// undefined one warns after the container's own diagnostics, and with `$v = &$a` the array comes to
// hold itself, with no reference between.
#pragma once

#include "runtime/core/values/handles.h"

namespace howdah::runtime {

[[gnu::cold]] void warnUndefinedOperand(const Reference* standIn);

/// The operand's value now, borrowed. It may run an error handler.
inline Value readLate(Value operand) {
    if (operand.tag != Tag::Reference) [[likely]] {
        return operand;
    }
    if (operand.reference->value.tag != Tag::Undefined) {
        return operand.reference->value;
    }
    warnUndefinedOperand(operand.reference);
    return nullValue();
}

} // namespace howdah::runtime
