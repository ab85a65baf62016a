// The entry points for operators and conversions.
#include "runtime/abi/entry/operators.h"
#include "runtime/abi/entry/variables.h"
#include "runtime/core/operators/arithmetic.h"
#include "runtime/core/operators/compare.h"
#include "runtime/core/operators/convert.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <span>

namespace howdah::runtime {
namespace {

/// Puts the error in flight if the divisor is zero, and converting the operands reports nothing.
bool dividesByZero(Value dividend, Value divisor, const char* message) {
    const bool isZero = (divisor.tag == Tag::Int && divisor.integer == 0) ||
                        (divisor.tag == Tag::Float && divisor.real == 0);
    if (!isZero || dividend.tag != Tag::Int) {
        return false;
    }
    raiseNew("DivisionByZeroError", message);
    return true;
}

} // namespace

extern "C" {

Value hw_add(Value left, Value right) {
    return guard([&] { return add(left, right); });
}

Value hw_subtract(Value left, Value right) {
    return guard([&] { return subtract(left, right); });
}

Value hw_multiply(Value left, Value right) {
    return guard([&] { return multiply(left, right); });
}

Value hw_divide(Value left, Value right) {
    return guard([&] {
        return dividesByZero(left, right, "Division by zero") ? nullValue() : divide(left, right);
    });
}

int64_t hw_modulo(Value left, Value right) {
    return guard(
        [&] { return dividesByZero(left, right, "Modulo by zero") ? 0 : modulo(left, right); });
}

Value hw_power(Value left, Value right) {
    return guard([&] { return power(left, right); });
}

Value hw_bit_and(Value left, Value right) {
    return guard([&] { return bitAnd(left, right); });
}

Value hw_bit_or(Value left, Value right) {
    return guard([&] { return bitOr(left, right); });
}

Value hw_bit_xor(Value left, Value right) {
    return guard([&] { return bitXor(left, right); });
}

int64_t hw_shift_left(Value left, Value right) {
    return guard([&] { return shiftLeft(left, right); });
}

int64_t hw_shift_right(Value left, Value right) {
    return guard([&] { return shiftRight(left, right); });
}

bool hw_equal(Value left, Value right) {
    return guard([&] { return looselyEqual(left, right); });
}

bool hw_identical(Value left, Value right) {
    return guard([&] { return identical(left, right); });
}

int64_t hw_compare(Value left, Value right) {
    return guard([&] { return compareValues(left, right); });
}

bool hw_less(Value left, Value right) {
    return guard([&] { return compareValues(left, right) < 0; });
}

bool hw_less_equal(Value left, Value right) {
    return guard([&] { return compareValues(left, right) <= 0; });
}

Value hw_bit_not(Value value) {
    return guard([&] { return bitNot(value); });
}

Value hw_increment(Value value) {
    return guard([&] { return increment(value); });
}

Value hw_decrement(Value value) {
    return guard([&] { return decrement(value); });
}

bool hw_to_bool(Value value) {
    if (value.tag == Tag::Array) {
        return arraySize(value.array) != 0;
    }
    if (value.tag == Tag::String && value.string->length > 1) {
        return true;
    }
    return guard([&] { return toBool(value); });
}

int64_t hw_to_int(Value value) {
    return guard([&] { return toInt(value); });
}

double hw_to_float(Value value) {
    return guard([&] { return toFloat(value); });
}

String* hw_to_string(Value value) {
    return guard([&] { return toString(value); });
}

Array* hw_to_array(Value value) {
    return guard([&] { return toArray(value); });
}

Object* hw_to_object(Value value) {
    return guard([&] { return toObject(value); });
}

void hw_append(Value string, Value* slot, String* name) {
    if (Value* target = dereference(slot); target->tag == Tag::String) [[likely]] {
        target->string = appendToString(target->string, view(string.string));
        return;
    }
    guard([&] {
        const ValueHandle kept = share(string);
        if (slot->tag == Tag::Undefined) {
            warn("Undefined variable $", name);
        }
        release(updateVariable(abi::Update::Concat, *slot, string));
    });
}
}

} // namespace howdah::runtime
