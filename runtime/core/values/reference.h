// The cells that `&` shares.
#pragma once

#include "runtime/core/values/handles.h"

namespace howdah::runtime {

/// An owned cell that consumes the value. Undefined becomes null.
Reference* newReference(Value value) noexcept;

/// Makes the slot hold a cell if it holds none, and gives the cell, borrowed from the slot.
inline Reference* makeReference(Value& slot) noexcept {
    if (slot.tag != Tag::Reference) {
        slot = referenceValue(newReference(slot));
    }
    return slot.reference;
}

/// Consumes a value or Reference and gives the plain value, owned.
inline Value unwrapReference(Value value) noexcept {
    if (value.tag != Tag::Reference) {
        return value;
    }
    const Value inner = retain(value.reference->value);
    release(value.reference);
    return inner;
}

/// PHP's assignment to a variable: it consumes the value and stores it, through a cell if the slot
/// holds one, and gives the old value, owned, or Undefined. A typed reference may convert the value
/// or throw.
[[nodiscard]] Value exchangeVariable(Value& slot, Value value);

/// The same, releasing the old value. This is how a builtin writes a by-reference argument.
void assignVariable(Value& slot, Value value);
void assignReference(Reference* reference, Value value);

/// Frees a cell whose count has reached zero.
void destroyReference(Reference* reference) noexcept;

} // namespace howdah::runtime
