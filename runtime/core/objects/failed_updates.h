// What becomes of a typed property when the operator of a compound assignment throws.
//
// PHP goes on to convert the missing result for the property. Outside strict code that gives zero
// for any type that takes an int or a float, so `$this->total /= 0` throws and clears the total.
#pragma once

#include "runtime/core/objects/class.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/process/errors.h"

namespace howdah::runtime {

/// The cell and the property may be null or untyped, and then nothing changes.
void resetReference(Reference* cell) noexcept;
void resetProperty(Value& slot, const Property* property) noexcept;

/// `applyUpdate`, which calls `reset` if an operator other than an increment throws.
template <typename Reset>
Value applyOrReset(abi::Update update, Value old, Value operand, Reset reset) {
    try {
        return applyUpdate(update, old, operand);
    } catch (const PhpException&) {
        if (update < abi::Update::PreIncrement) {
            reset();
        }
        throw;
    }
}

} // namespace howdah::runtime
